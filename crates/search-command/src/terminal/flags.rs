//! The flags that the commands share.

use super::trace::TraceFlags;
use crate::Method;
use crate::system::console::note;
use crate::system::memory::{default_memory_limit, parse_bytes, safe_memory_limit};
use clap::builder::{PossibleValue, TypedValueParser};
use clap::{Args, ValueEnum};
use search_core::{Algorithm, Limits};
use std::ffi::OsStr;
use std::num::NonZeroUsize;
use std::path::PathBuf;
use std::str::FromStr;
use std::time::Duration;

const MAX_THREADS: i64 = 1024;

/// The limits, which every searching command takes.
#[derive(Args, Clone, Debug, Default)]
#[command(next_help_heading = "Limits", about = None, long_about = None)]
pub struct LimitFlags {
    /// Expand at most N nodes for each instance
    #[arg(long, value_name = "N", allow_negative_numbers = true)]
    max_nodes: Option<u64>,

    /// Work for at most this long on each instance
    #[arg(long, value_name = "SECONDS", value_parser = parse_seconds, allow_negative_numbers = true)]
    pub timeout: Option<Duration>,

    /// Use at most this much memory, such as 512M or 2G; by default half of what is available
    #[arg(long, value_name = "SIZE", value_parser = parse_bytes)]
    max_memory: Option<usize>,

    /// Look only for solutions that cost at most C
    #[arg(long, value_name = "C", value_parser = parse_cost, allow_negative_numbers = true)]
    max_cost: Option<CostLimit>,

    /// Show progress on standard error
    #[arg(long)]
    pub(super) progress: bool,
}

impl LimitFlags {
    /// The limits for one instance that has the process to itself.
    pub fn limits(&self) -> Limits {
        let memory = self.max_memory.map_or_else(default_memory_limit, safe_memory_limit);
        let limits = self.max_nodes.into_iter().fold(Limits::none().memory(memory), Limits::nodes);
        let limits = self.timeout.into_iter().fold(limits, Limits::time);
        match self.max_cost {
            Some(CostLimit::Whole(cost)) => limits.cost(cost),
            Some(CostLimit::Real(cost)) => limits.cost(cost),
            None => limits,
        }
    }
}

/// A large whole number would be rounded as a float.
#[derive(Clone, Copy, Debug)]
enum CostLimit {
    Whole(u64),
    Real(f64),
}

/// Which node A* takes among those of equal f.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, ValueEnum)]
pub(super) enum Ties {
    /// The first to be created, which is far slower on big boards
    Oldest,
    /// The lowest h, and then the last to be created
    #[default]
    Newest,
}

/// The flags of [`main`](crate::main), for a command that has more of its own.
///
/// ```no_run
/// use clap::Parser;
/// use search_command::{Failure, Flags, Instance};
///
/// #[derive(Parser)]
/// struct Arguments {
///     maze: Option<String>,
///     #[arg(long)]
///     wraps: bool,
///     #[command(flatten)]
///     flags: Flags,
/// }
/// # fn read_maze(text: &str, wraps: bool) -> Result<Instance, Failure> { Err(Failure::bad_input("")) }
///
/// fn main() -> std::process::ExitCode {
///     let Arguments { maze, wraps, flags } = Arguments::parse();
///     let read = |text: &str| read_maze(text, wraps);
///     search_command::program("maze", || flags.run(|| read(&maze.unwrap_or_default()), read))
/// }
/// ```
#[derive(Args, Clone, Debug, Default)]
#[command(about = None, long_about = None)]
#[allow(clippy::struct_excessive_bools)]
pub struct Flags {
    /// The algorithm; auto is the fastest way to a cheapest solution
    #[arg(long, value_name = "NAME", value_parser = MethodParser)]
    algorithm: Option<Method>,

    /// The heuristic; by default the best that fits
    #[arg(long, value_name = "NAME")]
    pub(super) heuristic: Option<String>,

    /// The heuristic's weight for weighted-astar, which it implies; by default 2
    #[arg(long, value_name = "W", value_parser = parse_weight, allow_negative_numbers = true)]
    heuristic_weight: Option<f64>,

    /// The nodes that beam keeps of each depth; by default 1000
    #[arg(long, value_name = "N")]
    beam_width: Option<NonZeroUsize>,

    /// Which node astar takes among equal f
    #[arg(long, value_name = "RULE", value_enum, default_value_t, ignore_case = true)]
    pub(super) ties: Ties,

    /// Print the result as one line of JSON, and write no file
    #[arg(long)]
    pub(super) json: bool,

    /// Solve one instance a line, and print a line of JSON for each; - is standard input
    #[arg(long, value_name = "FILE", conflicts_with_all = ["show", "trace"])]
    pub(super) batch: Option<PathBuf>,

