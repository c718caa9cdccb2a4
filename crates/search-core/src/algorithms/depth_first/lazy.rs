//! The walk that makes successors one at a time. This is IDA*'s inner loop.

use super::duplicates::DuplicatePolicy;
use super::moving::{ActionSource, Mover, Untried};
use super::pass::{Node, Pass};
use super::pruning::History;
use super::shadow::Shadow;
use super::walk::{Divisible, Holder, Walk};
use crate::heuristic::{child_memo, keep_if_needed};
use crate::memory::{Budget, OutOfMemory};
use crate::run::path::Route;
use crate::run::step::Fate;
use crate::run::{Halt, Packed, Run, Shown, WIDE, Work, check_for_failure};
use crate::{Cost, Heuristic, OpenNode, SearchSpace};

/// A node may have endless successors that are all cut off, so one in so many of those reads the clock.
const CLOCK_EVERY: u64 = 4 * WIDE as u64;

/// An ancestor of the current node.
struct Frame<Actions, C: Cost, Memo, Undo> {
    untried: Actions,
    g: Packed<C>,
    memo: Memo,
    /// Leads back to this node from its child on the branch.
    undo: Undo,
}

pub(crate) struct LazyWalk<S: SearchSpace, Memo, D, M: Mover<S>, A: ActionSource<S>> {
    source: A,
    duplicates: D,
    stack: Vec<Frame<A::Untried, S::Cost, Memo, M::Undo>>,
    /// The number of frames that are paid for.
    room: usize,
    /// The most actions that one frame has held on the heap.
    most_buffered: usize,
    /// The end of the branch, whenever the loop is not running.
    node: Option<Node<S, Memo>>,
    next: Next<A::Untried>,
    shadow: Shadow<S, A::Untried>,
}

/// What is to be done with the node at the end of the branch.
enum Next<Actions> {
    Expand,
    GoOn(Actions),
    Skip,
}

/// Why the inner loop returned.
#[derive(Clone, Copy, PartialEq)]
enum Exit {
    Goal,
    Done,
    /// At a node that the loop could not expand by itself.
    Unexpanded,
    Poll,
    Clock,
    NeedsRoom,
}

