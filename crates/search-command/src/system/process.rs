//! The process as a whole: its start, the signals that end it, and its exit code.

use super::console::{PROGRAM_NAME, note, show_status};
use super::drafts::unfinished;
use crate::Failure;
use std::path::PathBuf;
use std::process::ExitCode;
use std::time::Duration;

/// How long the last words may wait for a full pipe.
const LAST_WORDS: Duration = Duration::from_millis(200);

/// Runs the program called `name`, and turns its result into a message and an exit code.
///
/// The name also stands for its folder in the cache. A signal that ends it leaves no half-written
/// file. [`Flags`](crate::Flags) has an example.
pub fn program(name: &'static str, run: impl FnOnce() -> Result<(), Failure>) -> ExitCode {
    PROGRAM_NAME.get_or_init(|| name);
    search_core::memory::use_huge_pages();
    // If this fails, a signal still ends the process, and a later run removes its drafts.
    let _ = watch_for_signals();
    let result = run().inspect_err(report);
    show_status("");
    ExitCode::from(result.err().map_or(0, |failure| failure.exit as u8))
}

/// Tells the user of a failure, and that the output file was left alone.
pub fn report(failure: &Failure) {
    let output = unfinished().output.take();
    if !failure.message.is_empty() {
        complain(&failure.message, output);
    }
}

fn complain(message: &str, output: Option<PathBuf>) {
    note(message);
    if let Some(output) = output {
        note(&format!("{} was left untouched", output.display()));
    }
}

fn tidy_up_and(die: impl FnOnce()) {
    // Held to the end, so that no draft is begun or published from here on.
    let mut unfinished = unfinished();
    for draft in &unfinished.drafts {
        let _ = std::fs::remove_file(draft);
    }
    let (output, (done, wait)) = (unfinished.output.take(), std::sync::mpsc::channel::<()>());
    let _ = std::thread::Builder::new().spawn(move || {
        complain("interrupted", output);
        drop(done);
    });
    let _ = wait.recv_timeout(LAST_WORDS);
    die();
}

/// The process dies of the signal itself, since only that stops a shell's loop.
#[cfg(unix)]
fn watch_for_signals() -> std::io::Result<()> {
    #[allow(unsafe_code)]
    // SAFETY: zeroes are a valid `sigaction`, and without a new action the call only fills it in.
    let is_default = |&signal: &i32| unsafe {
        let mut action: libc::sigaction = std::mem::zeroed();
        libc::sigaction(signal, std::ptr::null(), &raw mut action) == 0
            && action.sa_sigaction == libc::SIG_DFL
    };
    let mut signals = signal_hook::iterator::Signals::new([0; 0])?;
    let handle = signals.handle();
    std::thread::Builder::new().spawn(move || {
        if let Some(signal) = signals.forever().next() {
            tidy_up_and(|| {
                // Process 1 of a container cannot die of a signal from itself.
                if std::process::id() != 1 {
                    let _ = signal_hook::low_level::emulate_default_handler(signal);
                }
                signal_hook::low_level::exit(128 + signal)
            });
        }
    })?;
    let mut fatal = [libc::SIGINT, libc::SIGTERM, libc::SIGHUP].into_iter().filter(is_default);
    fatal.try_for_each(|signal| handle.add_signal(signal))
}

#[cfg(not(unix))]
fn watch_for_signals() -> Result<(), ctrlc::Error> {
    ctrlc::set_handler(|| tidy_up_and(|| std::process::exit(130)))
}
