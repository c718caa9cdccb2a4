//! One job for each item, on several threads.

use std::panic::resume_unwind;
use std::thread;

/// Each thread starts the next, so that the last begins after about log₂ `threads` starts. All have
/// ended when this returns, and a panic in one goes on in the caller.
pub(crate) fn fork<T: Send>(items: &mut [T], threads: usize, job: &(dyn Fn(&mut T) + Sync)) {
    let threads = threads.min(items.len());
    if threads <= 1 {
        return items.iter_mut().for_each(job);
    }
    let (theirs, ours) = items.split_at_mut(items.len() * (threads / 2) / threads);
    let has_started = thread::scope(|scope| {
        let other = thread::Builder::new().spawn_scoped(scope, || fork(theirs, threads / 2, job));
        fork(ours, threads - threads / 2, job);
        other.map(|other| other.join().unwrap_or_else(|panic| resume_unwind(panic))).is_ok()
    });
    if !has_started {
        fork(theirs, 1, job);
    }
}
