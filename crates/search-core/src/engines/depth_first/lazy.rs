//! The walk that makes successors one at a time. This is IDA*'s inner loop.

use super::pruning::History;
use super::shadow::Shadow;
use super::walk::{Divisible, Holder, Mover, Node, Pass, Walk};
use crate::duplicates::DuplicatePolicy;
use crate::engine::path::Route;
use crate::engine::step::{Fate, Shown};
use crate::engine::{Halt, Run, Total, Work};
use crate::heuristic::child_memo;
use crate::memory::{Budget, OutOfMemory};
use crate::puzzle::space::{check_for_failure, keep_if_needed};
use crate::{Cost, Heuristic, OpenNode, SearchSpace};

/// An ancestor of the current node.
struct Frame<Actions, Cost, Memo, Undo> {
    untried: Actions,
    g: Total<Cost>,
    memo: Memo,
    /// Leads back to this node from its child on the branch.
    undo: Undo,
}

/// The type of a space's detached actions has no name, so a closure stands in for it.
pub(crate) fn walk<'a, S, H, D, M>(
    space: &'a S,
    duplicates: D,
) -> impl Divisible<S, H> + Holder<D> + use<'a, S, H, D, M>
where
    S: SearchSpace,
    H: Heuristic<S>,
    D: DuplicatePolicy<S>,
    M: Mover<S>,
{
    LazyWalk::<S, H, D, M, _, _> {
        space,
        duplicates,
        actions_of: |space: &'a S, state: &S::State, previous: Option<&S::Action>| {
            space.detached_actions(state, previous)
        },
        stack: Vec::new(),
        room: 0,
        most_buffered: 0,
        node: None,
        skips_node: false,
        shadow: Shadow::new(),
    }
}

struct LazyWalk<'a, S: SearchSpace, H: Heuristic<S>, D, M: Mover<S>, I, A> {
    space: &'a S,
    duplicates: D,
    actions_of: A,
    stack: Vec<Frame<I, S::Cost, H::Memo, M::Undo>>,
    /// The number of frames that are paid for.
    room: usize,
    /// The most actions that one iterator has held, if it owns memory.
    most_buffered: usize,
    /// The end of the branch, whenever the loop is not running.
    node: Option<Node<S, H::Memo>>,
    skips_node: bool,
    shadow: Shadow<S, I>,
}

/// Why the inner loop returned.
#[derive(Clone, Copy, PartialEq)]
enum Exit {
    Goal,
    Done,
    Poll,
    NeedsRoom,
}

