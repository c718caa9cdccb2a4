//! Writing an answer as `>` would, but whole or not at all, and only once it is ready.

use super::console::print;
use super::drafts::{Unfinished, draft_beside, replace, unfinished};
use super::files::{is_dash, last_read};
use crate::Failure;
use same_file::Handle;
use std::fs::{self, File, Metadata, OpenOptions};
use std::io::{self, ErrorKind, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};
use std::sync::MutexGuard;

const MAX_LINKS: usize = 40;

/// Where an answer goes.
#[derive(Debug)]
pub struct Destination {
    name: PathBuf,
    kind: Kind,
}

#[derive(Debug)]
enum Kind {
    StandardOutput,
    /// A FIFO, a device or an open descriptor, which must not be replaced.
    Stream,
    /// A regular file, or none yet, at the end of any symbolic links.
    File(PathBuf),
}

impl Destination {
    /// Looks at `path`, which is `-` for standard output, and refuses it if it is `input` under any
    /// name. Until it is written, a failure says that it was left untouched.
    pub fn new(path: &Path, input: Option<&Path>) -> Result<Self, Failure> {
        let destination = Self::for_flag("-o", path, input)?;
        if matches!(destination.kind, Kind::File(_)) {
            unfinished().output = Some(path.to_owned());
        }
        Ok(destination)
    }

    /// For a file beside the answer. It may not be the answer's, under any name.
    pub(crate) fn beside_answer(flag: &str, path: &Path) -> Result<Self, Failure> {
        let destination = Self::for_flag(flag, path, last_read().as_deref())?;
        let answer = unfinished().output.clone();
        if destination.is_standard_output() || answer.is_some_and(|answer| is_same(&answer, path)) {
            let cause =
                format!("the answer goes to {}; choose another with {flag}", path.display());
            return Err(Failure::bad_input(cause));
        }
        Ok(destination)
    }

    fn for_flag(flag: &str, path: &Path, input: Option<&Path>) -> Result<Self, Failure> {
        // Opening a FIFO would block, so only regular files are compared.
        let regular = |path: &Path| path.is_file().then(|| Handle::from_path(path).ok()).flatten();
        let handle = if is_dash(path) { None } else { regular(path) };
        let input = input
            .and_then(|input| if is_dash(input) { Handle::stdin().ok() } else { regular(input) });
        if handle.is_some() && handle == input {
            let path = path.display();
            return Err(Failure::bad_input(format!(
                "{path} is the input file; choose another with {flag}"
            )));
        }
        let is_descriptor = |path: &PathBuf| {
            path.starts_with("/dev/fd")
                || path.starts_with("/proc")
                || path == Path::new("/dev/stderr")
        };
        let links = follow_links(path);
        let kind = if is_dash(path) || links.iter().any(|link| link == Path::new("/dev/stdout")) {
            Kind::StandardOutput
        } else if links.iter().any(is_descriptor)
            || path.exists() && !path.is_file() && !path.is_dir()
        {
            Kind::Stream
        } else {
            Kind::File(links.last().cloned().unwrap_or_default())
        };
        Ok(Self { name: path.to_owned(), kind })
    }

    /// Whether the answer goes to standard output.
    pub fn is_standard_output(&self) -> bool {
        matches!(self.kind, Kind::StandardOutput)
    }

    /// Fails now if the file could not be written, so that no long search is wasted.
    pub fn check_writable(&self) -> Result<(), Failure> {
        let Kind::File(target) = &self.kind else { return Ok(()) };
        let probe = existing(target).and_then(|old| {
            let _no_interruption = unfinished();
            if old.is_some() { Ok(()) } else { draft_beside(target).map(drop) }
        });
        probe.map_err(|error| self.unwritable(&error))
    }

