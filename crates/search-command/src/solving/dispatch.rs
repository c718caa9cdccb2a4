//! From a method's name to its search.

use crate::{Failure, Method, Puzzle, Task};
use search_core::duplicates::{Branch, DuplicatePolicy, UndoOnly};
use search_core::frontier::Buckets;
use search_core::heuristic::{ByRef, Zero};
use search_core::{
    Algorithm, Auto, BestFirst, DepthFirst, Heuristic, Portfolio, Search, Side, Workspace,
    bidirectional,
};
use std::cell::{Cell, OnceCell};

impl<'a, P: Puzzle> Task<'a, P> {
    /// Runs the method that was asked for with this heuristic. `auto` is
    /// [`solve`](search_core::solve) on all threads.
    ///
    /// That, A* and IDA* are compiled for the heuristic. The other algorithms call it through a pointer,
    /// so heuristics with the same `Memo` share them; pass a `&dyn Heuristic` to share all.
    pub fn search<H>(&mut self, name: &'static str, heuristic: &H) -> Result<(), Failure>
    where
        H: Heuristic<P, Memo: Send + Sync> + Sync + ?Sized,
    {
        self.search_both_ways(name, heuristic, || Zero)
    }

    /// Like [`search`](Self::search). For a bidirectional search, `to_start` makes a heuristic for the
    /// way back.
    pub fn search_both_ways<H, B: Heuristic<P>>(
        &mut self,
        name: &'static str,
        heuristic: &H,
        to_start: impl FnOnce() -> B,
    ) -> Result<(), Failure>
    where
        H: Heuristic<P, Memo: Send + Sync> + Sync + ?Sized,
    {
        let (space, start, h) = (self.puzzle, self.start, ByRef(heuristic));
        let (starts, back) = (|| vec![start.clone()], OnceCell::new());
        let shared: &(dyn Heuristic<P, Memo = H::Memo> + Sync) = &h;
        let astar = || BestFirst::astar(space, h);
        let on_threads = self.job.threads > 1 && !self.job.repeats_exactly;
        let mut search: Box<dyn Search<P>> = match self.method() {
            Method::Auto if self.job.threads > 1 => {
                Box::new(Auto::new(space, h).start_in_parallel(start.clone()))
            }
            Method::Auto => Box::new(Auto::new(space, h).start(start.clone())),
            Method::Library(Algorithm::Anytime) if self.job.threads > 1 => {
                Box::new(Portfolio::anytime_in_parallel(space, starts(), h))
            }
            Method::Library(Algorithm::Bfs) if self.job.is_in_batch() => {
                return self.bfs_of_batch(name);
            }
            Method::Library(Algorithm::Bfs) if on_threads => {
                Box::new(BestFirst::bfs(space).starts_in_parallel(starts()))
            }
            Method::Library(Algorithm::Dijkstra) if on_threads => {
                Box::new(BestFirst::dijkstra(space).starts_in_parallel(starts()))
            }
            Method::Library(Algorithm::AStar) if self.job.takes_oldest => {
                let astar = BestFirst::astar(space, ByRef(shared));
                Box::new(astar.frontier(Buckets::oldest_first()).starts(starts()))
            }
            Method::Library(Algorithm::AStar) if on_threads => {
                Box::new(astar().starts_in_parallel(starts()))
            }
            Method::Library(Algorithm::AStar) => Box::new(astar().starts(starts())),
            Method::Library(Algorithm::IdaStar) => self.idastar(heuristic, 1),
            Method::ParallelIdaStar => self.idastar(heuristic, self.job.threads),
            Method::Library(algorithm) => algorithm.start(space, starts(), shared),
            Method::Bidirectional => {
                let refusal = || Failure::bad_input("this puzzle cannot be searched backwards");
                let goal = space.goal_to_go_back_from().ok_or_else(refusal)?;
                let back: &dyn Heuristic<P, Memo = B::Memo> = back.get_or_init(to_start);
                let onward: &dyn Heuristic<P, Memo = H::Memo> = shared;
                let forward = Side::new(space, starts(), ByRef(onward));
                Box::new(bidirectional(forward, Side::new(space, vec![goal], ByRef(back))))
            }
        };
        self.run(name, &mut *search)
    }

    /// Small searches would spend a third of their time on getting memory, so each thread keeps it.
    fn bfs_of_batch(&mut self, name: &'static str) -> Result<(), Failure> {
        thread_local!(static KEPT: Cell<Workspace> = Cell::default());
        let mut search = BestFirst::bfs(self.puzzle).starts_in(KEPT.take(), [self.start.clone()]);
        self.run(name, &mut search)?;
        if self.job.may_keep(self.stats.peak_bytes) {
            KEPT.set(search.into_workspace());
        }
        Ok(())
    }

    /// Sets up IDA* on so many threads, as a part of an `auto` of your own.
    pub fn idastar<'h, H>(&self, heuristic: &'h H, threads: usize) -> Box<dyn Search<P> + 'h>
    where
        H: Heuristic<P, Memo: Send> + Sync + ?Sized,
        'a: 'h,
    {
        self.begin_idastar(DepthFirst::idastar(self.puzzle, ByRef(heuristic)), threads)
    }

    pub(super) fn begin_idastar<'h, H: Heuristic<P, Memo: Send> + Sync + 'h>(
        &self,
        idastar: DepthFirst<'h, P, H, Branch<P::State>>,
        threads: usize,
    ) -> Box<dyn Search<P> + 'h>
    where
        'a: 'h,
    {
        if P::PRUNES_ONLY_UNDO {
            self.begin(idastar.duplicates(UndoOnly), threads)
        } else {
            self.begin(idastar, threads)
        }
    }

    /// Starts a depth-first search of your own on so many threads, within the job's shard if it has one.
    pub fn begin<'h, H, D>(
        &self,
        search: DepthFirst<'h, P, H, D>,
        threads: usize,
    ) -> Box<dyn Search<P> + 'h>
    where
        H: Heuristic<P, Memo: Send> + Sync + 'h,
        D: DuplicatePolicy<P> + Clone + Sync + 'h,
        'a: 'h,
    {
        if threads > 1 || self.part.is_some() {
            Box::new(search.threads(threads).part_in_parallel(vec![self.start.clone()], self.part))
        } else {
            Box::new(search.start(self.start.clone()))
        }
    }
}