    /// Draw the board after every move
    #[arg(long, conflicts_with = "compare")]
    pub(super) show: bool,

    /// Run every algorithm, each within the limits (10 s by default), and print a table; with --batch, of sums
    #[arg(long, conflicts_with_all = ["algorithm", "trace"])]
    pub(super) compare: bool,

    /// Search only the K-th of N disjoint parts of the instance, within --max-cost
    #[arg(long, value_name = "K/N", value_parser = parse_shard, requires = "max_cost", conflicts_with_all = ["compare", "trace"])]
    pub(super) shard: Option<(usize, usize)>,

    /// Use at most N threads; by default one for each core, but only one for bfs, dijkstra and astar
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=MAX_THREADS))]
    pub(super) threads: Option<u16>,

    #[command(flatten)]
    pub(super) tracing: TraceFlags,

    #[command(flatten)]
    pub(super) limits: LimitFlags,
}

impl Flags {
    /// The method that the flags ask for, with its parameters, or else `default`.
    pub(super) fn method(&self, default: Method) -> Method {
        const WEIGHTED: Method = Method::Library(Algorithm::WeightedAStar(2.0));
        let has_weight = self.heuristic_weight.is_some();
        let method = self.with_parameters(match self.algorithm {
            None | Some(Method::Library(Algorithm::AStar)) if has_weight => WEIGHTED,
            None if self.shard.is_some() => Method::Auto,
            None if self.tracing.trace.is_some() && !default.has_tree() => {
                Method::Library(Algorithm::AStar)
            }
            named => named.unwrap_or(default),
        });
        if has_weight && !matches!(method, Method::Library(Algorithm::WeightedAStar(_))) {
            note(&format!("{method} has no weight, so --heuristic-weight is ignored"));
        }
        if self.beam_width.is_some() && !matches!(method, Method::Library(Algorithm::Beam(_))) {
            note(&format!("{method} has no width, so --beam-width is ignored"));
        }
        if self.ties == Ties::Oldest && method != Method::Library(Algorithm::AStar) {
            note(&format!("--ties is for astar, so {method} ignores it"));
        }
        method
    }

    pub(super) fn with_parameters(&self, method: Method) -> Method {
        match (method, self.heuristic_weight, self.beam_width) {
            (Method::Library(Algorithm::WeightedAStar(_)), Some(weight), _) => {
                Method::Library(Algorithm::WeightedAStar(weight))
            }
            (Method::Library(Algorithm::Beam(_)), _, Some(width)) => {
                Method::Library(Algorithm::Beam(width.get()))
            }
            _ => method,
        }
    }

    pub(super) fn thread_count(&self) -> usize {
        let cores = || std::thread::available_parallelism().map_or(1, NonZeroUsize::get);
        self.threads.map_or_else(cores, usize::from)
    }
}

fn parse_seconds(text: &str) -> Result<Duration, String> {
    let seconds = text.parse().ok().and_then(|seconds| Duration::try_from_secs_f64(seconds).ok());
    seconds.ok_or_else(|| "expected a number of seconds, 0 or more".to_owned())
}

fn parse_weight(text: &str) -> Result<f64, String> {
    let weight = text.parse().ok().filter(|weight| (0.0..f64::INFINITY).contains(weight));
    weight.ok_or_else(|| "expected a finite number, 0 or more".to_owned())
}

fn parse_cost(text: &str) -> Result<CostLimit, String> {
    text.parse().map(CostLimit::Whole).or_else(|_| parse_weight(text).map(CostLimit::Real))
}

fn parse_shard(text: &str) -> Result<(usize, usize), String> {
    let numbers = text.split_once('/').and_then(|(k, n)| k.parse().ok().zip(n.parse().ok()));
    let valid = numbers.filter(|(part, parts): &(usize, usize)| (1..=*parts).contains(part));
    let shard = valid.map(|(part, parts)| (part - 1, parts));
    shard.ok_or_else(|| "expected K/N with K from 1 to N, such as 2/8".to_owned())
}

/// Reads any spelling, and lists the plain names for `--help` and completions.
#[derive(Clone)]
struct MethodParser;

impl TypedValueParser for MethodParser {
    type Value = Method;

    fn parse_ref(
        &self,
        command: &clap::Command,
        argument: Option<&clap::Arg>,
        value: &OsStr,
    ) -> Result<Method, clap::Error> {
        Method::from_str.parse_ref(command, argument, value)
    }

    fn possible_values(&self) -> Option<Box<dyn Iterator<Item = PossibleValue> + '_>> {
        Some(Box::new(Method::all().map(|method| PossibleValue::new(method.name()))))
    }
}
