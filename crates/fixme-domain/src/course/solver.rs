//! The five algorithms, with the help that lets them finish.

use crate::auto::quick_search;
use crate::heuristics::{DEAD_END, Manhattan, Matching, Pairs, Shared};
use crate::parts::Parts;
use crate::{Balls, Puzzle};
use search_core::duplicates::BranchAndStack;
use search_core::frontier::Buckets;
use search_core::heuristic::ByRef;
use search_core::hierarchy::Exact;
use search_core::trace::Step;
use search_core::{
    Algorithm, BestFirst, DepthFirst, Distances, Error, Heuristic, Limits, Observer, OpenNode,
    Outcome, PathOf, Rank, Search, SearchResult, Stats, Status, StopReason, distances,
};
use std::time::Instant;

/// A search that has generated so many successors counts as hard.
const PATIENCE: u64 = 3_000_000;
/// The expansions between two looks at that count.
const SLICE: u64 = 4096;
/// The most expansions that go into finding out whether there is any path.
const PATH_CHECK: u64 = 1 << 24;
/// Up to so many boards, a table of all their distances is quicker than the hierarchy.
const MAX_TABLE_BOARDS: u64 = 1 << 21;
/// The share of the memory in which `exact` remembers its results.
const EXACT_SHARE: usize = 2;

type Found = Outcome<Balls, crate::Move, u32>;

/// Runs one of the five algorithms by the course's rules, and helps where it proves hard.
///
/// A search is hard once it has generated three million successors. DFID, IDA* and DFBnB then end
/// with no path if a search with a closed list shows that. A*, IDA* and DFBnB begin again with exact
/// distances, unless they were given a heuristic. The counts are those of both attempts.
///
/// ```
/// use fixme_domain::{Puzzle, course::Algorithm, course::Solver};
/// use search_core::Limits;
///
/// let puzzle = Puzzle::parse_line("RGBR_G_B_ BGR_G__RB")?;
/// let (outcome, heuristic) = Solver::new(Algorithm::IdaStar, &puzzle).solve(&Limits::none(), &mut ())?;
/// assert_eq!((outcome.cost(), heuristic), (Some(46), "exact"));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug)]
#[must_use]
pub struct Solver<'a> {
    algorithm: Algorithm,
    puzzle: &'a Puzzle,
    takes_oldest: bool,
    pub(crate) patience: u64,
    pub(crate) max_table_boards: u64,
}

impl<'a> Solver<'a> {
    /// Among nodes of equal f, its A* takes the one with the lowest h, and then the newest.
    pub fn new(algorithm: super::Algorithm, puzzle: &'a Puzzle) -> Self {
        Self::of(algorithm.in_library(), puzzle)
    }

    /// Whether `algorithm` is one of the course's five.
    #[cfg(feature = "command")]
    pub(crate) fn runs(algorithm: Algorithm) -> bool {
        super::Algorithm::ALL.iter().any(|one| one.in_library() == algorithm)
    }

    /// For an algorithm that it [runs](Self::runs).
    pub(crate) fn of(algorithm: Algorithm, puzzle: &'a Puzzle) -> Self {
        let (patience, max_table_boards) = (PATIENCE, MAX_TABLE_BOARDS);
        Self { algorithm, puzzle, takes_oldest: false, patience, max_table_boards }
    }

    /// Whether A* takes the oldest instead, which is the course's own rule and far slower.
    pub fn oldest_first(self, takes_oldest: bool) -> Self {
        Self { takes_oldest, ..self }
    }