impl<'a, S, H, D, M, I, A> LazyWalk<'a, S, H, D, M, I, A>
where
    S: SearchSpace,
    H: Heuristic<S>,
    D: DuplicatePolicy<S>,
    M: Mover<S>,
    I: Iterator<Item = S::Action>,
    A: Fn(&'a S, &S::State, Option<&S::Action>) -> I,
{
    /// Runs until something rare happens. The current node and the counters are locals here, and
    /// nothing rare is handled inside, so that they stay in registers.
    #[inline(never)]
    fn descend<const COUNTS_MOVES: bool>(
        &mut self,
        heuristic: &H,
        shared_pass: &mut Pass,
        work: &mut Work,
        next_poll: u64,
    ) -> Result<Exit, Halt> {
        let Some(Node { mut state, mut g, depth, mut memo, previous: first_action, .. }) =
            self.node.take()
        else {
            return Ok(Exit::Done);
        };
        let Self { space, duplicates, stack, actions_of, most_buffered, .. } = self;
        let (space, room) = (*space, self.room);
        let root_depth = depth - stack.len() as u64;
        let mut pass = Pass { counts_moves: COUNTS_MOVES, ..*shared_pass };
        let mut previous = None;
        let mut generated = work.stats.generated;
        let mut until_poll = next_poll.saturating_sub(work.stats.expanded);
        let last_expansion = work.stats.expanded + until_poll;

        macro_rules! back_up {
            ($walk:lifetime) => {{
                let Some(parent) = stack.pop() else { break $walk Ok(Exit::Done) };
                M::unmake(space, &mut state, parent.undo);
                (g, memo) = (parent.g, parent.memo);
                parent.untried
            }};
        }
        // `previous` is written only on the way out, which keeps it from taking registers.
        macro_rules! enter {
            ($walk:lifetime, $action:expr) => {{
                if until_poll == 0 || stack.len() >= room {
                    previous = $action;
                    break $walk Ok(if until_poll == 0 { Exit::Poll } else { Exit::NeedsRoom });
                }
                let distance = pass.distance(g, root_depth + stack.len() as u64);
                match duplicates.enter(space, &state, distance, &mut work.budget) {
                    Ok(true) => {
                        until_poll -= 1;
                        let actions = actions_of(space, &state, $action.as_ref());
                        if std::mem::needs_drop::<I>() {
                            *most_buffered = actions.size_hint().0.max(*most_buffered);
                        }
                        check_for_failure(space)?;
                        actions
                    }
                    Ok(false) => back_up!($walk),
                    Err(full) => {
                        previous = $action;
                        break $walk Err(full.into());
                    }
                }
            }};
        }

        let exit = 'walk: {
            let skips_node = std::mem::take(&mut self.skips_node);
            let mut untried =
                if skips_node { back_up!('walk) } else { enter!('walk, first_action) };
            loop {
                let Some(action) = untried.next() else {
                    duplicates.leave();
                    untried = back_up!('walk);
                    continue;
                };
                generated += 1;
                let kept = keep_if_needed(&action, heuristic);
                let (cost, undo) = M::make(space, &mut state, action);
                let Some(child_g) = g.known_to_fit().plus(cost)? else {
                    M::unmake(space, &mut state, undo);
                    continue;
                };
                let child_memo = child_memo(heuristic, &memo, kept.as_ref(), &state);
                let depth = root_depth + stack.len() as u64 + 1;
                match pass.f(space, &state, (child_g, depth), heuristic.value(&child_memo))? {
                    Some(f) if f > pass.limit => {
                        pass.cut(f, duplicates, space, &state, pass.distance(child_g, depth));
                        M::unmake(space, &mut state, undo);
                    }
                    Some(f) if pass.admits(child_g, f, &mut work.left_out) => {
                        stack.push(Frame { untried, g, memo, undo });
                        (g, memo) = (child_g, child_memo);
                        if space.is_goal(&state) {
                            break 'walk Ok(Exit::Goal);
                        }
                        untried = enter!('walk, kept);
                    }
                    _ => M::unmake(space, &mut state, undo),
                }
            }
        };

        *shared_pass = pass;
        (work.stats.generated, work.stats.expanded) = (generated, last_expansion - until_poll);
        if !matches!(exit, Ok(Exit::Done)) {
            let depth = root_depth + stack.len() as u64;
            work.stats.max_depth = work.stats.max_depth.max(depth);
            self.node = Some(Node { state, g, depth, memo, previous, history: History::EMPTY });
        }
        exit
    }

    /// Pays for one more frame, with what its state and its buffered actions may own.
    fn add_room(&mut self, budget: &mut Budget) -> Result<(), OutOfMemory> {
        budget.reserve(&mut self.stack, 1)?;
        if let Some(Node { state, .. }) = &self.node {
            // An iterator that promises very many makes them one by one.
            let buffered =
                if std::mem::needs_drop::<I>() { self.most_buffered.min(1 << 16) + 4 } else { 0 };
            budget.charge(self.space.heap_bytes(state) + buffered * size_of::<S::Action>())?;
        }
        self.room += 1;
        Ok(())
    }

    /// A watched walk leaves its loop before each expansion, and shows what it has done since the last.
    #[cold]
    fn show(
        &mut self,
        exit: Exit,
        heuristic: &H,
        pass: &Pass,
        run: &mut Run<S>,
    ) -> Result<(), Halt> {
        let next = self.node.as_ref().filter(|_| exit == Exit::Poll);
        self.skips_node = next.is_some_and(|Node { state, g, depth, .. }| {
            self.duplicates.is_duplicate(self.space, state, pass.distance(*g, *depth))
        });
        let last = match exit {
            Exit::Done => Fate::Pruned,
            _ if self.skips_node => Fate::Duplicate,
            _ => Fate::Open,
        };
        let estimate = |state: &S::State| heuristic.value(&heuristic.init(state));
        self.shadow.show_successors(self.space, &estimate, last, run);
        match next {
            // A start has been shown as open.
            Some(Node { state, g, depth: 0, .. }) if self.skips_node => {
                run.show_removed((state, *g, 0), Fate::Duplicate);
            }
            Some(Node { state, g, depth, previous, .. }) if !self.skips_node => {
                run.poll()?;
                if run.watches_open_list {
                    self.show_branch(heuristic, run);
                }
                if run.watches_tree {
                    let actions = (self.actions_of)(self.space, state, previous.as_ref());
                    self.shadow.show_expansion(Shown::new(state, *g, *depth), actions, run);
                }
            }
            _ => {}
        }
        Ok(())
    }

    fn show_branch(&self, heuristic: &H, run: &mut Run<S>) {
        let Some(node) = &self.node else { return };
        let memos = self.stack.iter().map(|frame| &frame.memo).chain([&node.memo]);
        let describe = |((state, g), memo): ((_, Total<_>), _)| {
            OpenNode::new(state, g.to_cost(), heuristic.value(memo).unwrap_or(S::Cost::ZERO))
        };
        let nodes = self.branch().into_iter().zip(memos).map(describe);
        run.observer().open_list(&nodes.collect::<Vec<_>>());
    }
}

impl<'a, S, H, D, M, I, A> Walk<S, H> for LazyWalk<'a, S, H, D, M, I, A>
where
    S: SearchSpace,
    H: Heuristic<S>,
    D: DuplicatePolicy<S>,
    M: Mover<S>,
    I: Iterator<Item = S::Action>,
    A: Fn(&'a S, &S::State, Option<&S::Action>) -> I,
{
    const SHOWS_TREE: bool = true;

    fn new_pass(&mut self) {
        self.duplicates.clear();
        self.shadow.clear();
        self.stack.clear();
        (self.node, self.skips_node) = (None, false);
    }

    fn begin(&mut self, root: Node<S, H::Memo>) {
        self.node = Some(root);
    }

    fn next_goal(
        &mut self,
        _: &S,
        heuristic: &H,
        pass: &mut Pass,
        run: &mut Run<S>,
    ) -> Result<Option<Route<S>>, Halt> {
        // The constants keep loops that never run from being compiled. DFID's heuristic has no size.
        if const { D::NEEDS_STACK } {
            unreachable!("such a policy gets an eager walk");
        }
        loop {
            let exit = if const { size_of::<H>() == 0 } && pass.counts_moves {
                self.descend::<true>(heuristic, pass, run.work, run.watch.next_poll)?
            } else {
                self.descend::<false>(heuristic, pass, run.work, run.watch.next_poll)?
            };
            if run.is_watched() {
                self.show(exit, heuristic, pass, run)?;
            } else if exit == Exit::Poll {
                run.poll()?;
            }
            match exit {
                Exit::Goal => {
                    self.skips_node = true;
                    return Ok(Some(self.branch()));
                }
                Exit::NeedsRoom => self.add_room(run.budget())?,
                Exit::Poll => {}
                Exit::Done => return Ok(None),
            }
        }
    }

    fn branch(&self) -> Route<S> {
        let Some(node) = &self.node else { return Vec::new() };
        let mut state = node.state.clone();
        let mut route = vec![(state.clone(), node.g)];
        for frame in self.stack.iter().rev() {
            M::unmake(self.space, &mut state, frame.undo.clone());
            route.push((state.clone(), frame.g));
        }
        route.reverse();
        route
    }
}

impl<'a, S, H, D, M, I, A> Divisible<S, H> for LazyWalk<'a, S, H, D, M, I, A>
where
    S: SearchSpace,
    H: Heuristic<S>,
    D: DuplicatePolicy<S>,
    M: Mover<S>,
    I: Iterator<Item = S::Action>,
    A: Fn(&'a S, &S::State, Option<&S::Action>) -> I,
{
    fn give_up_node(&mut self) -> Option<Node<S, H::Memo>> {
        let node = self.node.as_ref()?.copy();
        self.skips_node = true;
        Some(node)
    }

    fn move_below(
        &mut self,
        space: &S,
        ancestors: &[(S::State, Total<S::Cost>)],
        budget: &mut Budget,
    ) -> Result<(), OutOfMemory> {
        self.stack.clear();
        (self.node, self.skips_node) = (None, false);
        let mut states = ancestors.iter().map(|(state, _)| state);
        self.duplicates.switch_branch(space, &mut states, budget)
    }
}

impl<S: SearchSpace, H: Heuristic<S>, D, M: Mover<S>, I, A> Holder<D>
    for LazyWalk<'_, S, H, D, M, I, A>
{
    fn duplicates(&self) -> &D {
        &self.duplicates
    }

    fn duplicates_mut(&mut self) -> &mut D {
        &mut self.duplicates
    }
}
