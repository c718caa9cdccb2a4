//! One thread's turn on one task.

use crate::depth_first::walk::{Divisible, Node, Pass};
use crate::engine::path::Route;
use crate::engine::{Halt, Run, Total};
use crate::{Heuristic, SearchSpace, StopReason};
use std::sync::Arc;

pub(super) struct Task<S: SearchSpace, Memo> {
    pub node: Node<S, Memo>,
    /// Begins with the node's ancestors. The tasks of one branch share it.
    pub lineage: Arc<Route<S>>,
}

impl<S: SearchSpace, Memo> Task<S, Memo> {
    pub fn ancestors(&self) -> &[(S::State, Total<S::Cost>)] {
        &self.lineage[..self.node.depth as usize]
    }
}

/// What one slice of a task leaves behind.
pub(super) struct Leftovers<S: SearchSpace, Memo> {
    pub tasks: Vec<Task<S, Memo>>,
    pub goals: Vec<Route<S>>,
    /// A reason for all threads to stop.
    pub halt: Option<Halt>,
}

impl<S: SearchSpace, Memo> Leftovers<S, Memo> {
    pub fn none() -> Self {
        Self { tasks: Vec::new(), goals: Vec::new(), halt: None }
    }

    /// Walks `task` until `run` halts or a goal turns up.
    pub fn add_slice<H: Heuristic<S, Memo = Memo>>(
        &mut self,
        task: Task<S, Memo>,
        (space, heuristic): (&S, &H),
        walk: &mut impl Divisible<S, H>,
        pass: &mut Pass,
        run: &mut Run<S>,
    ) {
        if let Err(full) = walk.move_below(space, task.ancestors(), run.budget()) {
            self.tasks.push(task);
            self.halt = Some(full.into());
            return;
        }
        let (above, depth) = (task.lineage, task.node.depth as usize);
        let from_start = |branch: Route<S>| [&above[..depth], &branch].concat();
        walk.begin(task.node);

        let mut lineage = None;
        loop {
            let step = walk.next_goal(space, heuristic, pass, run);
            if step.as_ref().is_ok_and(Option::is_none) {
                return;
            }
            // From now on the walk halts at every node, and each becomes a task.
            run.watch.use_up_nodes();
            lineage.take_if(|_| !walk.has_one_branch());
            let lineage =
                lineage.get_or_insert_with(|| Arc::new(from_start(walk.branch()))).clone();
            match step {
                Ok(goal) => self.goals.extend(goal.map(from_start)),
                Err(fault @ Halt::Fault(_)) => return self.halt = Some(fault),
                Err(halt) => {
                    self.halt = self.halt.or((halt == StopReason::Memory.into()).then_some(halt));
                    self.tasks.extend(walk.give_up_node().map(|node| Task { node, lineage }));
                }
            }
        }
    }
}
