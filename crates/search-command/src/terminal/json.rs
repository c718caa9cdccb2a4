//! Writing JSON. It is flat and never read, and a crate for it adds an eighth to the first build.

use crate::Amount;
use std::fmt::{Display, Write as _};
use std::io::{self, Write};

pub fn string(text: &str) -> String {
    let mut json = String::from('"');
    for letter in text.chars() {
        match letter {
            '"' | '\\' => json.extend(['\\', letter]),
            '\0'..' ' => drop(write!(json, "\\u{:04x}", letter as u32)),
            _ => json.push(letter),
        }
    }
    json + "\""
}

/// A number, or the text of a cost that does not show as one.
pub fn amount(amount: &Amount) -> String {
    let text = amount.to_string();
    let is_number = text.bytes().all(|byte| byte.is_ascii_digit() || byte == b'.')
        && text.parse::<f64>().is_ok();
    if is_number { text } else { string(&text) }
}

pub fn or_null(json: Option<String>) -> String {
    json.unwrap_or_else(|| "null".to_owned())
}

/// Writes the keys with their JSON, and ends the object and the line.
pub fn end_object(out: &mut dyn Write, fields: &[(&str, &dyn Display)]) -> io::Result<()> {
    fields.iter().try_for_each(|(key, json)| write!(out, ",{}:{json}", string(key)))?;
    writeln!(out, "}}")
}

#[test]
fn any_text_comes_back_from_a_parser() {
    let text: String = ('\0'..'\u{100}').chain(['\u{2028}', '\u{1f600}']).collect();
    assert_eq!(serde_json::from_str::<String>(&string(&text)).unwrap(), text);
}
