//! The walk that puts all of a node's successors on a stack. Having them together, it can
//! overlap the waits for their entries in tables.

use super::filter::Filter;
use super::walk::{Divisible, Holder, Node, Pass, Walk};
use crate::duplicates::DuplicatePolicy;
use crate::engine::path::Route;
use crate::engine::step::{Fate, Shown};
use crate::engine::{Halt, Run, Total, Work, successor};
use crate::heuristic::may_defer;
use crate::memory::{Budget, OutOfMemory};
use crate::puzzle::space::{check_for_failure, keep_if_needed};
use crate::{Error, Heuristic, OpenNode, SearchSpace};
use std::cmp::Reverse;

struct Waiting<S: SearchSpace, Memo> {
    node: Node<S, Memo>,
    f: u64,
}

/// If it is `ONLY_TO_DEFER` look-ups, it is not compiled for a heuristic that cannot.
pub(crate) struct EagerWalk<
    'a,
    S: SearchSpace,
    H: Heuristic<S>,
    D,
    const ONLY_TO_DEFER: bool = false,
> {
    duplicates: D,
    best_first: bool,
    filter: Filter<'a, S::State>,
    /// Successors on their way to the stack, the one that ends on top first.
    children: Vec<Waiting<S, H::Memo>>,
    stack: Vec<Waiting<S, H::Memo>>,
    /// A node that left the stack just before a pause.
    removed: Option<Node<S, H::Memo>>,
    /// From the root, which lies at `root_depth`.
    branch: Route<S>,
    root_depth: u64,
    /// The most states that were paid for at once, for the heap memory that they own.
    paid_states: usize,
}

impl<'a, S: SearchSpace, H: Heuristic<S>, D: DuplicatePolicy<S>> EagerWalk<'a, S, H, D> {
    pub fn new(duplicates: D, best_first: bool, filter: Filter<'a, S::State>) -> Self {
        Self::empty(duplicates, best_first, filter)
    }

