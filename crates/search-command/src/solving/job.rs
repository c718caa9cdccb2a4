//! One request to solve one instance.

use crate::{Amount, Method};
use search_core::trace::Tree;
use search_core::{Limits, OpenNode, Stats};
use std::time::{Duration, Instant};

/// News from a running [`Job`].
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub enum Event<'a> {
    /// The search goes on.
    #[non_exhaustive]
    Searching {
        /// The job's work so far.
        stats: &'a Stats,
        /// No solution is cheaper.
        lower_bound: &'a Amount,
        /// The cost of the best solution so far.
        best_cost: Option<&'a Amount>,
        /// About how long the depth-first pass at hand will go on if it finds nothing.
        rest_of_pass: Option<Duration>,
    },
    /// A table is being built.
    #[non_exhaustive]
    Building {
        /// Which table.
        what: &'a str,
        /// How much of the total is done.
        done: u64,
        /// The most that there can be to do.
        total: u64,
    },
    /// Another job is building tables, and this one waits for its turn.
    Waiting,
    /// Tables do not fit the memory limit. The job goes on without them if it can.
    #[non_exhaustive]
    NoRoom {
        /// Their size; building them takes more.
        bytes: usize,
    },
    /// The tree that was [asked for](Job::tree_nodes), as soon as it is complete.
    Tree(&'a Tree),
    /// The open list before a removal, with each state drawn.
    OpenList(&'a [OpenNode<String, f64>]),
    /// Something that the user should read once.
    Notice(&'a str),
    /// Something that went wrong and does not end the job.
    Warning(&'a str),
}

/// How to solve an [`Instance`](crate::Instance), and within which limits.
#[derive(Clone)]
pub struct Job<'a> {
    /// The algorithm.
    pub method: Method,
    /// The heuristic's name, or `None` for the puzzle's choice.
    pub heuristic: Option<&'a str>,
    /// Whether A* takes the oldest node among equal f.
    pub takes_oldest: bool,
    /// The limits for the whole job, set-up and tables included.
    pub limits: Limits,
    /// A time limit of their own for building, loading and awaiting tables. That time then counts
    /// neither against [`limits`](Self::limits) nor in the answer's statistics.
    pub time_for_tables: Option<Duration>,
    /// The threads that it may use.
    pub threads: usize,
    /// Whether BFS, Dijkstra and A* keep to one of them, so that their paths and counts repeat.
    pub repeats_exactly: bool,
    /// The folder for its tables, within the user's cache folder. Without one, none is stored.
    pub cache_name: Option<&'a str>,
    /// Receives its events.
    pub report: &'a (dyn Fn(&Event) + Sync),
    /// Whether those include [`Event::OpenList`].
    pub reports_open_list: bool,
    /// Asks for an [`Event::Tree`] with at most so many nodes. It is empty unless the method
    /// [has a tree](Method::has_tree).
    pub tree_nodes: Option<usize>,
    /// The most [frames](Tree::frames) of that tree, and the most of the open list in each.
    pub tree_frames: Option<(usize, usize)>,
    /// Searches only part K, counted from 0, of N disjoint parts of the instance, with IDA*. The answer
    /// then speaks of that part, and claims neither the optimum nor that there is no solution.
    pub shard: Option<(usize, usize)>,
    pub(crate) began: Instant,
    pub(crate) batch: Option<InBatch>,
}

/// What a job knows of the batch that it is a line of.
#[derive(Clone, Copy)]
pub(crate) struct InBatch {
    /// All of them may build a table, since the other lines wait for it.
    pub threads: usize,
    /// The job's memory is one of so many shares.
    pub shares: usize,
}

impl Job<'_> {
    /// A silent job on one thread, with the puzzle's choice of heuristic. Its clock starts now.
    pub fn new(method: Method, limits: Limits) -> Self {
        Self {
            method,
            heuristic: None,
            takes_oldest: false,
            limits,
            time_for_tables: None,
            threads: 1,
            repeats_exactly: false,
            cache_name: None,
            report: &|_| {},
            reports_open_list: false,
            tree_nodes: None,
            tree_frames: None,
            shard: None,
            began: Instant::now(),
            batch: None,
        }
    }

    /// Whether it is a line of a batch, so that others may gain from what it sets up.
    pub fn is_in_batch(&self) -> bool {
        self.batch.is_some()
    }

    /// Whether so many bytes are few enough to stay with the process after the job.
    pub(super) fn may_keep(&self, bytes: usize) -> bool {
        self.limits.max_memory().is_none_or(|limit| bytes <= limit / 16)
    }
}
