//! Writing a file under another name and then renaming it, so that nobody ever sees half of it.

use super::console::lock;
use std::fs::{self, File, OpenOptions};
use std::hash::{BuildHasher, RandomState};
use std::io;
use std::path::{Path, PathBuf};
use std::sync::{Mutex, MutexGuard};

const PREFIX: &str = ".draft-search-cli-";

static UNFINISHED: Mutex<Unfinished> = Mutex::new(Unfinished { output: None, drafts: Vec::new() });

/// What an early end must mention or remove. No signal ends the process while this is held.
pub struct Unfinished {
    /// The output file, until it is written.
    pub output: Option<PathBuf>,
    pub drafts: Vec<PathBuf>,
}

pub fn unfinished() -> MutexGuard<'static, Unfinished> {
    lock(&UNFINISHED)
}

/// A file that is locked while it is written, and removed unless it was renamed.
pub struct Draft {
    file: File,
    path: PathBuf,
}

impl Draft {
    /// An empty file in the folder of `target`, with the permissions that a new file would get.
    pub fn beside(target: &Path) -> io::Result<Self> {
        let folder = target.parent().filter(|folder| !folder.as_os_str().is_empty());
        let folder = folder.unwrap_or(Path::new("."));
        remove_abandoned(folder);
        let path = folder.join(format!("{PREFIX}{:016x}", RandomState::new().hash_one(())));
        let file = OpenOptions::new().write(true).create_new(true).open(&path)?;
        try_lock(&file);
        Ok(Self { file, path })
    }
}

impl Drop for Draft {
    fn drop(&mut self) {
        let _ = fs::remove_file(&self.path);
    }
}

/// `File::try_lock` needs a newer Rust, and a crate for it adds a tenth to the first build.
#[allow(unsafe_code)]
fn try_lock(file: &File) -> bool {
    #[cfg(unix)]
    // SAFETY: the descriptor is open, and the call touches no memory.
    let is_locked = unsafe {
        libc::flock(std::os::fd::AsRawFd::as_raw_fd(file), libc::LOCK_EX | libc::LOCK_NB) == 0
    };
    #[cfg(not(unix))]
    let is_locked = (file, false).1;
    is_locked
}

/// Removes the drafts of killed processes: those that nobody has locked, or where there are no locks
/// the old ones. A new and empty one may be about to be locked.
fn remove_abandoned(folder: &Path) {
    let is_abandoned = |path: &Path| {
        let about = fs::symlink_metadata(path).ok().filter(fs::Metadata::is_file)?;
        let seconds = about.modified().ok()?.elapsed().map_or(0, |age| age.as_secs());
        let is_begun = about.len() > 0 || seconds > 10;
        Some(seconds > 3600 || is_begun && try_lock(&File::open(path).ok()?))
    };
    for entry in fs::read_dir(folder).into_iter().flatten().map_while(Result::ok) {
        if entry.file_name().as_encoded_bytes().starts_with(PREFIX.as_bytes())
            && is_abandoned(&entry.path()) == Some(true)
        {
            let _ = fs::remove_file(entry.path());
        }
    }
}

/// Puts what `write` writes in the place of `target`. It returns with signals still held off.
pub fn replace(
    target: &Path,
    write: &dyn Fn(&File) -> io::Result<()>,
) -> io::Result<MutexGuard<'static, Unfinished>> {
    let mut pending = unfinished();
    let draft = Draft::beside(target)?;
    pending.drafts.push(draft.path.clone());
    drop(pending);

    let written = write(&draft.file);
    if let Ok(old) = fs::metadata(target) {
        // Not every file system has permissions.
        let _ = draft.file.set_permissions(old.permissions());
    }

    let mut pending = unfinished();
    pending.drafts.retain(|path| *path != draft.path);
    // On Windows too, this replaces a file that another process has open.
    let renamed = written.and_then(|()| fs::rename(&draft.path, target));
    drop(draft);
    renamed.map(|()| pending)
}
