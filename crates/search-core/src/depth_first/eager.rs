//! The walk that puts all of a node's successors on a stack.

use super::walk::{Node, Pass, Walk};
use crate::cost::extend;
use crate::duplicates::DuplicatePolicy;
use crate::ledger::{Halt, Ledger, Meter};
use crate::memory::{Budget, OutOfMemory};
use crate::space::{onward_actions, successor};
use crate::{Error, Heuristic, OpenNode, SearchSpace, Stats};
use std::cmp::Reverse;

struct Waiting<S: SearchSpace, Memo> {
    node: Node<S, Memo>,
    f: u64,
    distance: u64,
}

pub(super) struct EagerWalk<'a, S: SearchSpace, H: Heuristic<S>, D> {
    space: &'a S,
    duplicates: D,
    best_first: bool,
    /// Successors on their way to the stack, the one that ends on top first.
    children: Vec<Waiting<S, H::Memo>>,
    stack: Vec<Waiting<S, H::Memo>>,
    /// A node that left the stack just before a pause.
    removed: Option<Waiting<S, H::Memo>>,
    branch: Vec<S::State>,
    /// The most states that were paid for at once, for the heap memory that they own.
    paid_states: usize,
}

impl<'a, S: SearchSpace, H: Heuristic<S>, D: DuplicatePolicy<S>> EagerWalk<'a, S, H, D> {
    pub fn new(space: &'a S, duplicates: D, best_first: bool) -> Self {
        Self {
            space,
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
        parent: &Node<S, H::Memo>,
        heuristic: &H,
        pass: &mut Pass,
        stats: &mut Stats,
    ) -> Result<(), Error> {
        let (space, depth) = (self.space, parent.depth + 1);
        stats.expanded += 1;
        for action in onward_actions(space, &parent.state, parent.previous.as_ref()) {
            stats.generated += 1;
            let (state, cost) = successor(space, &parent.state, action.clone());
            let g = extend(parent.g, cost)?;
            let memo = heuristic.update(&parent.memo, &action, &state);
            let distance = pass.distance(g, depth);
            match pass.f(space, &state, distance, heuristic.value(&memo))? {
                Some(f) if f > pass.limit => pass.cut(f, &self.duplicates, space, &state, distance),
                Some(f) if !self.duplicates.is_duplicate(space, &state, distance) => {
                    let node = Node { state, g, depth, memo, previous: Some(action) };
                    self.children.push(Waiting { node, f, distance });
                    stats.max_depth = stats.max_depth.max(depth);
                }
                _ => {}
            }
        }
        if self.best_first {
            self.children.sort_by_key(|child| (child.f, Reverse(child.distance)));
        }
        Ok(())
    }

    fn stack_children(&mut self, budget: &mut Budget) -> Result<(), OutOfMemory> {
        while let Some(child) = self.children.last() {
            if self.stack.len() + self.branch.len() >= self.paid_states {
                budget.charge(self.space.heap_bytes(&child.node.state))?;
                self.paid_states += 1;
            }
            budget.reserve(&mut self.stack, 1)?;
            self.duplicates.wait(self.space, &child.node.state, child.distance, budget)?;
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

    fn show_stack(&self, heuristic: &H, meter: &mut Meter<S>) {
        let describe = |Waiting { node, .. }: &Waiting<S, H::Memo>| {
            Some(OpenNode { state: node.state.clone(), g: node.g, h: heuristic.value(&node.memo)? })
        };
        meter.observer.open_list(&self.stack.iter().rev().filter_map(describe).collect::<Vec<_>>());
    }
}

impl<S: SearchSpace, H: Heuristic<S>, D: DuplicatePolicy<S>> Walk<S, H> for EagerWalk<'_, S, H, D> {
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
        heuristic: &H,
        pass: &mut Pass,
        ledger: &mut Ledger<S>,
        meter: &mut Meter<S>,
    ) -> Result<Option<Vec<S::State>>, Halt> {
        loop {
            self.stack_children(&mut ledger.budget)?;
            if let Some(Waiting { node, distance, .. }) = &self.removed {
                meter.check(ledger)?;
                ledger.budget.reserve(&mut self.branch, 1)?;
                let is_new = self.duplicates.enter(
                    self.space,
                    &node.state,
                    *distance,
                    &mut ledger.budget,
                )?;
                if let Some(Waiting { node, .. }) = self.removed.take().filter(|_| is_new) {
                    self.generate(&node, heuristic, pass, &mut ledger.stats)?;
                    self.branch.push(node.state);
                }
                continue;
            }
            if meter.watches_open_list && !self.stack.is_empty() {
                self.show_stack(heuristic, meter);
            }
            let Some(top) = self.stack.pop() else {
                self.back_up_to(0);
                return Ok(None);
            };
            self.back_up_to(top.node.depth);
            self.duplicates.stop_waiting();
            // The limit may have fallen while the node waited.
            if top.f <= pass.limit {
                if self.space.is_goal(&top.node.state) {
                    return Ok(Some([&self.branch[..], &[top.node.state]].concat()));
                }
                self.removed = Some(top);
            }
        }
    }

    fn branch(&self) -> Vec<S::State> {
        let removed = self.removed.iter().map(|waiting| &waiting.node.state);
        self.branch.iter().chain(removed).cloned().collect()
    }
}
