//! A tree in Graphviz's language.

use super::{Bound, Fate, Tree, TreeNode};
use std::fmt::{self, Write};

/// With the cap on nodes, this caps the file. It also keeps within what Graphviz reads as one string.
const MAX_LABEL_CHARS: usize = 1200;
const SOLUTION: &str = r##"color="#14704f", penwidth=3"##;

impl Tree {
    /// The tree for Graphviz: `dot -Tsvg tree.dot -o tree.svg`. Each pass has a box, and the solution
    /// is drawn in green. The text of states and actions stays text, and is cut after 1,200 characters.
    pub fn to_dot(&self) -> String {
        let mut text = String::new();
        // A string takes any text.
        let _ = self.write_dot(&mut text);
        text
    }

    fn write_dot(&self, out: &mut String) -> fmt::Result {
        let title = match self.nodes.len() {
            count if self.is_cut_short => format!("The first {count} nodes; the search went on."),
            0 => "No tree was searched.".to_owned(),
            _ => String::new(),
        };
        writeln!(out, "digraph search {{\n  label=\"{title}\"; labelloc=t; ordering=out;")?;
        writeln!(out, "  fontname=monospace; edge [fontname=monospace, fontsize=10];")?;
        writeln!(out, "  node [shape=box, fontname=monospace, fontsize=10];")?;
        let mut nodes = self.nodes.iter().enumerate().peekable();
        for (pass, bound) in self.passes.iter().enumerate() {
            let title = match bound {
                Bound::None => String::new(),
                Bound::Moves(moves) => format!("pass {}: depth at most {moves}", pass + 1),
                Bound::Cost(most) => format!("pass {}: f at most {}", pass + 1, escaped(most)),
            };
            writeln!(out, "  subgraph cluster_{pass} {{\n    label=\"{title}\"; color=gray;")?;
            while let Some((index, node)) = nodes.next_if(|(_, node)| node.pass == pass) {
                write_node(out, index, node)?;
            }
            writeln!(out, "  }}")?;
        }
        writeln!(out, "}}")
    }
}

fn write_node(out: &mut String, index: usize, node: &TreeNode) -> fmt::Result {
    let (fate, look) = match node.fate {
        Fate::Open => ("open", r##"style="filled,rounded", fillcolor="#fcefd3""##),
        Fate::Closed => ("closed", r##"style=filled, fillcolor="#dfe8fb""##),
        Fate::Goal => ("goal", r##"style=filled, fillcolor="#dcf4ea", peripheries=2"##),
        Fate::Pruned => ("pruned", r##"style=dashed, color="#b3261e", fontcolor="#b3261e""##),
        Fate::Duplicate => ("duplicate", "style=dotted, color=gray40, fontcolor=gray40"),
    };
    let costs = match node.h.as_ref().zip(node.f.as_ref()) {
        Some((h, f)) => format!("g={} h={h} f={f}", node.g),
        None => format!("g={} dead end", node.g),
    };
    let state = escaped(node.state.trim_end_matches('\n'));
    let (state, costs) = (if state.is_empty() { state } else { state + "\\l" }, escaped(&costs));
    let mark = if node.is_on_solution { format!(", {SOLUTION}") } else { String::new() };
    writeln!(out, r#"    n{index} [label="{state}{costs}\l{fate}\l", {look}{mark}];"#)?;
    node.parent.iter().try_for_each(|parent| {
        writeln!(out, r#"    n{parent} -> n{index} [label="{}"{mark}];"#, escaped(&node.action))
    })
}

/// Text for the inside of quotes. Graphviz reads `\N` and `&lt;` there too.
fn escaped(text: &str) -> String {
    let mut safe = String::new();
    for (index, character) in text.chars().enumerate() {
        match character {
            _ if index == MAX_LABEL_CHARS => return safe + "...",
            '\n' => safe.push_str("\\l"),
            '"' | '\\' => safe.extend(['\\', character]),
            '&' => safe.push_str("&amp;"),
            // An SVG file could not hold these.
            _ if character.is_control() || matches!(character, '\u{fffe}' | '\u{ffff}') => {
                safe.push('\\');
                safe.extend(character.escape_default());
            }
            _ => safe.push(character),
        }
    }
    safe
}