    pub fn to_defer(duplicates: D, filter: Filter<'a, S::State>) -> EagerWalk<'a, S, H, D, true> {
        EagerWalk::empty(duplicates, false, filter)
    }
}

impl<'a, S, H, D, const ONLY_TO_DEFER: bool> EagerWalk<'a, S, H, D, ONLY_TO_DEFER>
where
    S: SearchSpace,
    H: Heuristic<S>,
    D: DuplicatePolicy<S>,
{
    fn empty(duplicates: D, best_first: bool, filter: Filter<'a, S::State>) -> Self {
        Self {
            duplicates,
            best_first,
            filter,
            children: Vec::new(),
            stack: Vec::new(),
            removed: None,
            branch: Vec::new(),
            root_depth: 0,
            paid_states: 0,
        }
    }

    fn expand(
        &mut self,
        space: &S,
        parent: &Node<S, H::Memo>,
        heuristic: &H,
        pass: &mut Pass,
        Work { stats, left_out, .. }: &mut Work,
    ) -> Result<(), Halt> {
        stats.expanded += 1;
        self.make_children(space, parent, heuristic, &mut stats.generated)?;
        let Self { children, duplicates, .. } = self;
        for look_up in 0..heuristic.look_ups() {
            for Waiting { node, .. } in children.iter_mut() {
                heuristic.request(look_up, &mut node.memo, &node.state);
            }
            // A prefetch waits for the page tables, so they overlap only in a loop of their own.
            for Waiting { node, .. } in children.iter() {
                heuristic.prefetch(look_up, &node.memo);
            }
            keep(children, |Waiting { node, .. }| {
                heuristic.receive(look_up, &mut node.memo);
                let f = node.g.plus_estimate(heuristic.value(&node.memo))?;
                Ok(f.is_some_and(|f| pass.may_matter(node.g, f.0)))
            })?;
            if children.is_empty() {
                break;
            }
        }
        keep(children, |Waiting { node: Node { state, g, depth, memo, .. }, f: known_f }| {
            let Some(f) = pass.f(space, state, (*g, *depth), heuristic.value(memo))? else {
                return Ok(false);
            };
            *known_f = f;
            let distance = pass.distance(*g, *depth);
            Ok(pass.reaches((*g, f), |pass| pass.cut(f, duplicates, space, state, distance))
                && !duplicates.is_duplicate(space, state, distance)
                && pass.admits(*g, f, left_out))
        })?;
        if !children.is_empty() {
            stats.max_depth = stats.max_depth.max(parent.depth + 1);
        }
        if self.best_first {
            let rounded =
                |f| if pass.counts_moves { f } else { Total::<S::Cost>::from_code(f).rounded().0 };
            sort(children, |Waiting { node, f }| {
                (rounded(*f), Reverse(pass.distance(node.g, node.depth)))
            });
        }
        Ok(check_for_failure(space)?)
    }

    #[inline(always)]
    fn make_children(
        &mut self,
        space: &S,
        parent: &Node<S, H::Memo>,
        heuristic: &H,
        generated: &mut u64,
    ) -> Result<(), Error> {
        self.filter.each_action(space, parent, |action, history| {
            *generated += 1;
            let previous = keep_if_needed(&action, heuristic);
            let (state, cost) = successor(space, &parent.state, action);
            let Some(g) = parent.g.plus(cost)? else { return Ok(()) };
            let memo = heuristic.defer(&parent.memo, previous.as_ref(), &state);
            let node = Node { state, g, depth: parent.depth + 1, memo, previous, history };
            self.children.push(Waiting { node, f: 0 });
            Ok(())
        })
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
        self.children.clear();
        self.stack.clear();
        self.branch.clear();
        self.removed = None;
    }

    /// Call it while the successors that were kept are still the `children`.
    #[cold]
    fn show_expansion(
        &self,
        space: &S,
        node: &Node<S, H::Memo>,
        heuristic: &H,
        pass: &Pass,
        run: &mut Run<S>,
    ) {
        run.show_removed((&node.state, node.g, node.depth), Fate::Closed);
        let parent = Shown::new(&node.state, node.g, node.depth);
        let mut kept: Vec<_> = self.children.iter().map(|child| &child.node).collect();
        let _ = self.filter.each_action(space, node, |action, _| {
            let child = parent.child(space, action);
            let Shown { state, g, depth, .. } = &child;
            let h = heuristic.value(&heuristic.init(state));
            let is_within =
                matches!(pass.f(space, state, (*g, *depth), h), Ok(Some(f)) if f <= pass.limit);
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

    fn show_stack(&self, heuristic: &H, run: &mut Run<S>) {
        let describe = |Waiting { node, .. }: &Waiting<S, H::Memo>| {
            Some(OpenNode::new(node.state.clone(), node.g.to_cost(), heuristic.value(&node.memo)?))
        };
        run.observer().open_list(&self.stack.iter().rev().filter_map(describe).collect::<Vec<_>>());
    }
}

impl<S: SearchSpace, H: Heuristic<S>, D: DuplicatePolicy<S>, const ONLY_TO_DEFER: bool> Walk<S, H>
    for EagerWalk<'_, S, H, D, ONLY_TO_DEFER>
{
    const SHOWS_TREE: bool = true;

    fn new_pass(&mut self) {
        self.duplicates.clear();
        self.drop_nodes();
    }

    fn begin(&mut self, root: Node<S, H::Memo>) {
        self.root_depth = root.depth;
        self.children.push(Waiting { node: root, f: 0 });
    }

    fn next_goal(
        &mut self,
        space: &S,
        heuristic: &H,
        pass: &mut Pass,
        run: &mut Run<S>,
    ) -> Result<Option<Route<S>>, Halt> {
        if const { ONLY_TO_DEFER && !may_defer::<H::Memo>() } {
            unreachable!("a heuristic with look-ups has room for them in its memo");
        }
        loop {
            if let Some(node) = &self.removed {
                run.check()?;
                run.budget().reserve(&mut self.branch, 1)?;
                let distance = pass.distance(node.g, node.depth);
                let is_new = self.duplicates.enter(space, &node.state, distance, run.budget())?;
                if !is_new && run.watches_tree {
                    run.show_removed((&node.state, node.g, node.depth), Fate::Duplicate);
                }
                if let Some(node) = self.removed.take().filter(|_| is_new) {
                    self.expand(space, &node, heuristic, pass, run.work)?;
                    if run.watches_tree {
                        self.show_expansion(space, &node, heuristic, pass, run);
                    }
                    self.branch.push((node.state, node.g));
                }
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
            if f > pass.limit && !pass.probes(node.g, f) {
                pass.least_cut = pass.least_cut.min(f);
                if run.watches_tree {
                    run.show_removed((&node.state, node.g, node.depth), Fate::Pruned);
                }
            } else if space.is_goal(&node.state) {
                return Ok(Some([&self.branch[..], &[(node.state, node.g)]].concat()));
            } else {
                self.removed = Some(node);
            }
        }
    }

    fn branch(&self) -> Route<S> {
        let removed = self.removed.iter().map(|node| (node.state.clone(), node.g));
        self.branch.iter().cloned().chain(removed).collect()
    }
}

impl<S, H, D, const ONLY_TO_DEFER: bool> Divisible<S, H> for EagerWalk<'_, S, H, D, ONLY_TO_DEFER>
where
    S: SearchSpace,
    H: Heuristic<S>,
    D: DuplicatePolicy<S>,
{
    /// If no node was removed, it halted for want of room on the stack.
    fn give_up_node(&mut self) -> Option<Node<S, H::Memo>> {
        self.removed.take().or_else(|| Some(self.children.pop()?.node))
    }

    fn move_below(
        &mut self,
        space: &S,
        ancestors: &[(S::State, Total<S::Cost>)],
        budget: &mut Budget,
    ) -> Result<(), OutOfMemory> {
        self.drop_nodes();
        self.duplicates.switch_branch(space, &mut ancestors.iter().map(|(state, _)| state), budget)
    }
}

impl<S: SearchSpace, H: Heuristic<S>, D, const ONLY_TO_DEFER: bool> Holder<D>
    for EagerWalk<'_, S, H, D, ONLY_TO_DEFER>
{
    fn duplicates(&self) -> &D {
        &self.duplicates
    }

    fn duplicates_mut(&mut self) -> &mut D {
        &mut self.duplicates
    }
}

/// Keeps the items that `wants` accepts, in their order.
#[inline(always)]
fn keep<T>(
    items: &mut Vec<T>,
    mut wants: impl FnMut(&mut T) -> Result<bool, Error>,
) -> Result<(), Error> {
    let mut kept = 0;
    for index in 0..items.len() {
        if wants(&mut items[index])? {
            if kept != index {
                items.swap(kept, index);
            }
            kept += 1;
        }
    }
    items.truncate(kept);
    Ok(())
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