    /// Solves with a heuristic of its own choice, and names the one that it ended with: `zero`,
    /// `matching`, `pairs` or `exact`. The limits cover the heuristics too.
    pub fn solve(
        &self,
        limits: &Limits,
        observer: &mut dyn Observer<Puzzle>,
    ) -> Result<(Found, &'static str), Error> {
        let (puzzle, mut attempt) = (self.puzzle, Attempt::new(limits, observer));
        let memory = limits.max_memory().unwrap_or(usize::MAX);
        if !self.algorithm.uses_heuristic() {
            return Ok((self.run::<Shared>(&Manhattan::zero(), false, &mut attempt)?, "zero"));
        }
        let is_small = puzzle.rank_count() <= self.max_table_boards;
        // Where balls are crowded or boards are few, A* is quicker as it is.
        let can_grow = match self.algorithm {
            Algorithm::AStar => Parts::suit(puzzle),
            _ => is_small || Parts::new(puzzle, 0).is_some(),
        };
        attempt.held_bytes = Matching::bytes(puzzle);
        let first = if Pairs::pays_off(puzzle) {
            attempt.held_bytes += memory / Pairs::SHARE;
            let pairs = Pairs::new(puzzle, memory / Pairs::SHARE).within(&attempt.limits_left());
            (self.run::<Shared>(&pairs, can_grow, &mut attempt)?, "pairs")
        } else {
            (self.run::<Shared>(&Matching::new(puzzle), can_grow, &mut attempt)?, "matching")
        };
        if !attempt.is_given_up {
            return Ok(first);
        }

        (attempt.earlier, attempt.held_bytes) = (first.0.stats, 0);
        attempt.lower_bound = first.0.lower_bound;
        let limits = attempt.limits_left().nodes(u64::MAX);
        let table = is_small.then(|| distances(puzzle, [puzzle.goal], &limits)).transpose()?;
        if let Some(table) = table.filter(|table| table.stopped().is_none()) {
            attempt.held_bytes = AllDistances::BYTES_PER_BOARD * table.iter().count();
            return Ok((self.run::<Shared>(&AllDistances(table), false, &mut attempt)?, "exact"));
        }
        let Some(parts) = Parts::new(puzzle, memory / Pairs::SHARE) else {
            attempt.held_bytes = Matching::bytes(puzzle);
            return Ok((
                self.run::<Shared>(&Matching::new(puzzle), false, &mut attempt)?,
                "matching",
            ));
        };
        attempt.held_bytes = parts.bytes() + memory / EXACT_SHARE;
        let exact = Exact::new(puzzle, parts, memory / EXACT_SHARE).within(&attempt.limits_left());
        Ok((self.run(&exact, false, &mut attempt)?, "exact"))
    }

    /// Solves with this heuristic, however hard that proves.
    pub fn solve_with(
        &self,
        heuristic: &(impl Heuristic<Puzzle> + ?Sized),
        limits: &Limits,
        observer: &mut dyn Observer<Puzzle>,
    ) -> SearchResult<Puzzle> {
        self.run(heuristic, false, &mut Attempt::new(limits, observer))
    }

    fn run<H: Heuristic<Puzzle> + ?Sized>(
        &self,
        heuristic: &H,
        may_give_up: bool,
        attempt: &mut Attempt,
    ) -> SearchResult<Puzzle> {
        self.drive(&mut *self.start(heuristic), may_give_up, attempt)
    }

    /// The search as the course defines it.
    pub(super) fn start(
        self,
        heuristic: &'a (impl Heuristic<Puzzle> + ?Sized),
    ) -> Box<dyn Search<Puzzle> + 'a> {
        let (puzzle, start) = (self.puzzle, self.puzzle.start);
        let (h, stack) = (ByRef(heuristic), BranchAndStack::default());
        match self.algorithm {
            Algorithm::Bfs => Box::new(BestFirst::bfs(puzzle).start(start)),
            Algorithm::Dfid => Box::new(DepthFirst::dfid(puzzle).start(start)),
            Algorithm::IdaStar => {
                Box::new(DepthFirst::idastar(puzzle, h).duplicates(stack).start(start))
            }
            Algorithm::Dfbnb => {
                Box::new(DepthFirst::dfbnb(puzzle, h).duplicates(stack).start(start))
            }
            _ => {
                let ties =
                    if self.takes_oldest { Buckets::oldest_first() } else { Buckets::default() };
                Box::new(BestFirst::astar(puzzle, h).frontier(ties).start(start))
            }
        }
    }

    fn drive(
        &self,
        search: &mut dyn Search<Puzzle>,
        may_give_up: bool,
        attempt: &mut Attempt,
    ) -> SearchResult<Puzzle> {
        let keeps_states = matches!(self.algorithm, Algorithm::Bfs | Algorithm::AStar);
        if attempt.is_given_up || keeps_states && !may_give_up {
            return attempt.run(search, u64::MAX);
        }
        let mut outcome = attempt.run(search, SLICE)?;
        while attempt.was_paused(&outcome) && outcome.stats.generated < self.patience {
            outcome = attempt.run(search, SLICE)?;
        }
        if !attempt.was_paused(&outcome) {
            return Ok(outcome);
        }
        let limits = attempt.limits_left().after(0, std::time::Duration::ZERO, outcome.stats.bytes);
        let check = quick_search(self.puzzle).run(&limits.nodes(PATH_CHECK));
        match check {
            Ok(mut proof) if proof.status == Status::Exhausted => {
                proof.stats = outcome.stats;
                Ok(proof)
            }
            // Without a path the hierarchy would never end.
            Ok(check) if may_give_up && check.solution.is_some() => {
                attempt.is_given_up = true;
                Ok(outcome)
            }
            _ => attempt.run(search, u64::MAX),
        }
    }
}

