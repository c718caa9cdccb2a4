//! Tables that are kept on disk.

mod file;

pub use file::{CacheFile, CacheReader};

use super::{BuildError, Entries, Plan, Stored, Table};
use crate::{Limits, SearchSpace};
use std::fs::{self, File};
use std::io;
use std::path::PathBuf;
use std::time::Duration;
use tempfile::{Builder, NamedTempFile};

/// Such a table is cheaper to build again than to trust. The rest is for its trailer.
const SMALL_BYTES: usize = (1 << 20) + 64;
const DRAFT_PREFIX: &str = ".draft-search-core-";
/// A draft that nobody has written to for so long was left by a process that was killed.
const ABANDONED_AFTER: Duration = Duration::from_secs(3600);

/// A folder of tables. Each is built once, and checked whenever it is loaded: a file that is damaged,
/// or holds another table, is built again. Several processes may share the folder.
///
/// ```
/// use search_core::table::{Cache, Table};
/// use search_core::{Limits, astar, from_fn};
///
/// # let folder = tempfile::tempdir()?;
/// let ring = from_fn(|&n: &u32| [((n + 1) % 99, 1u32), ((n + 98) % 99, 1)], |&n| n == 0);
/// let cache = Cache::new(folder.path());
/// let table = cache.table("ring of 99", &Table::plan(&ring, [0], 1 << 20), &Limits::none())?;
/// assert_eq!(astar(&ring, 70, table)?.cost(), Some(29));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
///
/// Needs the feature `cache`.
#[derive(Clone, Debug)]
pub struct Cache {
    folder: PathBuf,
}

impl Cache {
    /// The cache in `folder`, which is made when the first table is stored.
    pub fn new(folder: impl Into<PathBuf>) -> Self {
        Self { folder: folder.into() }
    }

    /// The table of `plan`, loaded or else built and stored.
    ///
    /// The `description` names its file: change it when the moves or the closures change. If you
    /// forget, a table of up to 1 MiB is found out by building it again, as far as the limits allow.
    /// A larger one is built again if the plan behaves differently on a thousand states, and is
    /// otherwise left to the [checks](super#what-is-checked) of the searches.
    pub fn table<'a, S: SearchSpace<State: Send + Sync> + Sync>(
        &self,
        description: &str,
        plan: &Plan<'a, S>,
        limits: &Limits,
    ) -> Result<Table<'a, S::State>, BuildError> {
        let file = self.file(description);
        let most_bytes = plan.sizes().0.min(limits.max_memory().unwrap_or(usize::MAX));
        let entries = match file.load::<Entries>(most_bytes) {
            Some(stored) if plan.has_made(&stored) && stored.as_bytes().len() <= SMALL_BYTES => {
                match plan.entries(limits, &mut ()) {
                    Ok(built) if built.as_bytes() != stored.as_bytes() => {
                        self.build_and_store(&file, || Ok(built))?
                    }
                    Err(error @ BuildError::Search(_)) => return Err(error),
                    _ => stored,
                }
            }
            Some(stored) if plan.has_made(&stored) => stored,
            stale => {
                drop(stale);
                self.build_and_store(&file, || plan.entries(limits, &mut ()))?
            }
        };
        Ok(plan.table_of(&entries))
    }

    /// A [`PatternDatabase`](super::PatternDatabase), a [`DistanceTable`](super::DistanceTable) or a
    /// [`MovePruning`](crate::MovePruning), loaded or else built and stored. The `description` must say all that it depends on.
    pub fn load_or_build<T: Stored>(
        &self,
        description: &str,
        build: impl FnOnce() -> Result<T, BuildError>,
    ) -> Result<T, BuildError> {
        let file = self.file(description);
        file.load(usize::MAX).map_or_else(|| self.build_and_store(&file, build), Ok)
    }

    /// The place of a table, for a program that stores it in a way of its own.
    pub fn file(&self, description: &str) -> CacheFile {
        CacheFile::new(&self.folder, description)
    }

    fn build_and_store<T: Stored>(
        &self,
        file: &CacheFile,
        build: impl FnOnce() -> Result<T, BuildError>,
    ) -> Result<T, BuildError> {
        let failure = |error: io::Error| BuildError::Cache(error.kind());
        // A folder that cannot be written is reported before the work, not after it.
        drop(self.draft().map_err(failure)?);
        let table = build()?;
        let draft = self.draft().map_err(failure)?;
        file.write(table.as_bytes(), draft.as_file()).map_err(failure)?;
        draft.persist(file.path()).map_err(|refusal| failure(refusal.error))?;
        Ok(table)
    }

    /// A file that gets its name only when it is whole, and is removed otherwise.
    fn draft(&self) -> io::Result<NamedTempFile> {
        fs::create_dir_all(&self.folder)?;
        for entry in fs::read_dir(&self.folder).into_iter().flatten().map_while(Result::ok) {
            let age = || entry.metadata().ok()?.modified().ok()?.elapsed().ok();
            if entry.file_name().as_encoded_bytes().starts_with(DRAFT_PREFIX.as_bytes())
                && age().is_some_and(|age| age > ABANDONED_AFTER)
            {
                let _ = fs::remove_file(entry.path());
            }
        }
        // A plain temporary file would be hidden from other users of the folder.
        Builder::new().prefix(DRAFT_PREFIX).make_in(&self.folder, |path| File::create_new(path))
    }
}
