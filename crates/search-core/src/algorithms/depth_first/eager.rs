//! The walk that puts all of a node's successors on a stack. Having them together, it can
//! overlap the waits for their entries in tables.

use super::duplicates::DuplicatePolicy;
use super::filter::Filter;
use super::pass::{Node, Pass};
use super::walk::{Divisible, Expansion, Holder, Walk};
use crate::heuristic::look_up::{LookUp, Sums, estimate_of};
use crate::heuristic::{child_memo, keep_if_needed};
use crate::memory::{Budget, OutOfMemory};
use crate::run::path::Route;
use crate::run::step::Fate;
use crate::run::{Halt, Run, Shown, Total, WIDE, Work, check_for_failure, successor};
use crate::{Heuristic, OpenNode, SearchSpace};
use std::cmp::Reverse;

/// What a successor has in place of a memo until it is estimated.
#[derive(Clone, Copy, Default)]
struct LookingUp {
    entry: u64,
    sums: Sums,
}

struct Waiting<S: SearchSpace, Memo> {
    node: Node<S, Memo>,
    f: Total<S::Cost>,
}

pub(crate) struct EagerWalk<'a, S: SearchSpace, Memo, D> {
    duplicates: D,
    expansion: Expansion,
    filter: Filter<'a, S::State>,
    /// The successors of the node that is being expanded, while they wait for their tables.
    generated: Vec<Node<S, LookingUp>>,
    /// Those within the bound on their way to the stack, the one that ends on top first.
    children: Vec<Waiting<S, Memo>>,
    stack: Vec<Waiting<S, Memo>>,
    /// A node that has left the stack, and how many of its actions were taken before a pause.
    removed: Option<Node<S, Memo>>,
    taken: usize,
    /// From the root, which lies at `root_depth`.
    branch: Route<S>,
    root_depth: u64,
    /// The most states that were paid for at once, for the heap memory that they own.
    paid_states: usize,
    paid_for_wide_nodes: usize,
}

impl<'a, S: SearchSpace, Memo: Clone, D: DuplicatePolicy<S>> EagerWalk<'a, S, Memo, D> {
    pub fn new(duplicates: D, expansion: Expansion, filter: Filter<'a, S::State>) -> Self {
        Self {
            duplicates,
            expansion,
            filter,
            generated: Vec::new(),
            children: Vec::new(),
            stack: Vec::new(),
            removed: None,
            taken: 0,
            branch: Vec::new(),
            root_depth: 0,
            paid_states: 0,
            paid_for_wide_nodes: 0,
        }
    }

    /// Makes the `children` of `parent`.
    fn expand(
        &mut self,
        space: &S,
        parent: &Node<S, Memo>,
        heuristic: &impl Heuristic<S, Memo = Memo>,
        pass: &mut Pass,
        work: &mut Work,
    ) -> Result<(), Halt> {
        let (hooks, before_pause) = (heuristic.hooks(), std::mem::take(&mut self.taken));
        if self.expansion == Expansion::Foreseeing && before_pause == 0 {
            let _ = self.filter.each_action(space, parent, |position, action, _| {
                heuristic.foresee(&parent.memo, &action);
                if position < WIDE { Ok(()) } else { Err(()) }
            });
        }
        self.filter.each_action(space, parent, |taken, action, history| {
            if taken < before_pause {
                return Ok(());
            }
            if taken % WIDE == WIDE - 1 {
                let (heap_bytes, paid) =
                    (space.heap_bytes(&parent.state), &mut self.paid_for_wide_nodes);
                work.check_wide_node::<Waiting<S, Memo>>(taken, heap_bytes, paid)
                    .inspect_err(|_| self.taken = taken)?;
            }
            work.stats.generated += 1;
            let previous = keep_if_needed(&action, heuristic);
            let (state, cost) = successor(space, &parent.state, action);
            let Some(g) = parent.g.known_to_fit().plus(cost)? else { return Ok(()) };
            let depth = parent.depth + 1;
            if hooks.has_tables() {
                self.generated.push(Node {
                    state,
                    g,
                    depth,
                    memo: LookingUp::default(),
                    previous,
                    history,
                });
            } else {
                let memo = child_memo(heuristic, &parent.memo, previous.as_ref(), &state);
                self.consider(
                    space,
                    heuristic,
                    Node { state, g, depth, memo, previous, history },
                    pass,
                    work,
                )?;
            }
            Ok::<(), Halt>(())
        })?;
        check_for_failure(space)?;
        if hooks.has_tables() {
            self.estimate_together(space, parent, heuristic, pass, work)?;
        }
        if self.expansion == Expansion::BestFirst {
            self.children.sort_by_key(|Waiting { node, f }| {
                (f.coarse(), Reverse(pass.distance(node.g, node.depth)))
            });
        }
        Ok(())
    }