/// The limits and the observer of a search that may follow another. It reports both as one.
struct Attempt<'a> {
    limits: &'a Limits,
    observer: &'a mut dyn Observer<Puzzle>,
    began: Instant,
    /// What the heuristic takes.
    held_bytes: usize,
    /// The expansions of both so far.
    expanded: u64,
    is_given_up: bool,
    earlier: Stats,
    lower_bound: u32,
}

impl<'a> Attempt<'a> {
    fn new(limits: &'a Limits, observer: &'a mut dyn Observer<Puzzle>) -> Self {
        Self {
            limits,
            observer,
            began: Instant::now(),
            held_bytes: 0,
            expanded: 0,
            is_given_up: false,
            earlier: Stats::default(),
            lower_bound: 0,
        }
    }

    fn limits_left(&self) -> Limits {
        self.limits.after(self.expanded, self.began.elapsed(), self.held_bytes)
    }

    fn run(&mut self, search: &mut dyn Search<Puzzle>, nodes: u64) -> SearchResult<Puzzle> {
        let limits = self.limits_left();
        let nodes = nodes.min(limits.max_nodes().unwrap_or(u64::MAX));
        let mut outcome = search.run_observed(&limits.nodes(nodes), self)?;
        outcome.stats = self.with_earlier(&outcome.stats);
        outcome.lower_bound = outcome.lower_bound.max(self.lower_bound);
        self.expanded = outcome.stats.expanded;
        Ok(outcome)
    }

    fn was_paused(&self, outcome: &Found) -> bool {
        outcome.status == Status::Stopped(StopReason::Nodes)
            && self.limits.max_nodes().is_none_or(|most| self.expanded < most)
    }

    fn with_earlier(&self, stats: &Stats) -> Stats {
        let mut both = *stats;
        both.absorb(&self.earlier);
        both.elapsed = self.began.elapsed();
        both
    }
}

impl Observer<Puzzle> for Attempt<'_> {
    fn watches_open_list(&self) -> bool {
        self.observer.watches_open_list()
    }

    fn open_list(&mut self, open: &[OpenNode<Balls, u32>]) {
        self.observer.open_list(open);
    }

    fn watches_tree(&self) -> bool {
        self.observer.watches_tree()
    }

    fn tree_step(&mut self, step: &Step<Balls, crate::Move, u32>) {
        self.observer.tree_step(step);
    }

    fn solution(&mut self, path: &PathOf<Puzzle>, lower_bound: u32) {
        self.observer.solution(path, lower_bound.max(self.lower_bound));
    }

    fn progress(&mut self, stats: &Stats, lower_bound: u32) {
        self.observer.progress(&self.with_earlier(stats), lower_bound.max(self.lower_bound));
    }
}

/// The distance of every board that can reach the goal.
struct AllDistances<'a>(Distances<'a, Puzzle>);

impl AllDistances<'_> {
    const BYTES_PER_BOARD: usize = 64;
}

impl Heuristic<Puzzle> for AllDistances<'_> {
    type Memo = u32;

    fn init(&self, balls: &Balls) -> u32 {
        self.0.get(balls).unwrap_or(DEAD_END)
    }

    fn value(&self, &distance: &u32) -> Option<u32> {
        (distance != DEAD_END).then_some(distance)
    }
}
