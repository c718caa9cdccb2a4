//! Writing a file under another name and then renaming it, so that nobody ever sees half of it.

use super::console::lock;
use fs4::FileExt;
use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};
use std::sync::{Mutex, MutexGuard};
use tempfile::{Builder, NamedTempFile};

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

/// An empty file in the folder of `target`, with the permissions that a new file would get. It is
/// locked where that is possible, and removed unless it is renamed.
pub fn draft_beside(target: &Path) -> io::Result<NamedTempFile> {
    let folder = target.parent().filter(|folder| !folder.as_os_str().is_empty());
    let folder = folder.unwrap_or(Path::new("."));
    remove_abandoned(folder);
    let draft = Builder::new().prefix(PREFIX).make_in(folder, |path| File::create_new(path))?;
    let _ = FileExt::try_lock(draft.as_file());
    Ok(draft)
}

/// Removes the drafts of killed processes: those that nobody has locked, or where there are no locks
/// the old ones. A new and empty one may be about to be locked.
fn remove_abandoned(folder: &Path) {
    // NFS locks only a file that is open for writing.
    let is_free = |path: &Path| {
        File::options().write(true).open(path).is_ok_and(|file| FileExt::try_lock(&file).is_ok())
    };
    let is_abandoned = |path: &Path| {
        let about = fs::symlink_metadata(path).ok().filter(fs::Metadata::is_file)?;
        let seconds = about.modified().ok()?.elapsed().map_or(0, |age| age.as_secs());
        let is_begun = about.len() > 0 || seconds > 10;
        Some(seconds > 3600 || is_begun && is_free(path))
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
    let (file, draft) = draft_beside(target)?.into_parts();
    pending.drafts.push(draft.to_path_buf());
    drop(pending);

    let written = write(&file);
    if let Ok(old) = fs::metadata(target) {
        // Not every file system has permissions.
        let _ = file.set_permissions(old.permissions());
    }

    let mut pending = unfinished();
    pending.drafts.retain(|path| *path != *draft);
    written.and_then(|()| Ok(draft.persist(target)?)).map(|()| pending)
}