    /// Keeps a successor as a child, unless it is beyond the bound or a duplicate.
    #[inline]
    fn consider(
        &mut self,
        space: &S,
        heuristic: &impl Heuristic<S, Memo = Memo>,
        node: Node<S, Memo>,
        pass: &mut Pass,
        work: &mut Work,
    ) -> Result<(), Halt> {
        let Node { ref state, g, depth, ref memo, .. } = node;
        let Some(f) = pass.f(space, state, (g, depth), heuristic.value(memo))? else {
            return Ok(());
        };
        let distance = pass.distance(g, depth);
        let is_duplicate = || self.duplicates.is_duplicate(space, state, distance);
        if pass.reaches(g, f, is_duplicate)
            && !is_duplicate()
            && pass.allows((g, f), &mut work.left_out, || false)
        {
            work.stats.max_depth = work.stats.max_depth.max(depth);
            self.children.push(Waiting { node, f });
        }
        Ok(())
    }

    /// Takes one look-up at a time for all that were `generated`.
    fn estimate_together(
        &mut self,
        space: &S,
        parent: &Node<S, Memo>,
        heuristic: &impl Heuristic<S, Memo = Memo>,
        pass: &mut Pass,
        work: &mut Work,
    ) -> Result<(), Halt> {
        let hooks = heuristic.hooks();
        for look_up in hooks.tables.into_iter().flatten() {
            if self.generated.is_empty() {
                break;
            }
            self.look_up_together(look_up, pass);
        }
        let mut generated = std::mem::take(&mut self.generated);
        for Node { state, g, depth, memo: LookingUp { sums, .. }, previous, history } in
            generated.drain(..)
        {
            let memo = match hooks.memo_of {
                Some(memo_of) => memo_of(sums.greatest),
                None => child_memo(heuristic, &parent.memo, previous.as_ref(), &state),
            };
            self.consider(
                space,
                heuristic,
                Node { state, g, depth, memo, previous, history },
                pass,
                work,
            )?;
        }
        self.generated = generated;
        Ok(())
    }

    /// Drops each successor that this look-up shows to be of no interest.
    #[inline]
    fn look_up_together(&mut self, look_up: &LookUp<S::State>, pass: &Pass) {
        for node in &mut self.generated {
            node.memo.entry = (look_up.locate)(&node.state);
        }
        // A prefetch waits for the page tables, so they overlap only in a loop of their own.
        for node in &self.generated {
            look_up.prefetch(node.memo.entry);
        }
        self.generated.retain_mut(|Node { g, memo: LookingUp { entry, sums }, .. }| {
            look_up.add_to(sums, *entry);
            matches!(g.plus_estimate(estimate_of(sums.greatest)), Ok(Some(f)) if pass.may_matter(*g, f))
        });
    }

    fn stack_children(
        &mut self,
        space: &S,
        pass: &Pass,
        budget: &mut Budget,
    ) -> Result<(), OutOfMemory> {
        while let Some(Waiting { node, .. }) = self.children.last() {
            if self.stack.len() + self.branch.len() >= self.paid_states {
                budget.charge(space.heap_bytes(&node.state))?;
                self.paid_states += 1;
            }
            budget.reserve(&mut self.stack, 1)?;
            self.duplicates.wait(space, &node.state, pass.distance(node.g, node.depth), budget)?;
            self.stack.extend(self.children.pop());
        }
        Ok(())
    }

    fn back_up_to(&mut self, depth: u64) {
        while self.root_depth + self.branch.len() as u64 > depth {
            self.branch.pop();
            self.duplicates.leave();
        }
    }

    fn drop_nodes(&mut self) {
        self.generated.clear();
        self.children.clear();
        self.stack.clear();
        self.branch.clear();
        (self.removed, self.taken) = (None, 0);
    }

