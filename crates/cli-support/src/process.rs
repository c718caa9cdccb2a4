//! The process as a whole: its start, its standard streams, Ctrl-C and its end.

use crate::{Exit, Failure, progress};
use clap::CommandFactory;
pub use clap_complete::Shell;
use std::io::{self, BufWriter, Write};
use std::path::PathBuf;
use std::process::ExitCode;
use std::sync::{Mutex, MutexGuard, OnceLock, PoisonError};

static NAME: OnceLock<&str> = OnceLock::new();
static UNFINISHED: Mutex<Unfinished> = Mutex::new(Unfinished { output: None, drafts: Vec::new() });

/// What an early end must mention or remove.
pub(crate) struct Unfinished {
    /// The output file, until it is written.
    pub output: Option<PathBuf>,
    /// Temporary files that are being written.
    pub drafts: Vec<PathBuf>,
}

pub(crate) fn unfinished() -> MutexGuard<'static, Unfinished> {
    lock(&UNFINISHED)
}

/// Locks a mutex whose data stays valid even if another thread panicked.
pub fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Runs the program called `name`, and turns its result into a message and an exit code.
pub fn main(name: &'static str, run: impl FnOnce() -> Result<Exit, Failure>) -> ExitCode {
    NAME.get_or_init(|| name);
    // If this fails, Ctrl-C still ends the process, only without the message.
    let _ = ctrlc::set_handler(|| {
        // Held to the end, so that no draft is begun or published from here on.
        let unfinished = unfinished();
        for draft in &unfinished.drafts {
            let _ = std::fs::remove_file(draft);
        }
        complain("interrupted", unfinished.output.as_ref());
        std::process::exit(Exit::Interrupted as i32);
    });
    let exit = run().unwrap_or_else(|failure| {
        report(&failure);
        failure.exit
    });
    progress::erase_line();
    ExitCode::from(exit as u8)
}

/// Tells the user of a failure, and that the output file was left alone.
pub fn report(failure: &Failure) {
    let output = unfinished().output.take();
    if !failure.message.is_empty() {
        complain(&failure.message, output.as_ref());
    }
}

fn complain(message: &str, output: Option<&PathBuf>) {
    note(message);
    if let Some(output) = output {
        note(&format!("{} was left untouched", output.display()));
    }
}

/// Writes a line to standard error, after the program's name.
pub fn note(message: &str) {
    progress::erase_line();
    let _ = writeln!(io::stderr(), "{}: {message}", NAME.get().unwrap_or(&"note"));
}

/// Lets `write` write to standard output, and flushes it.
pub fn print_with(write: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> Result<(), Failure> {
    progress::erase_line();
    let mut out = BufWriter::new(io::stdout().lock());
    let written = write(&mut out).and_then(|()| out.flush());
    written.map_err(|error| Failure::io("cannot write to standard output", &error))
}

/// Writes `text` to standard output.
pub fn print(text: &str) -> Result<(), Failure> {
    print_with(|out| out.write_all(text.as_bytes()))
}

/// Prints the completion script of the command `C`.
pub fn print_completions<C: CommandFactory>(shell: Shell) -> Result<Exit, Failure> {
    let (mut command, mut script) = (C::command(), Vec::new());
    let name = command.get_name().to_owned();
    clap_complete::generate(shell, &mut command, name, &mut script);
    print_with(|out| out.write_all(&script)).map(|()| Exit::Answer)
}
