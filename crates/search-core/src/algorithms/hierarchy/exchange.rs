//! How searches of one problem tell each other what they have proved.

use super::bounds::Bounds;
use std::sync::{Arc, Mutex, PoisonError};

/// A search that is not run for a while misses the answers beyond so many. That only repeats work.
const MOST_WAITING: usize = 1 << 16;

pub(super) type Answers<Key> = Vec<(Key, Bounds)>;

/// One search's end of it.
pub(super) struct Exchange<Key> {
    inboxes: Arc<[Mutex<Answers<Key>>]>,
    pub number: usize,
    /// What it has yet to tell.
    pub outbox: Answers<Key>,
}

impl<Key: Copy> Exchange<Key> {
    pub fn among(count: usize) -> impl Iterator<Item = Self> {
        let inboxes: Arc<[_]> = (0..count).map(|_| Mutex::default()).collect();
        (0..count).map(move |number| Self { inboxes: inboxes.clone(), number, outbox: Vec::new() })
    }

    /// An answer that took fewer expansions is quicker to find again than for all to hear.
    pub fn least_expansions(&self) -> u64 {
        (self.inboxes.len() as u64 / 2).max(2)
    }

    /// Sends the outbox, and returns what the others have sent.
    pub fn swap(&mut self) -> Answers<Key> {
        let mut heard = Vec::new();
        for (number, inbox) in self.inboxes.iter().enumerate() {
            let mut inbox = inbox.lock().unwrap_or_else(PoisonError::into_inner);
            if number == self.number {
                heard = std::mem::take(&mut inbox);
            } else if inbox.len() < MOST_WAITING {
                inbox.extend_from_slice(&self.outbox);
            }
        }
        self.outbox.clear();
        heard
    }
}