impl<S: SearchSpace, Memo: Clone, D: DuplicatePolicy<S>, M: Mover<S>, A: ActionSource<S>>
    LazyWalk<S, Memo, D, M, A>
{
    pub fn new(source: A, duplicates: D) -> Self {
        let (stack, shadow) = (Vec::new(), Shadow::new());
        Self {
            source,
            duplicates,
            stack,
            room: 0,
            most_buffered: 0,
            node: None,
            next: Next::Expand,
            shadow,
        }
    }

    /// Runs until something rare happens, beginning with the untried actions of the current node.
    /// That and the counters are locals here, so that they stay in registers.
    #[inline(never)]
    fn descend<const COUNTS_MOVES: bool>(
        &mut self,
        space: &S,
        heuristic: &impl Heuristic<S, Memo = Memo>,
        shared_pass: &mut Pass,
        work: &mut Work,
    ) -> Result<Exit, Halt> {
        let current = (self.node.take(), std::mem::replace(&mut self.next, Next::Expand));
        let (Some(Node { mut state, mut g, depth, mut memo, .. }), Next::GoOn(mut untried)) =
            current
        else {
            return Ok(Exit::Done);
        };
        let Self { source, duplicates, stack, most_buffered, next, room, .. } = self;
        let (room, root_depth) = (*room, depth - stack.len() as u64);
        let mut pass = Pass { counts_moves: COUNTS_MOVES, ..*shared_pass };
        let (mut generated, mut expanded) = (work.stats.generated, work.stats.expanded);
        let next_poll = work.watch.next_poll;

        let (exit, previous) = loop {
            let Some(action) = untried.next_action(space) else {
                duplicates.leave();
                let Some(parent) = stack.pop() else { break (Exit::Done, None) };
                M::unmake(space, &mut state, parent.undo);
                (untried, g, memo) = (parent.untried, parent.g.get(), parent.memo);
                continue;
            };
            generated += 1;
            let kept = keep_if_needed(&action, heuristic);
            let (cost, undo) = M::make(space, &mut state, action);
            if let Some(child_g) = g.known_to_fit().plus(cost)? {
                let child_memo = child_memo(heuristic, &memo, kept.as_ref(), &state);
                let depth = root_depth + stack.len() as u64 + 1;
                let distance = pass.distance(child_g, depth);
                let is_duplicate = || duplicates.is_duplicate(space, &state, distance);
                let f = pass.f(space, &state, (child_g, depth), heuristic.value(&child_memo))?;
                if f.is_some_and(|f| pass.takes((child_g, f), &mut work.left_out, is_duplicate)) {
                    let is_goal = space.is_goal(&state);
                    let is_rare = is_goal || expanded >= next_poll || stack.len() + 1 >= room;
                    let is_new = if is_rare {
                        None
                    } else {
                        duplicates.enter(space, &state, distance, &mut work.budget).ok()
                    };
                    if is_new != Some(false) {
                        stack.push(Frame { untried, g: Packed::new(g), memo, undo });
                        (g, memo) = (child_g, child_memo);
                        if is_new.is_none() {
                            break (if is_goal { Exit::Goal } else { Exit::Unexpanded }, kept);
                        }
                        expanded += 1;
                        untried = source.actions(space, &state, kept.as_ref());
                        *most_buffered = untried.buffered().max(*most_buffered);
                        check_for_failure(space)?;
                        continue;
                    }
                }
            }
            M::unmake(space, &mut state, undo);
            if generated % CLOCK_EVERY == 0 {
                *next = Next::GoOn(untried);
                break (Exit::Clock, None);
            }
        };

        *shared_pass = pass;
        (work.stats.generated, work.stats.expanded) = (generated, expanded);
        if exit != Exit::Done {
            let depth = root_depth + stack.len() as u64;
            work.stats.max_depth = work.stats.max_depth.max(depth);
            self.node = Some(Node { state, g, depth, memo, previous, history: History::EMPTY });
        }
        Ok(exit)
    }

    /// Deals with the node at which the loop was left, so that it has actions to go on with. Otherwise
    /// it returns what must come first.
    fn resume(&mut self, space: &S, pass: &Pass, work: &mut Work) -> Result<Option<Exit>, Halt> {
        let Some(node) = &mut self.node else { return Ok(Some(Exit::Done)) };
        let distance = pass.distance(node.g, node.depth);
        match self.next {
            Next::GoOn(_) => {}
            Next::Expand if work.is_poll_due() => return Ok(Some(Exit::Poll)),
            Next::Expand if self.stack.len() >= self.room => return Ok(Some(Exit::NeedsRoom)),
            Next::Expand
                if self.duplicates.enter(space, &node.state, distance, &mut work.budget)? =>
            {
                work.stats.expanded += 1;
                let untried = self.source.actions(space, &node.state, node.previous.as_ref());
                self.most_buffered = untried.buffered().max(self.most_buffered);
                self.next = Next::GoOn(untried);
                check_for_failure(space)?;
            }
            Next::Expand | Next::Skip => {
                let Some(parent) = self.stack.pop() else {
                    self.drop_nodes();
                    return Ok(Some(Exit::Done));
                };
                M::unmake(space, &mut node.state, parent.undo);
                (node.g, node.memo, node.depth) = (parent.g.get(), parent.memo, node.depth - 1);
                self.next = Next::GoOn(parent.untried);
            }
        }
        Ok(None)
    }

    /// Pays for one more frame, with what its state and its buffered actions may own.
    fn add_room(&mut self, space: &S, budget: &mut Budget) -> Result<(), OutOfMemory> {
        budget.reserve(&mut self.stack, 1)?;
        if let Some(Node { state, .. }) = &self.node {
            let heap_bytes = space.heap_bytes(state);
            // An action that owns memory is most often the next state.
            let action = size_of::<S::Action>()
                + if std::mem::needs_drop::<S::Action>() { heap_bytes } else { 0 };
            let buffered = if self.most_buffered > 0 { self.most_buffered + 4 } else { 0 };
            budget.charge(heap_bytes + buffered * action)?;
        }
        self.room += 1;
        Ok(())
    }

    /// A watched walk leaves its loop before each expansion, and shows what it has done since the last.
    #[cold]
    fn show(
        &mut self,
        exit: Exit,
        space: &S,
        heuristic: &impl Heuristic<S, Memo = Memo>,
        pass: &Pass,
        run: &mut Run<S>,
    ) -> Result<(), Halt> {
        let next = self.node.as_ref().filter(|_| exit == Exit::Poll);
        let is_duplicate = next.is_some_and(|Node { state, g, depth, .. }| {
            self.duplicates.is_duplicate(space, state, pass.distance(*g, *depth))
        });
        self.next = if is_duplicate { Next::Skip } else { Next::Expand };
        let last = match exit {
            Exit::Done => Fate::Pruned,
            _ if is_duplicate => Fate::Duplicate,
            _ => Fate::Open,
        };
        let estimate = |state: &S::State| heuristic.value(&heuristic.init(state));
        self.shadow.show_successors(space, &estimate, last, run);
        match next {
            // A start has been shown as open.
            Some(Node { state, g, depth: 0, .. }) if is_duplicate => {
                run.show_removed((state, *g, 0), Fate::Duplicate);
            }
            Some(node @ Node { state, g, depth, previous, .. }) if !is_duplicate => {
                run.poll()?;
                if run.watches_open_list {
                    let memos = self.stack.iter().map(|frame| &frame.memo).chain([&node.memo]);
                    let estimates =
                        memos.map(|memo| heuristic.value(memo).unwrap_or(S::Cost::ZERO));
                    let branch = self.route(space).into_iter().zip(estimates);
                    let open = branch.map(|((state, g), h)| OpenNode::new(state, g.to_cost(), h));
                    run.observer().open_list(&open.collect::<Vec<_>>());
                }
                if run.watches_tree {
                    let actions = self.source.actions(space, state, previous.as_ref());
                    self.shadow.show_expansion(Shown::new(state, *g, *depth), actions, run);
                }
            }
            _ => {}
        }
        Ok(())
    }

    fn route(&self, space: &S) -> Route<S> {
        let Some(node) = &self.node else { return Vec::new() };
        let mut state = node.state.clone();
        let mut route = vec![(state.clone(), node.g)];
        for frame in self.stack.iter().rev() {
            M::unmake(space, &mut state, frame.undo.clone());
            route.push((state.clone(), frame.g.get()));
        }
        route.reverse();
        route
    }

    fn drop_nodes(&mut self) {
        self.stack.clear();
        (self.node, self.next) = (None, Next::Expand);
    }
}

