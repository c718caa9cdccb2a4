//! Bounds on one run of a search.

use super::Total;
use crate::cost::{Arithmetic, Quantity};
use crate::{Cost, Error, Path};
use std::num::NonZeroUsize;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, LazyLock};
use std::time::Duration;

/// Bounds on one [run](crate::Search::run) of a search. The default has none.
///
/// ```
/// use search_core::{BestFirst, Limits, Search, Status, StopReason, from_fn};
/// use std::time::Duration;
///
/// let endless = from_fn(|&n: &u64| [(n + 1, 1u64)], |_| false);
/// let limits = Limits::none().nodes(1000).time(Duration::from_secs(60)).memory(1 << 30);
/// let outcome = BestFirst::dijkstra(&endless).start(0).run(&limits)?;
/// assert_eq!(outcome.status, Status::Stopped(StopReason::Nodes));
/// assert_eq!(outcome.lower_bound, 1000);
/// # Ok::<(), search_core::Error>(())
/// ```
#[derive(Clone, Debug, Default)]
#[must_use]
pub struct Limits {
    pub(crate) nodes: Option<u64>,
    pub(crate) time: Option<Duration>,
    pub(crate) memory: Option<usize>,
    cost: Option<CostLimit>,
    pub(crate) cancels: Vec<Cancel>,
    threads: Option<usize>,
    /// Whether nobody will read the time taken. Two looks at the clock show in a tiny search.
    pub(crate) is_untimed: bool,
}

/// A number that is not yet tied to a space's type of cost.
#[derive(Clone, Copy, Debug)]
enum CostLimit {
    Whole(u64),
    Real(f64),
    Invalid,
}

impl Limits {
    /// No limits.
    pub fn none() -> Self {
        Self::default()
    }

    /// Expands at most this many nodes in the run.
    pub fn nodes(mut self, expansions: u64) -> Self {
        self.nodes = Some(expansions);
        self
    }

    /// Runs for about this long. The clock is read between expansions: after every one while they
    /// take a millisecond or more, and otherwise after at most 32. So a space that suddenly turns
    /// slow runs over by at most 32 expansions. It is also read within an expansion that has
    /// hundreds of successors; to go on from there, a search may ask for that node's successors again.
    ///
    /// Under 20 ms, a best-first search grows its memory in small steps, so that it keeps to a frame.
    pub fn time(mut self, duration: Duration) -> Self {
        self.time = Some(duration);
        self
    }

    /// Holds at most this many bytes, also while a table grows. What states own on the heap is
    /// [estimated](crate::SearchSpace::heap_bytes). The returned path, and the first 256 successors
    /// of the node at hand, are not counted.
    pub fn memory(mut self, bytes: usize) -> Self {
        self.memory = Some(bytes);
        self
    }

    /// Looks only for solutions that cost at most this, from this run on. If there is none, a
    /// search for the cheapest ends with [`StopReason::Cost`](crate::StopReason::Cost) and a lower
    /// bound above the limit. Other searches may miss such a solution, and then end as incomplete.
    ///
    /// Give it in the space's own unit; any primitive number will do for any other.
    ///
    /// ```
    /// use search_core::{BestFirst, Limits, Search, Status, StopReason, from_fn};
    ///
    /// let line = from_fn(|&n: &u32| [(n + 1, 3u32)], |&n| n == 1000);
    /// let outcome = BestFirst::dijkstra(&line).start(0).run(&Limits::none().cost(10))?;
    /// assert_eq!((outcome.status, outcome.lower_bound), (Status::Stopped(StopReason::Cost), 12));
    /// # Ok::<(), search_core::Error>(())
    /// ```
    #[doc(alias = "max_cost", alias = "cutoff", alias = "upper_bound")]
    pub fn cost<Q: Quantity>(mut self, most: Q) -> Self {
        let number = most.to_number();
        self.cost = Some(match (number.is_valid(), Q::Number::IS_EXACT) {
            (false, _) => CostLimit::Invalid,
            (true, true) => CostLimit::Whole(number.to_code()),
            (true, false) => CostLimit::Real(number.to_f64()),
        });
        self
    }

    /// Stops within 256 expansions once `cancel` is triggered. Several may be added.
    pub fn cancel_on(mut self, cancel: &Cancel) -> Self {
        self.cancels.push(cancel.clone());
        self
    }

    /// Lets a parallel search or a table's build use so many threads. Without this, or with 0, it uses
    /// one for each core. The threads are its own, and end with the run.
    pub fn threads(mut self, count: usize) -> Self {
        self.threads = Some(count).filter(|&count| count > 0);
        self
    }

    /// What is left after `nodes` expansions and `time`, with `bytes` held elsewhere: the limits
    /// for the next stage of a larger job.
    pub fn after(&self, nodes: u64, time: Duration, bytes: usize) -> Self {
        Self {
            nodes: self.nodes.map(|limit| limit.saturating_sub(nodes)),
            time: self.time.map(|limit| limit.saturating_sub(time)),
            memory: self.memory.map(|limit| limit.saturating_sub(bytes)),
            cost: self.cost,
            cancels: self.cancels.clone(),
            threads: self.threads,
            is_untimed: self.is_untimed,
        }
    }

