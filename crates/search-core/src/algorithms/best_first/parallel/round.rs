//! What the workers agree on during one round: its bound, the expansions that are left of it, and the
//! parcels by which they balance the work.

use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicU64, AtomicUsize};
use std::sync::{Condvar, Mutex, MutexGuard, PoisonError};

pub(super) struct Round<Parcel> {
    /// The code of the highest f to expand.
    pub bound: u64,
    /// The expansions that are worth a thread's start.
    pub grain: u64,
    expansions_left: Apart<AtomicU64>,
    is_cut_short: AtomicBool,
    /// The idle workers for which there is no parcel.
    hungry: AtomicUsize,
    post: Apart<Mutex<Post<Parcel>>>,
    changed: Condvar,
}

/// On cache lines of its own, so that writing it does not slow those who read its neighbours.
#[repr(align(128))]
struct Apart<T>(T);

struct Post<Parcel> {
    parcels: Vec<Parcel>,
    busy: usize,
    idle: usize,
}

impl<Parcel> Round<Parcel> {
    pub fn new(bound: u64, grain: u64, expansions: u64) -> Self {
        Self {
            bound,
            grain,
            expansions_left: Apart(expansions.into()),
            is_cut_short: false.into(),
            hungry: 0.into(),
            post: Apart(Mutex::new(Post { parcels: Vec::new(), busy: 0, idle: 0 })),
            changed: Condvar::new(),
        }
    }

    fn post(&self) -> MutexGuard<'_, Post<Parcel>> {
        self.post.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Counts a worker in. One that comes late is not waited for, and does its own nodes alone.
    pub fn join(&self) -> Presence<'_, Parcel> {
        self.post().busy += 1;
        Presence(self)
    }

    /// The right to some more expansions, or to none.
    pub fn draw_expansions(&self) -> u64 {
        let wanted = self.grain.div_ceil(4);
        let take = |left: u64| left.checked_sub(left.clamp(1, wanted));
        self.expansions_left.0.fetch_update(Relaxed, Relaxed, take).unwrap_or(0).min(wanted)
    }

    /// Ends the round for all, with nodes within its bound left over.
    pub fn cut_short(&self) {
        self.is_cut_short.store(true, Relaxed);
        drop(self.post());
        self.changed.notify_all();
    }

    #[inline]
    pub fn is_cut_short(&self) -> bool {
        self.is_cut_short.load(Relaxed)
    }

    #[inline]
    pub fn is_anyone_hungry(&self) -> bool {
        self.hungry.load(Relaxed) > 0
    }

    pub fn send(&self, parcel: Parcel) {
        let mut post = self.post();
        post.parcels.push(parcel);
        self.count_hungry(&post);
        drop(post);
        self.changed.notify_one();
    }

    /// Waits for a parcel, until the round is over.
    pub fn receive(&self) -> Option<Parcel> {
        let mut post = self.post();
        (post.busy, post.idle) = (post.busy - 1, post.idle + 1);
        while post.parcels.is_empty() && post.busy > 0 && !self.is_cut_short() {
            self.count_hungry(&post);
            post = self.changed.wait(post).unwrap_or_else(PoisonError::into_inner);
        }
        let parcel = post.parcels.pop();
        (post.busy, post.idle) = (post.busy + usize::from(parcel.is_some()), post.idle - 1);
        self.count_hungry(&post);
        if post.busy == 0 {
            self.changed.notify_one();
        }
        parcel
    }

    fn count_hungry(&self, post: &Post<Parcel>) {
        self.hungry.store(post.idle.saturating_sub(post.parcels.len()), Relaxed);
    }

    pub fn into_undelivered(self) -> Vec<Parcel> {
        std::mem::take(&mut self.post().parcels)
    }
}

/// If its worker panics, the others end too.
pub(super) struct Presence<'a, Parcel>(&'a Round<Parcel>);

impl<Parcel> Drop for Presence<'_, Parcel> {
    fn drop(&mut self) {
        if std::thread::panicking() {
            self.0.cut_short();
        }
    }
}
