//! One thread's turn on one task.

use crate::algorithms::depth_first::pass::{Node, Pass};
use crate::algorithms::depth_first::walk::Divisible;
use crate::duplicates::DuplicatePolicy;
use crate::run::path::Route;
use crate::run::{Halt, Run, Total, WIDE};
use crate::{Heuristic, SearchSpace, StopReason};
use std::sync::Arc;

/// A thread's task.
pub(super) struct Subtree<S: SearchSpace, Memo> {
    pub node: Node<S, Memo>,
    /// Begins with the node's ancestors. The tasks of one branch share it.
    pub lineage: Arc<Route<S>>,
}

impl<S: SearchSpace, Memo> Subtree<S, Memo> {
    pub fn ancestors(&self) -> &[(S::State, Total<S::Cost>)] {
        &self.lineage[..self.node.depth as usize]
    }
}

/// What one slice of a task leaves behind.
pub(super) struct Leftovers<S: SearchSpace, Memo> {
    pub tasks: Vec<Subtree<S, Memo>>,
    pub goals: Vec<Route<S>>,
    /// A reason for all threads to stop.
    pub halt: Option<Halt>,
}

impl<S: SearchSpace, Memo> Leftovers<S, Memo> {
    pub fn none() -> Self {
        Self { tasks: Vec::new(), goals: Vec::new(), halt: None }
    }

    /// Walks `task` until `run` halts or a goal turns up. The walk's policy holds the ancestors of the
    /// `last` task, which is kept up.
    pub fn add_slice<H: Heuristic<S, Memo = Memo>>(
        &mut self,
        (task, last): (Subtree<S, Memo>, &mut Option<Subtree<S, Memo>>),
        (space, heuristic): (&S, &H),
        walk: &mut impl Divisible<S, H>,
        pass: &mut Pass,
        run: &mut Run<S>,
    ) where
        Memo: Clone,
    {
        // The tasks that one branch leaves come deepest first, and each would copy that branch.
        let beside = last.take().filter(|last| Arc::ptr_eq(&last.lineage, &task.lineage));
        let policy = walk.drop_walk();
        if let Some(levels) = beside.and_then(|last| last.node.depth.checked_sub(task.node.depth)) {
            (0..levels).for_each(|_| policy.leave());
        } else {
            let mut ancestors = task.ancestors().iter().map(|(state, _)| state);
            if let Err(full) = policy.switch_branch(space, &mut ancestors, run.budget()) {
                return self.give_back(task, full.into());
            }
        }
        let from_start = |branch: Route<S>| [task.ancestors(), &branch].concat();
        walk.begin(task.node.copy());

        let (mut lineage, mut siblings, mut paid) = (None, 0, 0);
        loop {
            let step = walk.next_goal(space, heuristic, pass, run);
            if step.as_ref().is_ok_and(Option::is_none) {
                return *last = Some(task);
            }
            // From now on the walk halts at every node, and each becomes a task.
            run.work.watch.use_up_nodes();
            let lineage =
                lineage.get_or_insert_with(|| Arc::new(from_start(walk.branch(space)))).clone();
            match step {
                Ok(goal) => self.goals.extend(goal.map(from_start)),
                Err(fault @ Halt::Fault(_)) => return self.halt = Some(fault),
                Err(halt) => {
                    if halt == StopReason::Memory.into() {
                        self.halt.get_or_insert(halt.clone());
                    }
                    let Some(node) = walk.give_up_node() else { return self.give_back(task, halt) };
                    let is_sibling =
                        self.tasks.last().is_some_and(|last| last.node.depth == node.depth);
                    siblings = if is_sibling { siblings + 1 } else { 1 };
                    if siblings % WIDE == 0
                        && let Err(halt) = run.work.check_wide_node::<Subtree<S, Memo>>(
                            siblings,
                            space.heap_bytes(&node.state),
                            &mut paid,
                        )
                    {
                        return self.give_back(task, halt);
                    }
                    self.tasks.push(Subtree { node, lineage });
                }
            }
        }
    }

    /// For a task that cannot be divided. It is taken from its beginning when the search goes on.
    fn give_back(&mut self, task: Subtree<S, Memo>, halt: Halt) {
        (self.tasks, self.halt) = (vec![task], Some(halt));
    }
}
