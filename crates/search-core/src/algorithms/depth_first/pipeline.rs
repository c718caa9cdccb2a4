//! The walk that never waits for memory. A move is announced to the heuristic, and taken only after
//! a dozen others, by when its entries have arrived. So the walk is on several branches at once.

use super::filter::Filter;
use super::pass::{Node, Pass};
use super::pruning::History;
use super::walk::{Divisible, Walk};
use crate::memory::{Budget, OutOfMemory};
use crate::run::path::Route;
use crate::run::{Halt, Run, Total, WIDE, Work, check_for_failure, successor};
use crate::{Error, Heuristic, SearchSpace};

/// About so many moves are announced in a round, and taken in the next.
const ROUND: usize = 16;
const NONE: u32 = u32::MAX;

/// A node that waits, or has a descendant or a move that does.
struct Kept<S: SearchSpace, Memo> {
    node: Node<S, Memo>,
    parent: u32,
    /// Its children that are kept, and one until its moves are taken.
    uses: u32,
}

struct Announced<Action> {
    from: u32,
    action: Action,
    history: History,
}

/// Some nodes that were expanded together, and their moves.
struct Round<Action> {
    nodes: Vec<u32>,
    moves: Vec<Announced<Action>>,
}

impl<Action> Round<Action> {
    const EMPTY: Self = Self { nodes: Vec::new(), moves: Vec::new() };
}

pub(crate) struct Pipeline<'a, S: SearchSpace, H: Heuristic<S>> {
    filter: Filter<'a, S::State>,
    nodes: Vec<Kept<S, H::Memo>>,
    /// The places among those that are free.
    unused: Vec<u32>,
    /// The nodes that are to be expanded, the next one last.
    waiting: Vec<u32>,
    announced: Round<S::Action>,
    /// The round before. Its moves are taken from the end, so the first one's node waits on top.
    due: Round<S::Action>,
    is_taking: bool,
    /// How many moves of the next node were announced before a pause.
    taken: usize,
    paid_nodes: usize,
    paid_for_wide_nodes: usize,
}

impl<'a, S: SearchSpace, H: Heuristic<S>> Pipeline<'a, S, H> {
    pub fn new(filter: Filter<'a, S::State>) -> Self {
        Self {
            filter,
            nodes: Vec::new(),
            unused: Vec::new(),
            waiting: Vec::new(),
            announced: Round::EMPTY,
            due: Round::EMPTY,
            is_taking: false,
            taken: 0,
            paid_nodes: 0,
            paid_for_wide_nodes: 0,
        }
    }

    /// Expands waiting nodes until the round is full.
    #[inline(never)]
    fn announce(&mut self, space: &S, heuristic: &H, run: &mut Run<S>) -> Result<(), Halt> {
        while (self.announced.moves.len() < ROUND || self.taken > 0)
            && let Some(&from) = self.waiting.last()
        {
            run.check()?;
            let node = &self.nodes[from as usize].node;
            while self.paid_nodes < self.nodes.len() {
                // The vectors may be half empty.
                let bytes = 2 * (size_of::<Kept<S, H::Memo>>() + 2 * size_of::<u32>());
                run.budget().charge(bytes + space.heap_bytes(&node.state))?;
                self.paid_nodes += 1;
            }
            let before_pause = std::mem::take(&mut self.taken);
            for (taken, (action, history)) in self.filter.actions(space, node).enumerate() {
                if taken < before_pause {
                    continue;
                }
                if taken % WIDE == WIDE - 1 {
                    let (heap_bytes, paid) =
                        (space.heap_bytes(&node.state), &mut self.paid_for_wide_nodes);
                    (run.work.check_wide_node::<Announced<S::Action>>(taken, heap_bytes, paid))
                        .inspect_err(|_| self.taken = taken)?;
                }
                heuristic.foresee(&node.memo, &action);
                self.announced.moves.push(Announced { from, action, history });
            }
            check_for_failure(space)?;
            run.work.stats.expanded += 1;
            self.announced.nodes.extend(self.waiting.pop());
        }
        Ok(())
    }

