//! Tables from memory, from the disk cache, or newly built.

use super::cache::Entry;
use crate::system::console::lock;
use crate::system::memory::format_bytes;
use crate::{Event, Failure, Puzzle, Task};
use search_core::table::{BuildError, PatternDatabase};
use search_core::{Limits, Observer, SearchSpace, Stats, Status, StopReason};
use std::sync::{Arc, Mutex, MutexGuard, TryLockError};
use std::time::Duration;

/// Smaller tables are built in a moment, without a word or a file.
const MIN_CACHED_BYTES: usize = 1 << 16;

type Tables = Arc<[PatternDatabase]>;
type Build<'a> = dyn Fn(&Limits, &mut Building) -> Result<PatternDatabase, BuildError> + 'a;

/// By their descriptions, the last tables and those in use. A batch asks for them again and again.
static REMEMBERED: Mutex<Vec<(Vec<String>, Tables)>> = Mutex::new(Vec::new());
/// One job builds at a time, so that those which need the same tables share the work.
static TURN_TO_BUILD: Mutex<()> = Mutex::new(());

/// A table that [`Task::tables`] builds once, and keeps in the cache under the program's name.
pub struct Table<'a> {
    description: String,
    bytes: usize,
    build: Box<Build<'a>>,
}

impl<'a> Table<'a> {
    /// A table of so many `bytes`. The `description` names its file, and must say all that the table
    /// depends on.
    pub fn new(
        description: impl Into<String>,
        bytes: usize,
        build: impl Fn(&Limits, &mut Building) -> Result<PatternDatabase, BuildError> + 'a,
    ) -> Self {
        Self { description: description.into(), bytes, build: Box::new(build) }
    }
}

/// The observer of a table's build, which shows its progress.
pub struct Building<'a>(&'a mut dyn FnMut(u64));

impl Building<'_> {
    /// Reports the states that were visited so far.
    pub fn visited(&mut self, states: u64) {
        (self.0)(states);
    }
}

impl<S: SearchSpace> Observer<S> for Building<'_> {
    fn progress(&mut self, stats: &Stats, _: S::Cost) {
        self.visited(stats.expanded);
    }
}

