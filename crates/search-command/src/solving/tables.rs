//! Tables from memory, from the disk cache, or newly built.

use crate::system::console::lock;
use crate::system::drafts::replace;
use crate::system::memory::format_bytes;
use crate::{Event, Failure, Job, Puzzle, Task};
use search_core::table::{BuildError, Cache, CacheFile, Stored};
use search_core::{Limits, Observer, SearchSpace, StopReason};
use std::any::Any;
use std::path::PathBuf;
use std::sync::{Arc, Mutex, MutexGuard, TryLockError};
use std::time::{Duration, Instant};

/// Smaller tables are built in a moment, without a word or a file.
const MIN_CACHED_BYTES: usize = 1 << 16;

type Build<'a, T> = dyn Fn(&Limits, &mut Building) -> Result<T, BuildError> + 'a;
type Remembered = (Vec<String>, Arc<dyn Any + Send + Sync>);

/// By their descriptions, the last tables and those in use. A batch asks for them again and again.
static REMEMBERED: Mutex<Vec<Remembered>> = Mutex::new(Vec::new());
/// One job builds at a time, so that those which need the same tables share the work.
static TURN_TO_BUILD: Mutex<()> = Mutex::new(());

/// A table that [`Task::tables`] builds once, and keeps in the cache under the program's name.
pub struct Recipe<'a, T> {
    pub(super) description: String,
    /// The most that it takes.
    pub(super) bytes: usize,
    pub(super) is_worth_a_file: bool,
    pub(super) fits: Box<dyn Fn(&T) -> bool + 'a>,
    pub(super) build: Box<Build<'a, T>>,
}

impl<'a, T: Stored> Recipe<'a, T> {
    /// A table of so many `bytes`. The `description` names its file, and must say all that the table
    /// depends on.
    pub fn new(
        description: impl Into<String>,
        bytes: usize,
        build: impl Fn(&Limits, &mut Building) -> Result<T, BuildError> + 'a,
    ) -> Self {
        let fits = Box::new(move |table: &T| table.as_bytes().len() == bytes);
        let (description, build) = (description.into(), Box::new(build));
        Self { description, bytes, is_worth_a_file: true, fits, build }
    }

    /// Takes its bytes as the most, for a table whose size is not known beforehand.
    #[must_use]
    pub fn or_smaller(self) -> Self {
        let most = self.bytes;
        Self { fits: Box::new(move |table: &T| table.as_bytes().len() <= most), ..self }
    }

    /// Keeps the table only while the process runs, because it is built as fast as it could be loaded.
    #[must_use]
    pub fn without_file(self) -> Self {
        Self { is_worth_a_file: false, ..self }
    }

    /// `XDG_CACHE_HOME` counts on every system; otherwise the system's own cache folder does.
    fn file(&self, job: &Job) -> Option<CacheFile> {
        let chosen = std::env::var_os("XDG_CACHE_HOME").map(PathBuf::from);
        let folder = chosen.filter(|path| path.is_absolute()).or_else(dirs::cache_dir)?;
        Some(Cache::new(folder.join(job.cache_name?)).file(&self.description))
    }

    fn load(&self, job: &Job) -> Option<T> {
        self.file(job)?.load(self.bytes).filter(&self.fits)
    }
}

/// The observer of a table's build, which shows its progress.
pub struct Building<'a> {
    report: &'a mut dyn FnMut(u64, u64),
    threads: usize,
}

impl Building<'_> {
    /// Reports how much of the `total` is done.
    pub fn report(&mut self, done: u64, total: u64) {
        (self.report)(done, total);
    }

    /// The threads that the build may use.
    pub fn threads(&self) -> usize {
        self.threads
    }
}

impl<S: SearchSpace> Observer<S> for Building<'_> {
    fn table_progress(&mut self, done: u64, total: u64) {
        self.report(done, total);
    }
}