    /// Takes the moves that are due, unless one leads to a goal.
    #[inline(never)]
    fn take_due(
        &mut self,
        space: &S,
        heuristic: &H,
        shared_pass: &mut Pass,
        Work { stats, left_out, .. }: &mut Work,
    ) -> Result<Option<Route<S>>, Error> {
        let (mut pass, mut goal) = (*shared_pass, None);
        while let Some(Announced { from, action, history }) = self.due.moves.pop() {
            stats.generated += 1;
            let parent = &self.nodes[from as usize].node;
            let (state, cost) = successor(space, &parent.state, action.clone());
            if let Some(g) = parent.g.known_to_fit().plus(cost)? {
                let (memo, depth) =
                    (heuristic.update(&parent.memo, &action, &state), parent.depth + 1);
                if let Some(f) = pass.f(space, &state, (g, depth), heuristic.value(&memo))?
                    && pass.reaches(g, f, || false)
                    && pass.allows((g, f), left_out, || false)
                {
                    stats.max_depth = stats.max_depth.max(depth);
                    self.nodes[from as usize].uses += 1;
                    let is_goal = space.is_goal(&state);
                    let child = self.keep(
                        Node { state, g, depth, memo, previous: Some(action), history },
                        from,
                    );
                    if is_goal {
                        goal = Some(self.route_to(child));
                        self.release(child);
                        break;
                    }
                    self.waiting.push(child);
                }
            }
        }
        *shared_pass = pass;
        Ok(goal)
    }

    #[inline]
    fn keep(&mut self, node: Node<S, H::Memo>, parent: u32) -> u32 {
        let kept = Kept { node, parent, uses: 1 };
        if let Some(place) = self.unused.pop() {
            self.nodes[place as usize] = kept;
            return place;
        }
        self.nodes.push(kept);
        self.nodes.len() as u32 - 1
    }

    #[inline]
    fn release(&mut self, mut place: u32) {
        while let Some(kept) = self.nodes.get_mut(place as usize) {
            kept.uses -= 1;
            if kept.uses > 0 {
                break;
            }
            self.unused.push(std::mem::replace(&mut place, kept.parent));
        }
    }

    fn route_to(&self, place: u32) -> Route<S> {
        let kept = |place: u32| self.nodes.get(place as usize);
        let lineage = std::iter::successors(kept(place), |child| kept(child.parent));
        let mut route: Route<S> =
            lineage.map(|kept| (kept.node.state.clone(), kept.node.g)).collect();
        route.reverse();
        route
    }
}

impl<S: SearchSpace, H: Heuristic<S>> Walk<S, H> for Pipeline<'_, S, H> {
    fn shows_tree(&self) -> bool {
        false
    }

    fn new_pass(&mut self) {
        self.nodes.clear();
        self.unused.clear();
        self.waiting.clear();
        (self.announced, self.due) = (Round::EMPTY, Round::EMPTY);
        (self.is_taking, self.taken) = (false, 0);
    }

    fn begin(&mut self, root: Node<S, H::Memo>) {
        let root = self.keep(root, NONE);
        self.waiting.push(root);
    }

    fn next_goal(
        &mut self,
        space: &S,
        heuristic: &H,
        pass: &mut Pass,
        run: &mut Run<S>,
    ) -> Result<Option<Route<S>>, Halt> {
        loop {
            if !self.is_taking {
                self.announce(space, heuristic, run)?;
                self.is_taking = true;
            }
            if let Some(goal) = self.take_due(space, heuristic, pass, run.work)? {
                return Ok(Some(goal));
            }
            while let Some(done) = self.due.nodes.pop() {
                self.release(done);
            }
            std::mem::swap(&mut self.announced, &mut self.due);
            self.is_taking = false;
            if self.due.nodes.is_empty() && self.waiting.is_empty() {
                return Ok(None);
            }
        }
    }

    fn branch(&self, _: &S) -> Route<S> {
        self.route_to(self.waiting.last().copied().unwrap_or(NONE))
    }
}

impl<S: SearchSpace, H: Heuristic<S>> Divisible<S, H> for Pipeline<'_, S, H> {
    fn has_one_branch(&self) -> bool {
        false
    }

    fn give_up_node(&mut self) -> Option<Node<S, H::Memo>> {
        let place = self.waiting.pop_if(|_| self.taken == 0)?;
        let node = self.nodes[place as usize].node.copy();
        self.release(place);
        Some(node)
    }

    fn move_below(
        &mut self,
        _: &S,
        _: &[(S::State, Total<S::Cost>)],
        _: &mut Budget,
    ) -> Result<(), OutOfMemory> {
        self.new_pass();
        Ok(())
    }

    fn move_up(&mut self, _: usize) {}
}
