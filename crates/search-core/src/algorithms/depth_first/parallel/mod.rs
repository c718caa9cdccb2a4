//! One pass shared among threads.
//!
//! A thread walks a subtree for a slice of expansions, and then turns what is left of its branch
//! into new tasks. Each thread takes the leftmost task, so together they keep close to the order of
//! one thread and reach the goal after about the same number of nodes.
//!
//! The threads are the search's own, since a job cannot be taken back from a busy pool. Each keeps its
//! own transposition table for a whole pass.

mod pool;
mod slice;

use super::pass::{Node, Pass};
use super::walk::{Divisible, Holder, Walk};
use crate::run::path::Route;
use crate::run::{Halt, Run};
use crate::{Heuristic, SearchSpace};
use pool::{Backlog, Pool};
use std::thread;

pub(crate) struct ParallelWalk<S: SearchSpace, H: Heuristic<S>, D, F> {
    duplicates: D,
    /// Makes the walk of one thread from the heuristic and a copy of the policy.
    new_walk: F,
    threads: Option<usize>,
    backlog: Backlog<S, H::Memo>,
    /// Its part of the search's bytes.
    bytes: usize,
}

impl<S: SearchSpace, H: Heuristic<S>, D, F> ParallelWalk<S, H, D, F> {
    pub fn new(duplicates: D, new_walk: F, threads: Option<usize>) -> Self {
        Self { duplicates, new_walk, threads, backlog: Backlog::new(), bytes: 0 }
    }
}

impl<S: SearchSpace, H: Heuristic<S>, D, F> Holder<D> for ParallelWalk<S, H, D, F> {
    fn duplicates(&self) -> &D {
        &self.duplicates
    }

    fn duplicates_mut(&mut self) -> &mut D {
        &mut self.duplicates
    }
}

impl<S, H, D, F, W> Walk<S, H> for ParallelWalk<S, H, D, F>
where
    S: SearchSpace<State: Send + Sync, Action: Send> + Sync,
    H: Heuristic<S, Memo: Send> + Sync,
    D: Clone + Sync,
    F: Fn(&H, D) -> W + Sync,
    W: Divisible<S, H>,
{
    fn shows_tree(&self) -> bool {
        false
    }

    fn new_pass(&mut self) {
        self.backlog.clear();
    }

    fn begin(&mut self, root: Node<S, H::Memo>) {
        self.backlog.add_root(root);
    }

    /// A policy need not be `Send`, so each thread's copy lasts only as long as this call.
    fn next_goal(
        &mut self,
        space: &S,
        heuristic: &H,
        pass: &mut Pass,
        run: &mut Run<S>,
    ) -> Result<Option<Route<S>>, Halt> {
        while self.backlog.goals.is_empty() && self.backlog.has_tasks() {
            run.poll()?;
            let threads = run.limits.thread_count(self.threads);
            let held = run.budget().used() - self.bytes;
            let pool = &Pool::new(&mut self.backlog, pass, run, threads, held);
            let (new_walk, duplicates) = (&self.new_walk, &self.duplicates);
            let walk = || new_walk(heuristic, duplicates.clone());
            thread::scope(|scope| {
                let mut helpers = 1..threads;
                pool.work(space, walk(), heuristic, &mut |has_spare_tasks| {
                    // A small pass is over before a thread could start. If the system refuses
                    // one, the others do its share.
                    while has_spare_tasks && helpers.next().is_some() {
                        let help = move || pool.work(space, walk(), heuristic, &mut |_| Ok(()));
                        drop(thread::Builder::new().spawn_scoped(scope, help));
                    }
                    pool.report_to(run.work);
                    run.poll()
                });
            });
            pool.report_to(run.work);
            self.bytes = run.budget().used() - held;
            pool.halt().map_or(Ok(()), Err)?;
        }
        Ok(self.backlog.goals.pop())
    }

    fn branch(&self, _: &S) -> Route<S> {
        self.backlog.first_branch()
    }
}
