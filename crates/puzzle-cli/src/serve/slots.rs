//! The searches that are running: at most a few, each with a name by which it can be stopped.

use crate::refusal::Refusal;
use axum::http::StatusCode;
use search_command::internal::lock;
use search_core::Cancel;
use std::collections::HashMap;
use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};

pub const MAX_SEARCHES: usize = 4;
/// A closed connection takes a moment to be noticed, and its search longer to end.
const WAIT_FOR_ANY: Duration = Duration::from_millis(500);
const WAIT_FOR_STOPPED: Duration = Duration::from_secs(30);

#[derive(Clone, Default)]
pub struct Slots(Arc<Mutex<HashMap<String, Cancel>>>);

/// The right to run one search, until it is dropped.
pub struct Slot {
    slots: Slots,
    id: String,
}

impl Slots {
    pub async fn take(&self, id: &str, cancel: &Cancel) -> Result<Slot, Refusal> {
        let began = Instant::now();
        while self.patience().is_some_and(|patience| began.elapsed() < patience) {
            tokio::time::sleep(Duration::from_millis(10)).await;
        }
        let mut running = lock(&self.0);
        if running.contains_key(id) {
            return Err(Refusal::new(StatusCode::CONFLICT, "a search with this id is running"));
        }
        if running.len() >= MAX_SEARCHES {
            let message =
                format!("{MAX_SEARCHES} searches are running; stop one, or wait for it to end");
            return Err(Refusal::new(StatusCode::TOO_MANY_REQUESTS, message));
        }
        running.insert(id.to_owned(), cancel.clone());
        Ok(Slot { slots: self.clone(), id: id.to_owned() })
    }

    /// How long it is worth waiting, unless a slot is free.
    fn patience(&self) -> Option<Duration> {
        let running = lock(&self.0);
        let is_ending = running.values().any(Cancel::is_triggered);
        (running.len() >= MAX_SEARCHES).then_some(if is_ending {
            WAIT_FOR_STOPPED
        } else {
            WAIT_FOR_ANY
        })
    }

    /// Asks a search to stop, and tells whether it was running.
    pub fn stop(&self, id: &str) -> bool {
        lock(&self.0).get(id).map(Cancel::trigger).is_some()
    }
}

impl Drop for Slot {
    fn drop(&mut self) {
        lock(&self.slots.0).remove(&self.id);
    }
}
