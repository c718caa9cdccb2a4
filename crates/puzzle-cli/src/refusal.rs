//! Why a request was not served.

use axum::http::StatusCode;
use axum::http::header::CONTENT_TYPE;
use axum::response::{IntoResponse, Response};
use serde::Serialize;
use std::fmt::Display;

/// A reason for the user, and the field of the form that it belongs beside.
#[derive(Debug, Serialize)]
pub struct Refusal {
    #[serde(skip)]
    status: StatusCode,
    field: Option<&'static str>,
    message: String,
}

impl Refusal {
    pub fn new(status: StatusCode, message: impl Display) -> Self {
        Self { status, field: None, message: message.to_string() }
    }

    /// The value of `field` is wrong.
    pub fn of_field(field: &'static str, cause: impl Display) -> Self {
        let message = without_flags(&cause.to_string());
        Self { status: StatusCode::UNPROCESSABLE_ENTITY, field: Some(field), message }
    }

    /// Moves the blame from the start to the goal, where the goal was read in its place.
    pub fn of_goal_as_start(self) -> Self {
        Self {
            field: self.field.map(|field| if field == "start" { "goal" } else { field }),
            ..self
        }
    }
}

/// The solvers' messages name flags, where the page has fields.
pub fn without_flags(message: &str) -> String {
    let flags = ["--algorithm ", "--goal: ", "--goal ", "--size: "].map(|flag| (flag, ""));
    reworded(&reworded(message, &flags), &[("--costs ", "Costs: ")])
}

/// Replaces one wording after another, except in quotes: those hold the user's text.
pub fn reworded(message: &str, changes: &[(&str, &str)]) -> String {
    let change = |part: &str| {
        changes.iter().fold(part.to_owned(), |part, (old, new)| part.replace(old, new))
    };
    let (mut parts, mut is_quoted) = (String::new(), false);
    for part in message.split_inclusive('"') {
        parts += &if is_quoted { part.to_owned() } else { change(part) };
        is_quoted = !is_quoted || part.ends_with("\\\"") && !part.ends_with("\\\\\"");
    }
    parts
}

impl IntoResponse for Refusal {
    fn into_response(self) -> Response {
        (self.status, json_response(&self)).into_response()
    }
}

pub fn json_response(value: &impl Serialize) -> Response {
    ([(CONTENT_TYPE, "application/json")], json_line(value)).into_response()
}

pub fn json_line(value: &impl Serialize) -> String {
    serde_json::to_string(value).expect("the viewer's types have only text as keys") + "\n"
}
