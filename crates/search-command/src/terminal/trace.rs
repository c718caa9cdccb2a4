//! `--trace`: the beginning of a search as a Graphviz file.

use crate::system::console::lock;
use crate::system::output::Destination;
use crate::{Event, Failure, Job};
use clap::Args;
use search_core::Cancel;
use std::path::PathBuf;
use std::sync::Mutex;

const DEFAULT_NODES: u32 = 1000;
/// The tree is held outside the memory limit, and Graphviz gives up long before.
const MAX_NODES: i64 = 100_000;

/// The flags for a trace, which every searching command takes.
#[derive(Args, Clone, Debug, Default)]
#[command(about = None, long_about = None)]
pub struct TraceFlags {
    /// Write the search's tree for Graphviz
    #[arg(long, value_name = "FILE")]
    pub(super) trace: Option<PathBuf>,

    /// The most nodes in that tree; by default 1000
    #[arg(long, value_name = "N", requires = "trace", value_parser = clap::value_parser!(u32).range(1..=MAX_NODES))]
    trace_nodes: Option<u32>,
}

impl TraceFlags {
    /// Hands `job` to `solve`. If the flags ask for its tree, that is written as soon as it is
    /// complete, so that a search which never ends leaves one too.
    pub fn around<T>(
        &self,
        job: Job,
        solve: impl FnOnce(&Job) -> Result<T, Failure>,
    ) -> Result<T, Failure> {
        let Some(path) = &self.trace else { return solve(&job) };
        if !job.method.has_tree() {
            return Err(Failure::bad_input(format!(
                "{} combines several searches, so it has no tree for --trace; use astar or idastar",
                job.method
            )));
        }
        let destination = Destination::beside_answer("--trace", path)?;
        destination.check_writable()?;
        let (unwritable, failure, others) = (Cancel::new(), Mutex::new(None), job.report);
        let report = |event: &Event| {
            let Event::Tree(tree) = event else { return others(event) };
            if let Err(error) = destination.write(&tree.to_dot()) {
                *lock(&failure) = Some(error);
                unwritable.trigger();
            }
        };
        let tree_nodes = Some(self.trace_nodes.unwrap_or(DEFAULT_NODES) as usize);
        let limits = job.limits.cancel_on(&unwritable);
        let result = solve(&Job { limits, report: &report, tree_nodes, ..job });
        lock(&failure).take().map_or(result, Err)
    }
}
