//! Pattern databases from memory, from the disk cache, or newly built.

use crate::building::take_turn;
use cli_support::cache::Entry;
use cli_support::process::lock;
use cli_support::{Event, Job, format_bytes};
use search_core::StopReason;
use search_core::table::{BuildError, PatternDatabase};
use std::sync::{Arc, Mutex};
use tiles_domain::patterns::{Pattern, PatternSet};

/// Smaller tables are built in a moment, without a word or a file.
const MIN_CACHED_BYTES: usize = 1 << 16;

pub type Tables = Arc<[PatternDatabase]>;

/// The last set that was used, which a batch asks for again and again.
static LAST: Mutex<Option<(Vec<Pattern>, Tables)>> = Mutex::new(None);

pub fn bytes(set: &PatternSet) -> usize {
    set.patterns().iter().map(Pattern::table_bytes).sum()
}

fn entry(pattern: &Pattern) -> Entry {
    Entry::new(&pattern.description(), pattern.table_bytes())
}

fn fits(set: &PatternSet, job: &Job) -> bool {
    job.limits.max_memory().is_none_or(|limit| bytes(set) < limit)
}

fn remembered(set: &PatternSet) -> Option<Tables> {
    lock(&LAST)
        .as_ref()
        .filter(|(patterns, _)| patterns == set.patterns())
        .map(|last| last.1.clone())
}

fn remember(set: &PatternSet, tables: Vec<PatternDatabase>) -> Tables {
    lock(&LAST).insert((set.patterns().to_vec(), tables.into())).1.clone()
}

/// The set's tables, if they fit the memory limit and none has to be built.
pub fn existing(set: &PatternSet, job: &Job) -> Option<Tables> {
    if !fits(set, job) {
        return None;
    }
    remembered(set).or_else(|| {
        let load = |pattern| entry(pattern).load().map(PatternDatabase::from_bytes);
        Some(remember(set, set.patterns().iter().map(load).collect::<Option<_>>()?))
    })
}

/// The set's tables, built where the cache has no sound copy.
pub fn obtain(set: &PatternSet, job: &Job) -> Result<Tables, BuildError> {
    if !fits(set, job) {
        return Err(BuildError::Stopped(StopReason::Memory));
    }
    if let Some(tables) = remembered(set) {
        return Ok(tables);
    }
    let _turn = take_turn(job)?;
    if let Some(tables) = remembered(set) {
        return Ok(tables);
    }
    let is_cached = bytes(set) >= MIN_CACHED_BYTES;
    let (mut tables, mut held, mut is_announced, mut can_store) = (Vec::new(), 0, false, is_cached);
    for (pattern, number) in set.patterns().iter().zip(1..) {
        let entry = entry(pattern);
        let table = if let Some(bytes) = entry.load() {
            PatternDatabase::from_bytes(bytes)
        } else {
            if is_cached && !std::mem::replace(&mut is_announced, true) {
                let size = format_bytes(bytes(set));
                (job.report)(&Event::Notice(&format!(
                    "building pattern databases ({size}) for the cache"
                )));
            }
            let what = &format!("pattern database {number} of {}", set.patterns().len());
            let progress = |states| (job.report)(&Event::Building { what, states });
            let table = pattern.build(&job.limits_for_table(held), progress)?;
            can_store = can_store && entry.store_for(job, table.as_bytes());
            table
        };
        held += pattern.table_bytes();
        tables.push(table);
    }
    Ok(remember(set, tables))
}