    /// Call it while the successors that were kept are still the `children`.
    #[cold]
    fn show_expansion(
        &self,
        space: &S,
        node: &Node<S, Memo>,
        heuristic: &impl Heuristic<S, Memo = Memo>,
        pass: &Pass,
        run: &mut Run<S>,
    ) {
        run.show_removed((&node.state, node.g, node.depth), Fate::Closed);
        let parent = Shown::new(&node.state, node.g, node.depth);
        let mut kept: Vec<_> = self.children.iter().map(|child| &child.node).collect();
        let _ = self.filter.each_action(space, node, |_, action, _| {
            let child = parent.child(space, action);
            let Shown { state, g, depth, .. } = &child;
            let h = heuristic.value(&heuristic.init(state));
            let is_within =
                matches!(pass.f(space, state, (*g, *depth), h), Ok(Some(f)) if pass.covers(f));
            let is_known = || self.duplicates.is_duplicate(space, state, pass.distance(*g, *depth));
            let fate = match kept.iter().position(|kept| kept.state == *state && kept.g == *g) {
                Some(index) => {
                    kept.swap_remove(index);
                    Fate::Open
                }
                None if is_within && g.fits() && is_known() => Fate::Duplicate,
                None => Fate::Pruned,
            };
            run.show_created(&child, h, fate, false);
            if run.watches_tree { Ok(()) } else { Err(()) }
        });
    }

    fn show_stack(&self, heuristic: &impl Heuristic<S, Memo = Memo>, run: &mut Run<S>) {
        let describe = |Waiting { node, .. }: &Waiting<S, Memo>| {
            Some(OpenNode::new(node.state.clone(), node.g.to_cost(), heuristic.value(&node.memo)?))
        };
        run.observer().open_list(&self.stack.iter().rev().filter_map(describe).collect::<Vec<_>>());
    }
}

impl<S: SearchSpace, H: Heuristic<S>, D: DuplicatePolicy<S>> Walk<S, H>
    for EagerWalk<'_, S, H::Memo, D>
{
    fn new_pass(&mut self) {
        self.duplicates.clear();
        self.drop_nodes();
    }

    fn begin(&mut self, root: Node<S, H::Memo>) {
        self.root_depth = root.depth;
        self.children.push(Waiting { node: root, f: Total::ZERO });
    }

    fn next_goal(
        &mut self,
        space: &S,
        heuristic: &H,
        pass: &mut Pass,
        run: &mut Run<S>,
    ) -> Result<Option<Route<S>>, Halt> {
        loop {
            if let Some(node) = self.removed.as_ref().filter(|_| self.taken == 0) {
                run.check()?;
                run.budget().reserve(&mut self.branch, 1)?;
                let distance = pass.distance(node.g, node.depth);
                if self.duplicates.enter(space, &node.state, distance, run.budget())? {
                    run.stats().expanded += 1;
                } else {
                    run.show_removed((&node.state, node.g, node.depth), Fate::Duplicate);
                    self.removed = None;
                }
            }
            if let Some(node) = self.removed.take() {
                if let Err(halt) = self.expand(space, &node, heuristic, pass, run.work) {
                    self.removed = Some(node);
                    return Err(halt);
                }
                if run.watches_tree {
                    self.show_expansion(space, &node, heuristic, pass, run);
                }
                self.branch.push((node.state, node.g));
            }
            self.stack_children(space, pass, run.budget())?;
            if run.watches_open_list && !self.stack.is_empty() {
                self.show_stack(heuristic, run);
            }
            let Some(Waiting { node, f }) = self.stack.pop() else {
                self.back_up_to(self.root_depth);
                return Ok(None);
            };
            self.back_up_to(node.depth);
            self.duplicates.stop_waiting();
            // The limit may have fallen while the node waited.
            if !pass.covers(f) && !pass.probes(node.g, f) {
                pass.cut(f, || false);
                run.show_removed((&node.state, node.g, node.depth), Fate::Pruned);
            } else if self.filter.is_goal(space, &node.state) {
                return Ok(Some([&self.branch[..], &[(node.state, node.g)]].concat()));
            } else {
                self.removed = Some(node);
            }
        }
    }

    fn branch(&self, _: &S) -> Route<S> {
        let removed = self.removed.iter().map(|node| (node.state.clone(), node.g));
        self.branch.iter().cloned().chain(removed).collect()
    }
}

impl<S: SearchSpace, H: Heuristic<S>, D: DuplicatePolicy<S>> Divisible<S, H>
    for EagerWalk<'_, S, H::Memo, D>
{
    type Policy = D;

    /// If no node was removed, it halted for want of room on the stack.
    fn give_up_node(&mut self) -> Option<Node<S, H::Memo>> {
        if self.taken > 0 {
            return None;
        }
        self.removed.take().or_else(|| Some(self.children.pop()?.node))
    }

    fn drop_walk(&mut self) -> &mut D {
        self.drop_nodes();
        &mut self.duplicates
    }
}

impl<S: SearchSpace, Memo, D> Holder<D> for EagerWalk<'_, S, Memo, D> {
    fn duplicates(&self) -> &D {
        &self.duplicates
    }

    fn duplicates_mut(&mut self) -> &mut D {
        &mut self.duplicates
    }
}
