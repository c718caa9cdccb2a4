//! One table is built at a time, so that jobs which need the same one share the work.

use cli_support::Job;
use search_core::StopReason;
use search_core::table::BuildError;
use std::sync::{Mutex, MutexGuard, TryLockError};
use std::time::Duration;

static BUILDING: Mutex<()> = Mutex::new(());

/// Waits until no other job is building, for as long as this job's limits allow.
pub fn take_turn(job: &Job) -> Result<MutexGuard<'static, ()>, BuildError> {
    loop {
        match BUILDING.try_lock() {
            Ok(turn) => return Ok(turn),
            Err(TryLockError::Poisoned(turn)) => return Ok(turn.into_inner()),
            Err(_) if job.limits.is_cancelled() => {
                return Err(BuildError::Stopped(StopReason::Cancelled));
            }
            Err(_) if job.limits.max_time().is_some_and(|limit| job.elapsed() >= limit) => {
                return Err(BuildError::Stopped(StopReason::Time));
            }
            Err(_) => std::thread::sleep(Duration::from_millis(10)),
        }
    }
}
