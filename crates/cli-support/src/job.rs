//! One request to solve one instance. The commands and the viewer both make these.

use crate::allocator::{give_back_freed_memory, max_idle_bytes};
use crate::{Answer, Failure, Method, Ties};
use search_core::duplicates::DuplicatePolicy;
use search_core::frontier::Buckets;
use search_core::heuristic::ByRef;
use search_core::{
    Algorithm, BestFirst, DepthFirst, Heuristic, Limits, Observer, OpenNode, PathOf, Search,
    SearchResult, SearchSpace, Stats,
};
use std::time::{Duration, Instant};

/// An instance of any puzzle.
pub trait Problem: Sync {
    /// Solves it as `job` says.
    fn solve(&self, job: &Job) -> Result<Answer, Failure>;

    /// The start, in the form of [`Step::cells`](crate::Step::cells).
    fn start_cells(&self) -> Vec<u8>;

    /// Draws such cells, with each line ended.
    fn draw(&self, cells: &[u8]) -> String;
}

/// News from a running job.
#[derive(Clone, Copy, Debug)]
pub enum Event<'a> {
    /// The search goes on.
    Searching {
        /// Its work so far.
        stats: &'a Stats,
        /// No solution is cheaper.
        lower_bound: u32,
        /// The cost of the best solution so far.
        best_cost: Option<u32>,
    },
    /// A table is being built.
    Building {
        /// Which table.
        what: &'a str,
        /// The states that were visited so far.
        states: u64,
    },
    /// Something that the user should read once.
    Notice(&'a str),
}

/// How to solve an instance, and within which limits.
#[derive(Clone)]
pub struct Job<'a> {
    /// The algorithm.
    pub method: Method,
    /// The heuristic's name, or `None` for the best that fits.
    pub heuristic: Option<&'a str>,
    /// Which node A* takes among equal f.
    pub ties: Ties,
    /// The limits for the whole job, set-up and tables included.
    pub limits: Limits,
    /// The threads that it may use.
    pub threads: usize,
    /// Receives its events.
    pub report: &'a (dyn Fn(&Event) + Sync),
    began: Instant,
}

impl<'a> Job<'a> {
    /// A job on one thread with the default heuristic. Its clock starts now.
    pub fn new(method: Method, limits: Limits, report: &'a (dyn Fn(&Event) + Sync)) -> Self {
        Self {
            method,
            heuristic: None,
            ties: Ties::Newest,
            limits,
            threads: 1,
            report,
            began: Instant::now(),
        }
    }

    /// Solves `problem`, and leaves the memory free for the next job.
    pub fn solve(&self, problem: &dyn Problem) -> Result<Answer, Failure> {
        let answer = problem.solve(self)?;
        if answer.stats.peak_bytes > max_idle_bytes(self.limits.max_memory()) {
            give_back_freed_memory();
        }
        Ok(answer)
    }

    /// The time since the job was made.
    pub fn elapsed(&self) -> Duration {
        self.began.elapsed()
    }

    /// What is left of the limits after `nodes` expansions, while tables hold `bytes`.
    pub fn limits_left(&self, nodes: u64, bytes: usize) -> Limits {
        self.limits.after(nodes, self.elapsed(), bytes)
    }

    /// The limits for building a table, which counts as time and memory but not as nodes.
    pub fn limits_for_table(&self, bytes_held: usize) -> Limits {
        self.limits_left(0, bytes_held).nodes(u64::MAX)
    }

    /// Whether the search may be cut short by time or nodes, so that a solution on the way is
    /// worth some work.
    pub fn may_stop_early(&self) -> bool {
        self.limits.max_time().is_some() || self.limits.max_nodes().is_some()
    }

    /// Runs `search` within `limits`, and reports its progress.
    pub fn run<S: SearchSpace<Cost = u32>>(
        &self,
        search: &mut dyn Search<S>,
        limits: &Limits,
    ) -> SearchResult<S> {
        search.run_observed(limits, &mut self.observer(limits, None))
    }

    /// What reports the progress of a search within `limits`, and shows each open list to `show`.
    pub fn observer<'s, S: SearchSpace<Cost = u32>>(
        &'s self,
        limits: &Limits,
        show: Option<&'s dyn Fn(&[OpenNode<S::State, u32>])>,
    ) -> impl Observer<S> + use<'s, S> {
        let half_of_limit = limits.max_memory().map_or(usize::MAX, |bytes| bytes / 2);
        Reporter { report: self.report, best_cost: None, half_of_limit, settled_bytes: 0, show }
    }

    /// One of the library's algorithms, with the job's rule for ties.
    pub fn start<'s, S: SearchSpace>(
        &self,
        algorithm: Algorithm,
        space: &'s S,
        start: S::State,
        heuristic: &'s impl Heuristic<S>,
    ) -> Box<dyn Search<S> + 's> {
        if self.ties == Ties::Oldest && algorithm == Algorithm::AStar {
            let astar = BestFirst::astar(space, ByRef(heuristic));
            return Box::new(astar.frontier(Buckets::oldest_first()).starts(vec![start]));
        }
        algorithm.start(space, [start], heuristic)
    }

    /// IDA* on as many threads as the job may use.
    pub fn parallel_idastar<'s, S, H>(
        &self,
        space: &'s S,
        start: S::State,
        heuristic: &'s H,
        duplicates: impl DuplicatePolicy<S> + Clone + Sync + 's,
    ) -> Box<dyn Search<S> + 's>
    where
        S: SearchSpace<State: Send + Sync, Action: Send> + Sync,
        H: Heuristic<S, Memo: Send> + Sync,
    {
        let idastar = DepthFirst::idastar(space, ByRef(heuristic)).duplicates(duplicates);
        if self.threads > 1 && has_thread_pool(self.threads) {
            Box::new(idastar.starts_in_parallel([start]))
        } else {
            Box::new(idastar.starts(vec![start]))
        }
    }
}

/// Starts rayon's threads on first use. The system may refuse them, as under a tight `ulimit`.
fn has_thread_pool(threads: usize) -> bool {
    static HAS_POOL: std::sync::OnceLock<bool> = std::sync::OnceLock::new();
    *HAS_POOL
        .get_or_init(|| rayon::ThreadPoolBuilder::new().num_threads(threads).build_global().is_ok())
}

struct Reporter<'a, State> {
    report: &'a (dyn Fn(&Event) + Sync),
    best_cost: Option<u32>,
    half_of_limit: usize,
    /// What the search held when freed memory was last given back.
    settled_bytes: usize,
    show: Option<&'a dyn Fn(&[OpenNode<State, u32>])>,
}

impl<S: SearchSpace<Cost = u32>> Observer<S> for Reporter<'_, S::State> {
    fn watches_open_list(&self) -> bool {
        self.show.is_some()
    }

    fn open_list(&mut self, open: &[OpenNode<S::State, u32>]) {
        self.show.inspect(|show| show(open));
    }

    fn solution(&mut self, path: &PathOf<S>, _: u32) {
        self.best_cost = Some(path.cost);
    }

    fn progress(&mut self, stats: &Stats, lower_bound: u32) {
        // Near the limit, whatever was freed along the way must not stay with the process.
        let is_near = stats.bytes.max(self.settled_bytes) > self.half_of_limit;
        if is_near
            && stats.bytes.abs_diff(self.settled_bytes) > (self.half_of_limit / 8).max(4 << 20)
        {
            give_back_freed_memory();
            self.settled_bytes = stats.bytes;
        }
        (self.report)(&Event::Searching { stats, lower_bound, best_cost: self.best_cost });
    }
}
