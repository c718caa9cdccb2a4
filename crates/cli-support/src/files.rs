//! Reading input files, and writing output files whole or not at all.

use crate::Failure;
use crate::process::{print, unfinished};
use puzzle_text::ParseError;
use same_file::Handle;
use std::fs::{self, File, OpenOptions};
use std::io::{self, BufRead, BufReader, BufWriter, Write};
use std::path::{Path, PathBuf};
use tempfile::NamedTempFile;

const MAX_LINKS: usize = 40;

fn is_dash(path: &Path) -> bool {
    path == Path::new("-")
}

/// What to call an input in a message.
pub fn display_name(path: &Path) -> String {
    if is_dash(path) { "standard input".to_owned() } else { path.display().to_string() }
}

fn unreadable(path: &Path, error: &io::Error) -> Failure {
    Failure::io(format!("cannot read {}", display_name(path)), error)
}

/// Opens a file, or for `-` standard input.
pub fn open(path: &Path) -> Result<Box<dyn BufRead + Send>, Failure> {
    if is_dash(path) {
        return Ok(Box::new(BufReader::new(io::stdin())));
    }
    Ok(Box::new(BufReader::new(File::open(path).map_err(|error| unreadable(path, &error))?)))
}

/// Decodes a whole file and parses it. A failure names the file.
pub fn read<T>(
    path: &Path,
    parse: impl FnOnce(&str) -> Result<T, ParseError>,
) -> Result<T, Failure> {
    let text = puzzle_text::read_text(open(path)?).map_err(|error| unreadable(path, &error))?;
    parse(&text).map_err(|error| Failure::bad_input(format!("{}: {error}", display_name(path))))
}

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
        // Opening a FIFO would block, so only regular files are compared.
        let regular = |path: &Path| path.is_file().then(|| Handle::from_path(path).ok()).flatten();
        let handle = if is_dash(path) { None } else { regular(path) };
        let input = input
            .and_then(|input| if is_dash(input) { Handle::stdin().ok() } else { regular(input) });
        if handle.is_some() && handle == input {
            let path = path.display();
            return Err(Failure::bad_input(format!(
                "{path} is the input file; choose another with -o"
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
            unfinished().output = Some(path.to_owned());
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
        let existing = match OpenOptions::new().write(true).open(target) {
            Err(error) if error.kind() != io::ErrorKind::NotFound => Err(error),
            _ => Ok(()),
        };
        let probe = existing.and_then(|()| {
            let _no_interruption = unfinished();
            draft_beside(target).map(drop)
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
            Kind::File(target) => replace(target, true, |out| out.write_all(text.as_bytes())),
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

/// An empty file in the folder of `target`, with the permissions that a new file would get.
fn draft_beside(target: &Path) -> io::Result<NamedTempFile> {
    let folder = target.parent().filter(|folder| !folder.as_os_str().is_empty());
    let create = |path: &Path| OpenOptions::new().write(true).create_new(true).open(path);
    tempfile::Builder::new().prefix(".draft-").make_in(folder.unwrap_or(Path::new(".")), create)
}

/// Writes a draft beside `target` and renames it, so that nobody ever sees half a file. The user's
/// output is also flushed to the disk; a cache has checksums instead.
pub(crate) fn replace(
    target: &Path,
    is_output: bool,
    write: impl FnOnce(&mut dyn Write) -> io::Result<()>,
) -> io::Result<()> {
    let mut pending = unfinished();
    let draft = draft_beside(target)?;
    pending.drafts.push(draft.path().to_owned());
    drop(pending);

    let mut out = BufWriter::with_capacity(1 << 18, draft.as_file());
    let mut written = write(&mut out).and_then(|()| out.flush());
    drop(out);
    if is_output {
        written = written.and_then(|()| draft.as_file().sync_data());
    }
    if let Ok(old) = fs::metadata(target) {
        // Not every file system has permissions.
        let _ = draft.as_file().set_permissions(old.permissions());
    }

    let mut pending = unfinished();
    pending.drafts.retain(|path| path != draft.path());
    written?;
    draft.persist(target)?;
    if is_output {
        pending.output = None;
    }
    Ok(())
}