    /// Writes the answer.
    pub fn write(&self, text: &str) -> Result<(), Failure> {
        let written = match &self.kind {
            Kind::StandardOutput => return print(text),
            Kind::Stream => OpenOptions::new()
                .append(true)
                .open(&self.name)
                .and_then(|mut stream| stream.write_all(text.as_bytes())),
            Kind::File(target) => write_file(target, text.as_bytes()).map(|mut pending| {
                pending.output.take_if(|output| *output == self.name);
            }),
        };
        written.map_err(|error| self.unwritable(&error))
    }

    fn unwritable(&self, error: &io::Error) -> Failure {
        Failure::io(format!("cannot write {}", self.name.display()), error)
    }
}

/// `path`, and each link's target in turn. The last need not exist.
fn follow_links(path: &Path) -> Vec<PathBuf> {
    let target = |link: &PathBuf| Some(link.parent()?.join(fs::read_link(link).ok()?));
    std::iter::successors(Some(path.to_owned()), target).take(MAX_LINKS).collect()
}

/// Neither need exist.
fn is_same(one: &Path, other: &Path) -> bool {
    let place = |path: &Path| {
        let target = std::path::absolute(follow_links(path).last()?).ok()?;
        Some(target.parent()?.canonicalize().ok()?.join(target.file_name()?))
    };
    let are_files = one.is_file() && other.is_file();
    are_files && same_file::is_same_file(one, other).unwrap_or(false)
        || place(one).is_some_and(|one| Some(one) == place(other))
}

/// The file that is already at `target`, opened for writing and unchanged.
fn existing(target: &Path) -> io::Result<Option<File>> {
    match OpenOptions::new().write(true).open(target) {
        Err(error) if error.kind() == ErrorKind::NotFound => Ok(None),
        Ok(file) if file.metadata()?.permissions().readonly() => {
            Err(io::Error::new(ErrorKind::PermissionDenied, "the file is read-only"))
        }
        opened => opened.map(Some),
    }
}

/// It returns with signals still held off.
fn write_file(target: &Path, text: &[u8]) -> io::Result<MutexGuard<'static, Unfinished>> {
    let old = existing(target)?;
    let replaced = replace(target, &|mut draft| {
        if let Some(old) = &old
            && !can_stand_in(&draft.metadata()?, &old.metadata()?)
        {
            return Err(ErrorKind::Unsupported.into());
        }
        draft.write_all(text).and_then(|()| flush_to_disk(draft))
    });
    match (replaced, old) {
        (Err(_), Some(old)) => {
            let no_interruption = unfinished();
            overwrite(&old, text).map(|()| no_interruption)
        }
        (replaced, _) => replaced,
    }
}

/// Whether a rename would keep the old file's owner, and leave no other name with the old text.
#[cfg(unix)]
fn can_stand_in(draft: &Metadata, old: &Metadata) -> bool {
    use std::os::unix::fs::MetadataExt;
    (draft.uid(), draft.gid(), 1) == (old.uid(), old.gid(), old.nlink())
}

/// Elsewhere there is no telling.
#[cfg(not(unix))]
fn can_stand_in(_: &Metadata, _: &Metadata) -> bool {
    false
}

/// What goes beyond the old text is written first, so that a full disk leaves that text as it was.
fn overwrite(mut file: &File, text: &[u8]) -> io::Result<()> {
    let old_len = file.seek(SeekFrom::End(0))?;
    let (head, tail) = text.split_at(old_len.min(text.len() as u64) as usize);
    file.write_all(tail).inspect_err(|_| drop(file.set_len(old_len)))?;
    file.rewind()?;
    file.write_all(head)?;
    file.set_len(text.len() as u64)?;
    flush_to_disk(file)
}

fn flush_to_disk(file: &File) -> io::Result<()> {
    file.sync_data().or_else(|error| if means_loss(&error) { Err(error) } else { Ok(()) })
}

/// A file system that cannot flush says so in many ways, but there are few ways to lose data.
fn means_loss(error: &io::Error) -> bool {
    const EIO: i32 = 5;
    matches!(error.kind(), ErrorKind::StorageFull | ErrorKind::QuotaExceeded)
        || cfg!(unix) && error.raw_os_error() == Some(EIO)
}