impl<P: Puzzle> Task<'_, P> {
    /// The tables, built where the cache has no sound copy. They count against the limits on time
    /// and memory. If one of those is reached, pass the failure on: the answer then names the limit.
    pub fn tables(&mut self, wanted: &[Table]) -> Result<Arc<[PatternDatabase]>, Failure> {
        if let Some(tables) = self.existing(wanted) {
            return Ok(tables);
        }
        if !self.has_memory_for(wanted) {
            return Err(Failure::stopped(StopReason::Memory));
        }
        let _turn = self.turn_to_build().map_err(Failure::stopped)?;
        let tables = match remembered(wanted) {
            Some(tables) => tables,
            None => remember(wanted, self.build(wanted)?),
        };
        self.hold(bytes_of(wanted));
        Ok(tables)
    }

    /// The tables, if they exist or are worth building. Otherwise `plain` has had the last word.
    ///
    /// `plain` searches without them, at first for `trial_nodes`. They are built only if that is not
    /// enough, and the limits leave room and `build_time` for them.
    pub fn tables_if_needed(
        &mut self,
        wanted: &[Table],
        trial_nodes: u64,
        build_time: Duration,
        plain: &dyn Fn(&mut Self) -> Result<(), Failure>,
    ) -> Result<Option<Arc<[PatternDatabase]>>, Failure> {
        if let Some(tables) = self.existing(wanted) {
            return Ok(Some(tables));
        }
        let has_time = |task: &Self| task.limits().max_time().is_none_or(|left| left >= build_time);
        if has_time(self) && self.limits().max_nodes().is_none_or(|left| left > trial_nodes) {
            self.trial_nodes = Some(trial_nodes);
            plain(self)?;
            self.trial_nodes = None;
            if !matches!(self.status, Some(Status::Stopped(StopReason::Nodes | StopReason::Memory)))
            {
                return Ok(None);
            }
            match has_time(self).then(|| self.tables(wanted)) {
                None | Some(Err(Failure { stop: Some(_), .. })) => {}
                Some(result) => return result.map(Some),
            }
        }
        plain(self).map(|()| None)
    }

    /// Reads single bytes of a cached table, which stays on disk. A damaged byte is `None`.
    pub fn open_table(&self, table: &Table) -> Option<impl FnMut(u64) -> Option<u8> + use<P>> {
        let mut reader = self.entry(table)?.open()?;
        Some(move |index| reader.byte(index))
    }

    fn entry(&self, table: &Table) -> Option<Entry> {
        Some(Entry::new(self.job.cache_name?, &table.description, table.bytes))
    }

    fn load(&self, table: &Table) -> Option<PatternDatabase> {
        self.entry(table)?.load().map(PatternDatabase::from_bytes)
    }

    fn has_memory_for(&self, wanted: &[Table]) -> bool {
        self.limits().max_memory().is_none_or(|left| bytes_of(wanted) < left)
    }

    fn existing(&mut self, wanted: &[Table]) -> Option<Tables> {
        let load_all = || wanted.iter().map(|table| self.load(table)).collect::<Option<_>>();
        let find = || remembered(wanted).or_else(|| Some(remember(wanted, load_all()?)));
        let tables = self.has_memory_for(wanted).then(find)??;
        self.hold(bytes_of(wanted));
        Some(tables)
    }

    fn turn_to_build(&self) -> Result<MutexGuard<'static, ()>, StopReason> {
        loop {
            match TURN_TO_BUILD.try_lock() {
                Ok(turn) => return Ok(turn),
                Err(TryLockError::Poisoned(turn)) => return Ok(turn.into_inner()),
                Err(_) if self.job.limits.is_cancelled() => return Err(StopReason::Cancelled),
                Err(_) if self.limits().max_time() == Some(Duration::ZERO) => {
                    return Err(StopReason::Time);
                }
                Err(_) => std::thread::sleep(Duration::from_millis(10)),
            }
        }
    }

    fn build(&self, wanted: &[Table]) -> Result<Vec<PatternDatabase>, Failure> {
        let (report, bytes) = (self.job.report, bytes_of(wanted));
        let mut stores = bytes >= MIN_CACHED_BYTES && self.job.cache_name.is_some();
        let mut notice =
            stores.then(|| format!("building {} of tables for the cache", format_bytes(bytes)));
        let mut tables = Vec::new();
        for (index, table) in wanted.iter().enumerate() {
            if let Some(loaded) = self.load(table) {
                tables.push(loaded);
                continue;
            }
            let what = &format!("table {} of {}", index + 1, wanted.len());
            let mut progress = |states| {
                notice.take().inspect(|text| report(&Event::Notice(text)));
                report(&Event::Building { what, states });
            };
            let limits = self.limits().after(0, Duration::ZERO, bytes_of(&wanted[..index]));
            let built = match (table.build)(&limits.nodes(u64::MAX), &mut Building(&mut progress)) {
                Err(BuildError::Stopped(reason)) => return Err(Failure::stopped(reason)),
                result => result?,
            };
            let (size, Table { description, bytes, .. }) = (built.as_bytes().len(), table);
            if size != *bytes {
                let cause = format!("the table {description:?} has {size} bytes, and not {bytes}");
                return Err(Failure::bad_input(cause));
            }
            if let Some(entry) = self.entry(table).filter(|_| stores)
                && let Err(cause) = entry.store(built.as_bytes())
            {
                report(&Event::Notice(&format!("{cause}; the next run builds it again")));
                stores = false;
            }
            tables.push(built);
        }
        Ok(tables)
    }
}

fn bytes_of(tables: &[Table]) -> usize {
    tables.iter().map(|table| table.bytes).sum()
}

fn descriptions(tables: &[Table]) -> Vec<String> {
    tables.iter().map(|table| table.description.clone()).collect()
}

fn remembered(wanted: &[Table]) -> Option<Tables> {
    let key = descriptions(wanted);
    lock(&REMEMBERED).iter().find(|kept| kept.0 == key).map(|kept| kept.1.clone())
}

fn remember(wanted: &[Table], tables: Vec<PatternDatabase>) -> Tables {
    let (mut all, tables) = (lock(&REMEMBERED), Tables::from(tables));
    all.retain(|kept| Arc::strong_count(&kept.1) > 1);
    all.push((descriptions(wanted), tables.clone()));
    tables
}
