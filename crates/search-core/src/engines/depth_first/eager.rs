//! The walk that puts all of a node's successors on a stack.

use super::walk::{Node, Pass, Walk};
use crate::duplicates::DuplicatePolicy;
use crate::engine::path::Route;
use crate::engine::{Halt, Run, Total, Work, onward_actions, successor};
use crate::heuristic::child_memo;
use crate::memory::{Budget, OutOfMemory};
use crate::puzzle::space::{check_for_failure, keep_if_needed};
use crate::{Heuristic, OpenNode, SearchSpace};
use std::cmp::Reverse;

struct Waiting<S: SearchSpace, Memo> {
    node: Node<S, Memo>,
    f: u64,
    distance: u64,
}

pub(crate) struct EagerWalk<S: SearchSpace, H: Heuristic<S>, D> {
    duplicates: D,
    best_first: bool,
    /// Successors on their way to the stack, the one that ends on top first.
    children: Vec<Waiting<S, H::Memo>>,
    stack: Vec<Waiting<S, H::Memo>>,
    /// A node that left the stack just before a pause.
    removed: Option<Waiting<S, H::Memo>>,
    branch: Route<S>,
    /// The most states that were paid for at once, for the heap memory that they own.
    paid_states: usize,
}

impl<S: SearchSpace, H: Heuristic<S>, D: DuplicatePolicy<S>> EagerWalk<S, H, D> {
    pub fn new(duplicates: D, best_first: bool) -> Self {
        Self {
            duplicates,
            best_first,
            children: Vec::new(),
            stack: Vec::new(),
            removed: None,
            branch: Vec::new(),
            paid_states: 0,
        }
    }

    fn generate(
        &mut self,
        space: &S,
        parent: &Node<S, H::Memo>,
        heuristic: &H,
        pass: &mut Pass,
        Work { stats, left_out, .. }: &mut Work,
    ) -> Result<(), Halt> {
        let depth = parent.depth + 1;
        stats.expanded += 1;
        for action in onward_actions(space, &parent.state, parent.previous.as_ref()) {
            stats.generated += 1;
            let previous = keep_if_needed(&action, heuristic);
            let (state, cost) = successor(space, &parent.state, action);
            let Some(g) = parent.g.plus(cost)? else { continue };
            let memo = child_memo(heuristic, &parent.memo, previous.as_ref(), &state);
            let Some(f) = pass.f(space, &state, (g, depth), heuristic.value(&memo))? else {
                continue;
            };
            let distance = pass.distance(g, depth);
            if f > pass.limit {
                pass.cut(f, &self.duplicates, space, &state, distance);
            } else if !self.duplicates.is_duplicate(space, &state, distance)
                && pass.admits(g, f, left_out)
            {
                self.children.push(Waiting {
                    node: Node { state, g, depth, memo, previous },
                    f,
                    distance,
                });
                stats.max_depth = stats.max_depth.max(depth);
            }
        }
        if self.best_first {
            let rounded =
                |f| if pass.counts_moves { f } else { Total::<S::Cost>::from_code(f).rounded().0 };
            sort(&mut self.children, |child| (rounded(child.f), Reverse(child.distance)));
        }
        Ok(check_for_failure(space)?)
    }

    fn stack_children(&mut self, space: &S, budget: &mut Budget) -> Result<(), OutOfMemory> {
        while let Some(child) = self.children.last() {
            if self.stack.len() + self.branch.len() >= self.paid_states {
                budget.charge(space.heap_bytes(&child.node.state))?;
                self.paid_states += 1;
            }
            budget.reserve(&mut self.stack, 1)?;
            self.duplicates.wait(space, &child.node.state, child.distance, budget)?;
            self.stack.extend(self.children.pop());
        }
        Ok(())
    }

    fn back_up_to(&mut self, depth: u64) {
        while self.branch.len() as u64 > depth {
            self.branch.pop();
            self.duplicates.leave();
        }
    }

    fn show_stack(&self, heuristic: &H, run: &mut Run<S>) {
        let describe = |Waiting { node, .. }: &Waiting<S, H::Memo>| {
            Some(OpenNode::new(node.state.clone(), node.g.to_cost(), heuristic.value(&node.memo)?))
        };
        run.observer().open_list(&self.stack.iter().rev().filter_map(describe).collect::<Vec<_>>());
    }
}

impl<S: SearchSpace, H: Heuristic<S>, D: DuplicatePolicy<S>> Walk<S, H> for EagerWalk<S, H, D> {
    fn new_pass(&mut self) {
        self.duplicates.clear();
        self.children.clear();
        self.stack.clear();
        self.branch.clear();
        self.removed = None;
    }

    fn begin(&mut self, root: Node<S, H::Memo>) {
        self.children.push(Waiting { node: root, f: 0, distance: 0 });
    }

    fn next_goal(
        &mut self,
        space: &S,
        heuristic: &H,
        pass: &mut Pass,
        run: &mut Run<S>,
    ) -> Result<Option<Route<S>>, Halt> {
        loop {
            self.stack_children(space, run.budget())?;
            if let Some(Waiting { node, distance, .. }) = &self.removed {
                run.check()?;
                run.budget().reserve(&mut self.branch, 1)?;
                let is_new = self.duplicates.enter(space, &node.state, *distance, run.budget())?;
                if let Some(Waiting { node, .. }) = self.removed.take().filter(|_| is_new) {
                    self.generate(space, &node, heuristic, pass, run.work)?;
                    self.branch.push((node.state, node.g));
                }
                continue;
            }
            if run.watches_open_list && !self.stack.is_empty() {
                self.show_stack(heuristic, run);
            }
            let Some(top) = self.stack.pop() else {
                self.back_up_to(0);
                return Ok(None);
            };
            self.back_up_to(top.node.depth);
            self.duplicates.stop_waiting();
            // The limit may have fallen while the node waited.
            if top.f <= pass.limit {
                if space.is_goal(&top.node.state) {
                    return Ok(Some([&self.branch[..], &[(top.node.state, top.node.g)]].concat()));
                }
                self.removed = Some(top);
            } else {
                pass.least_cut = pass.least_cut.min(top.f);
            }
        }
    }

    fn branch(&self) -> Route<S> {
        let removed = self.removed.iter().map(|Waiting { node, .. }| (node.state.clone(), node.g));
        self.branch.iter().cloned().chain(removed).collect()
    }
}

/// A stable sort. The standard one would be compiled anew for each search, and is a large part of it.
fn sort<T>(items: &mut [T], key: impl Fn(&T) -> (u64, Reverse<u64>)) {
    if items.len() > 24 {
        return items.sort_by_cached_key(key);
    }
    for end in 1..items.len() {
        let (new, mut place) = (key(&items[end]), end);
        while place > 0 && key(&items[place - 1]) > new {
            items.swap(place - 1, place);
            place -= 1;
        }
    }
}