    /// The limit on expansions.
    pub fn max_nodes(&self) -> Option<u64> {
        self.nodes
    }

    /// The limit on time.
    pub fn max_time(&self) -> Option<Duration> {
        self.time
    }

    /// The limit on bytes.
    pub fn max_memory(&self) -> Option<usize> {
        self.memory
    }

    /// Whether a solution of this cost is within the limit on cost.
    pub fn allows_cost<C: Cost>(&self, cost: C) -> bool {
        Total::of(cost).is_ok_and(|cost| self.max_cost::<C>().is_ok_and(|most| cost <= most))
    }

    /// Whether this solution is within the limit on cost, if its [rounding](crate::cost#floats) is
    /// allowed for.
    pub fn allows_path<State, Action, C: Cost>(&self, path: &Path<State, Action, C>) -> bool {
        self.max_cost().is_ok_and(|most| !path.total().exceeds(most))
    }

    /// Whether one of the cancels is triggered.
    pub fn is_cancelled(&self) -> bool {
        self.cancels.iter().any(Cancel::is_triggered)
    }

    /// The stricter of each limit, for costs of the type `C`.
    pub(crate) fn and<C: Cost>(&self, other: &Self) -> Self {
        fn least<T: Ord>(a: Option<T>, b: Option<T>) -> Option<T> {
            a.into_iter().chain(b).min()
        }
        Self {
            nodes: least(self.nodes, other.nodes),
            time: least(self.time, other.time),
            memory: least(self.memory, other.memory),
            cost: if self.max_cost::<C>().ok() < other.max_cost().ok() {
                self.cost
            } else {
                other.cost
            },
            cancels: [&self.cancels[..], &other.cancels].concat(),
            threads: least(self.threads, other.threads),
            is_untimed: self.is_untimed && other.is_untimed,
        }
    }

    /// Like [`cost`](Self::cost), for a sum.
    pub(crate) fn total<C: Cost>(mut self, most: Total<C>) -> Self {
        let limit = if C::IS_EXACT {
            CostLimit::Whole(most.code)
        } else {
            CostLimit::Real(most.to_cost().to_f64())
        };
        self.cost = (most != Total::UNBOUNDED).then_some(limit);
        self
    }

    /// The threads for a search or a build that itself asks for `wanted`, or for no number.
    pub(crate) fn thread_count(&self, wanted: Option<usize>) -> usize {
        static CORES: LazyLock<usize> =
            LazyLock::new(|| std::thread::available_parallelism().map_or(1, NonZeroUsize::get));
        if cfg!(all(target_family = "wasm", target_os = "unknown")) {
            return 1;
        }
        wanted.into_iter().chain(self.threads).min().unwrap_or_else(|| *CORES).max(1)
    }

    /// The most that a solution may cost.
    pub(crate) fn max_cost<C: Cost>(&self) -> Result<Total<C>, Error> {
        let code = match self.cost {
            None => return Ok(Total::UNBOUNDED),
            Some(CostLimit::Whole(number)) => C::whole_code(number),
            Some(CostLimit::Real(number)) if C::IS_EXACT => number as u64,
            Some(CostLimit::Real(number)) => number.to_code(),
            Some(CostLimit::Invalid) => return Err(Error::InvalidCostLimit),
        };
        // 0.1 as an `f32` is more than 0.1 as an `f64`, and yet within that limit.
        Ok(Total::from_code(if C::IS_EXACT { code } else { C::from_code(code).to_code() }))
    }
}

/// Stops searches from another thread. Clones share one switch.
///
/// ```
/// use search_core::{BestFirst, Cancel, Limits, Search, Status, StopReason, from_fn};
///
/// let cancel = Cancel::new();
/// let limits = Limits::none().cancel_on(&cancel);
/// std::thread::spawn(move || cancel.trigger());
/// let endless = from_fn(|&n: &u64| [(n + 1, 1u64)], |_| false);
/// let outcome = BestFirst::bfs(&endless).start(0).run(&limits)?;
/// assert_eq!(outcome.status, Status::Stopped(StopReason::Cancelled));
/// # Ok::<(), search_core::Error>(())
/// ```
#[derive(Clone, Debug, Default)]
pub struct Cancel(Arc<AtomicBool>);

impl Cancel {
    /// A switch that is not triggered.
    pub fn new() -> Self {
        Self::default()
    }

    /// Asks every search that watches this switch to stop.
    pub fn trigger(&self) {
        self.0.store(true, Ordering::Relaxed);
    }

    /// Whether [`trigger`](Self::trigger) was called.
    pub fn is_triggered(&self) -> bool {
        self.0.load(Ordering::Relaxed)
    }
}
