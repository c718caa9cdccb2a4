//! `serve`: the viewer, a page that steps through solutions and compares the algorithms.

mod assets;
mod catalog;
mod guard;
mod pages;
mod progress;
mod report;
mod routes;
mod search;
mod slots;
mod tree;

use clap::Args;
use search_command::Failure;
use search_command::internal::{Exit, LimitFlags, print};
use search_core::Limits;
use slots::MAX_SEARCHES;
use std::io::{self, ErrorKind};
use std::net::{Ipv4Addr, Ipv6Addr};
use std::time::Duration;
use tokio::net::TcpListener;

const DEFAULT_TIMEOUT: Duration = Duration::from_secs(300);

const EXAMPLES: &str = "\
Examples:
  puzzle-cli serve
  puzzle-cli serve --port 0 --timeout 30 --max-memory 2G";

/// Serve a page that steps through solutions and compares the algorithms
#[derive(Args)]
#[command(
    after_help = EXAMPLES,
    mut_arg("timeout", |flag| flag.help("The longest time limit that the page may ask for; by default 300")),
    mut_arg("progress", |flag| flag.hide(true))
)]
pub struct Arguments {
    /// The port on localhost; 0 picks a free one
    #[arg(long, value_name = "N", default_value_t = 8315, allow_negative_numbers = true)]
    port: u16,

    #[command(flatten)]
    limits: LimitFlags,
}

pub fn run(arguments: &Arguments) -> Result<(), Failure> {
    // Searches have their own threads, so one is enough for HTTP.
    let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build();
    runtime.map_err(|error| Failure::io("cannot start the server", &error))?.block_on(async {
        let (listener, port) =
            listen(arguments.port).await.map_err(|error| cannot_listen(arguments.port, &error))?;
        let router = routes::router(port, limits_of_each_search(&arguments.limits));
        // Not every machine has IPv6.
        if let Ok(second) = TcpListener::bind((Ipv6Addr::LOCALHOST, port)).await {
            tokio::spawn(axum::serve(second, router.clone()).into_future());
        }
        print(&format!("The viewer is at http://127.0.0.1:{port}/ (Ctrl-C ends it)\n"))?;
        let served = axum::serve(listener, router).await;
        served.map_err(|error| Failure::io("the server failed", &error))
    })
}

async fn listen(port: u16) -> io::Result<(TcpListener, u16)> {
    let listener = TcpListener::bind((Ipv4Addr::LOCALHOST, port)).await?;
    let port = listener.local_addr()?.port();
    Ok((listener, port))
}

fn cannot_listen(port: u16, error: &io::Error) -> Failure {
    let cause = match error.kind() {
        ErrorKind::AddrInUse => format!("port {port} is in use"),
        _ => format!("cannot listen on port {port}: {error}"),
    };
    Exit::Fault.because(format!("{cause}; choose another with --port, or --port 0 for any"))
}

/// The memory limit is for the process, so the searches that may run at once share it.
fn limits_of_each_search(flags: &LimitFlags) -> Limits {
    let limits = flags.limits();
    let memory = limits.max_memory().unwrap_or(usize::MAX);
    limits.memory(memory / MAX_SEARCHES).time(flags.timeout.unwrap_or(DEFAULT_TIMEOUT))
}