impl<P: Puzzle> Task<'_, P> {
    /// The tables, built where the cache has no sound copy. They count against the limits on time
    /// and memory. If one of those is reached, pass the failure on: the answer then names the limit.
    pub fn tables<T>(&mut self, wanted: &[Recipe<T>]) -> Result<Arc<Vec<T>>, Failure>
    where
        T: Stored + Send + Sync + 'static,
    {
        if let Some(tables) = self.existing(wanted) {
            return Ok(tables);
        }
        let (began, mut limits) = (Instant::now(), self.limits());
        if let Some(time) = self.job.time_for_tables {
            limits = limits.time(time.saturating_sub(self.table_time));
        }
        let left = || limits.after(0, began.elapsed(), 0);
        let tables = if self.has_memory_for(wanted) {
            turn_to_build(self.job, &left).and_then(|_turn| match remembered(wanted) {
                Some(tables) => Ok(tables),
                None => Ok(remember(wanted, build(wanted, self.job, &left)?)),
            })
        } else {
            Err(Failure::stopped(StopReason::Memory))
        };
        self.table_time += began.elapsed();
        match &tables {
            Ok(_) => self.hold(bytes_of(wanted)),
            Err(Failure { stop: Some(StopReason::Memory), .. }) => {
                (self.job.report)(&Event::NoRoom { bytes: bytes_of(wanted) });
            }
            Err(_) => {}
        }
        tables
    }

    /// The tables, if they exist or are worth building. Otherwise `plain` has had the last word.
    ///
    /// `plain` searches without them, at first for `trial_nodes`. They are built only if that is not
    /// enough, and the limits leave room and `build_time` for them.
    pub fn tables_if_needed<T>(
        &mut self,
        wanted: &[Recipe<T>],
        trial_nodes: u64,
        build_time: Duration,
        plain: &dyn Fn(&mut Self) -> Result<(), Failure>,
    ) -> Result<Option<Arc<Vec<T>>>, Failure>
    where
        T: Stored + Send + Sync + 'static,
    {
        if let Some(tables) = self.existing(wanted) {
            return Ok(Some(tables));
        }
        let has_time = |task: &Self| task.limits().max_time().is_none_or(|left| left >= build_time);
        if has_time(self) && self.limits().max_nodes().is_none_or(|left| left > trial_nodes) {
            if self.is_settled_within(trial_nodes, plain)? {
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
    pub fn open_table<T: Stored>(
        &self,
        recipe: &Recipe<T>,
    ) -> Option<impl FnMut(u64) -> Option<u8> + use<P, T>> {
        let mut reader = recipe.file(self.job)?.open()?;
        (reader.table_bytes() == recipe.bytes).then_some(move |index| reader.byte(index))
    }

    fn has_memory_for<T>(&self, wanted: &[Recipe<T>]) -> bool {
        self.limits().max_memory().is_none_or(|left| bytes_of(wanted) < left)
    }

    fn existing<T>(&mut self, wanted: &[Recipe<T>]) -> Option<Arc<Vec<T>>>
    where
        T: Stored + Send + Sync + 'static,
    {
        /// Jobs that begin together must not each load a copy.
        static TURN_TO_LOAD: Mutex<()> = Mutex::new(());
        let load_all = || {
            let _turn = lock(&TURN_TO_LOAD);
            let loaded =
                || wanted.iter().map(|recipe| recipe.load(self.job)).collect::<Option<_>>();
            remembered(wanted).or_else(|| Some(remember(wanted, loaded()?)))
        };
        let began = Instant::now();
        let tables = self.has_memory_for(wanted).then(|| remembered(wanted).or_else(load_all))?;
        self.table_time += began.elapsed();
        tables.inspect(|_| self.hold(bytes_of(wanted)))
    }
}

fn turn_to_build(
    job: &Job,
    limits: &dyn Fn() -> Limits,
) -> Result<MutexGuard<'static, ()>, Failure> {
    loop {
        let reason = match TURN_TO_BUILD.try_lock() {
            Ok(turn) => return Ok(turn),
            Err(TryLockError::Poisoned(turn)) => return Ok(turn.into_inner()),
            Err(_) if job.limits.is_cancelled() => StopReason::Cancelled,
            Err(_) if limits().max_time() == Some(Duration::ZERO) => StopReason::Time,
            Err(_) => {
                (job.report)(&Event::Waiting);
                std::thread::sleep(Duration::from_millis(10));
                continue;
            }
        };
        return Err(Failure::stopped(reason));
    }
}

fn build<T: Stored>(
    wanted: &[Recipe<T>],
    job: &Job,
    limits: &dyn Fn() -> Limits,
) -> Result<Vec<T>, Failure> {
    let (report, bytes) = (job.report, bytes_of(wanted));
    let is_worth_files = bytes >= MIN_CACHED_BYTES && wanted.iter().all(|one| one.is_worth_a_file);
    let mut stores = is_worth_files && job.cache_name.is_some();
    let mut notice =
        stores.then(|| format!("building {} of tables for the cache", format_bytes(bytes)));
    let mut tables = Vec::new();
    for (index, recipe) in wanted.iter().enumerate() {
        if let Some(loaded) = recipe.load(job) {
            tables.push(loaded);
            continue;
        }
        let what = &format!("table {} of {}", index + 1, wanted.len());
        let mut progress = |done, total| {
            notice.take().inspect(|text| report(&Event::Notice(text)));
            report(&Event::Building { what, done, total });
        };
        let limits = limits().after(0, Duration::ZERO, bytes_of(&wanted[..index]));
        let threads = job.batch.map_or(job.threads, |batch| batch.threads);
        let mut building = Building { report: &mut progress, threads };
        let built = match (recipe.build)(&limits.nodes(u64::MAX), &mut building) {
            Err(BuildError::Stopped(reason)) => return Err(Failure::stopped(reason)),
            result => result?,
        };
        if !(recipe.fits)(&built) {
            let (size, Recipe { description, bytes, .. }) = (built.as_bytes().len(), recipe);
            let cause = format!("the table {description:?} has {size} bytes, and not {bytes}");
            return Err(Failure::bad_input(cause));
        }
        if stores && let Err(cause) = store(recipe.file(job), built.as_bytes()) {
            report(&Event::Warning(&format!("{cause}; the next run builds it again")));
            stores = false;
        }
        tables.push(built);
    }
    Ok(tables)
}

/// Unlike the library's own way, this leaves no draft behind when a signal ends the process.
fn store(file: Option<CacheFile>, table: &[u8]) -> Result<(), String> {
    let file = file.ok_or("cannot cache the table: there is no cache folder")?;
    let folder = file.path().parent().map_or(Ok(()), std::fs::create_dir_all);
    let stored =
        folder.and_then(|()| replace(file.path(), &|out| file.write(table, out)).map(drop));
    stored.map_err(|error| format!("cannot cache the table as {}: {error}", file.path().display()))
}

fn bytes_of<T>(wanted: &[Recipe<T>]) -> usize {
    wanted.iter().fold(0, |sum, recipe| sum.saturating_add(recipe.bytes))
}

fn descriptions<T>(wanted: &[Recipe<T>]) -> Vec<String> {
    wanted.iter().map(|recipe| recipe.description.clone()).collect()
}

fn remembered<T: Send + Sync + 'static>(wanted: &[Recipe<T>]) -> Option<Arc<Vec<T>>> {
    let key = descriptions(wanted);
    let kept = lock(&REMEMBERED).iter().rfind(|kept| kept.0 == key)?.1.clone();
    let tables: Arc<Vec<T>> = kept.downcast().ok()?;
    tables.iter().zip(wanted).all(|(table, recipe)| (recipe.fits)(table)).then_some(tables)
}

fn remember<T: Send + Sync + 'static>(wanted: &[Recipe<T>], tables: Vec<T>) -> Arc<Vec<T>> {
    let (mut all, tables) = (lock(&REMEMBERED), Arc::new(tables));
    all.retain(|kept| Arc::strong_count(&kept.1) > 1);
    all.push((descriptions(wanted), tables.clone()));
    tables
}