impl<S: SearchSpace, H: Heuristic<S>, D: DuplicatePolicy<S>, M: Mover<S>, A: ActionSource<S>>
    Walk<S, H> for LazyWalk<S, H::Memo, D, M, A>
{
    fn new_pass(&mut self) {
        self.duplicates.clear();
        self.shadow.clear();
        self.drop_nodes();
    }

    fn begin(&mut self, root: Node<S, H::Memo>) {
        self.node = Some(root);
    }

    fn next_goal(
        &mut self,
        space: &S,
        heuristic: &H,
        pass: &mut Pass,
        run: &mut Run<S>,
    ) -> Result<Option<Route<S>>, Halt> {
        loop {
            let exit = match self.resume(space, pass, run.work)? {
                Some(exit) => exit,
                None if pass.counts_moves => {
                    self.descend::<true>(space, heuristic, pass, run.work)?
                }
                None => self.descend::<false>(space, heuristic, pass, run.work)?,
            };
            match exit {
                Exit::Unexpanded => {}
                Exit::Clock => run.work.watch.check_clock()?,
                _ if run.is_watched() => self.show(exit, space, heuristic, pass, run)?,
                Exit::Poll => run.poll()?,
                _ => {}
            }
            match exit {
                Exit::Goal => {
                    self.next = Next::Skip;
                    return Ok(Some(self.route(space)));
                }
                Exit::NeedsRoom => self.add_room(space, run.budget())?,
                Exit::Unexpanded | Exit::Poll | Exit::Clock => {}
                Exit::Done => return Ok(None),
            }
        }
    }

    fn branch(&self, space: &S) -> Route<S> {
        self.route(space)
    }
}

impl<S: SearchSpace, H: Heuristic<S>, D: DuplicatePolicy<S>, M: Mover<S>, A: ActionSource<S>>
    Divisible<S, H> for LazyWalk<S, H::Memo, D, M, A>
{
    type Policy = D;

    fn give_up_node(&mut self) -> Option<Node<S, H::Memo>> {
        let node = self.node.as_ref().filter(|_| !matches!(self.next, Next::GoOn(_)))?.copy();
        self.next = Next::Skip;
        Some(node)
    }

    fn drop_walk(&mut self) -> &mut D {
        self.drop_nodes();
        &mut self.duplicates
    }
}

impl<S: SearchSpace, Memo, D, M: Mover<S>, A: ActionSource<S>> Holder<D>
    for LazyWalk<S, Memo, D, M, A>
{
    fn duplicates(&self) -> &D {
        &self.duplicates
    }

    fn duplicates_mut(&mut self) -> &mut D {
        &mut self.duplicates
    }
}
