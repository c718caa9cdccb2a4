//! What the page hears of a search while it runs.

use super::report::whole;
use search_command::Event;
use search_command::internal::format_bytes;
use search_core::Limits;
use serde::Serialize;

#[derive(Serialize)]
#[serde(untagged)]
pub enum Progress {
    Searching { expanded: u64, lower_bound: u64, best_cost: Option<u64>, seconds: f64 },
    Building { table: String, states: u64, total: u64 },
    Waiting { waiting: bool },
}

impl Progress {
    pub fn of(event: &Event) -> Option<Self> {
        match *event {
            Event::Searching { stats, lower_bound, best_cost, .. } => Some(Self::Searching {
                expanded: stats.expanded,
                lower_bound: whole(lower_bound),
                best_cost: best_cost.map(whole),
                seconds: stats.elapsed.as_secs_f64(),
            }),
            Event::Building { what, done, total, .. } => {
                Some(Self::Building { table: what.into(), states: done, total })
            }
            Event::Waiting => Some(Self::Waiting { waiting: true }),
            _ => None,
        }
    }
}

/// What must still be said when the search is over. A notice only announces a table.
pub fn note_of(event: &Event, limits: &Limits) -> Option<String> {
    match *event {
        Event::Warning(text) => Some(text.to_owned()),
        Event::NoRoom { bytes, .. } => Some(format!(
            "there is no room to build tables of {}, which takes several times their size: a search \
             may use {}, which is its share of puzzle-cli serve --max-memory",
            format_bytes(bytes),
            format_bytes(limits.max_memory().unwrap_or_default())
        )),
        _ => None,
    }
}
