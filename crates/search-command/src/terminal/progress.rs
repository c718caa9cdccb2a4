//! The progress line on standard error.

use crate::Event;
use crate::system::console::{lock, note, show_status};
use crate::system::memory::format_bytes;
use std::io::{self, IsTerminal, Write};
use std::sync::Mutex;
use std::time::{Duration, Instant};

/// Shows events: on a terminal as one line that is redrawn, elsewhere as a line a second.
pub(crate) struct ProgressLine {
    is_on: bool,
    is_terminal: bool,
    next: Mutex<Instant>,
}

impl ProgressLine {
    const REDRAW: Duration = Duration::from_millis(200);

    pub fn new(is_asked_for: bool, is_on_for_terminals: bool) -> Self {
        let is_terminal = io::stderr().is_terminal();
        // A quick answer on a terminal should not flicker.
        let next = Instant::now() + if is_terminal { Self::REDRAW } else { Duration::ZERO };
        let is_on = is_asked_for || is_terminal && is_on_for_terminals;
        Self { is_on, is_terminal, next: Mutex::new(next) }
    }

    pub fn show(&self, event: &Event) {
        let line = match *event {
            Event::Notice(text) | Event::Warning(text) => return note(text),
            Event::OpenList(_) | Event::Tree(_) | Event::Waiting | Event::NoRoom { .. } => return,
            _ if !self.is_due() => return,
            Event::Building { what, done, total } => {
                format!("building {what}: {}% of {total} states", done * 100 / total.max(1))
            }
            Event::Searching { stats, lower_bound, best_cost, rest_of_pass } => format!(
                "{:.1} s, {} expanded, {}, cost at least {lower_bound}{}{}",
                stats.elapsed.as_secs_f64(),
                stats.expanded,
                format_bytes(stats.bytes),
                best_cost.map_or(String::new(), |cost| format!(", best {cost}")),
                rest_of_pass.map_or(String::new(), |rest| format!(
                    ", about {} left of this pass",
                    roughly(rest)
                ))
            ),
        };
        if self.is_terminal {
            show_status(&line);
        } else {
            let _ = writeln!(io::stderr(), "{line}");
        }
    }

    fn is_due(&self) -> bool {
        self.is_on && {
            let (now, mut next) = (Instant::now(), lock(&self.next));
            let is_due = now >= *next;
            if is_due {
                *next = now + if self.is_terminal { Self::REDRAW } else { Duration::from_secs(1) };
            }
            is_due
        }
    }
}

/// In the largest unit of which there are two.
fn roughly(time: Duration) -> String {
    let mut units = [(86_400.0, "days"), (3600.0, "h"), (60.0, "min")].into_iter();
    let (unit, name) = units.find(|unit| time.as_secs_f64() >= 2.0 * unit.0).unwrap_or((1.0, "s"));
    format!("{:.0} {name}", time.as_secs_f64() / unit)
}
