//! Searching from both ends at once.
//!
//! The first meeting need not be the cheapest. The search goes on until the best cost is at most the
//! largest of both least f and the sum of the two least g.

mod side;

pub use side::Side;

use super::best_first::Popped;
use crate::frontier::NodeId;
use crate::heuristic::Zero;
use crate::run::audit::Audit;
use crate::run::path::{is_walkable, path_along};
use crate::run::{Ending, Evidence, Halt, Run, Total, Tracker, successor};
use crate::{Error, Heuristic, Limits, Observer, PathOf, Search, SearchResult, SearchSpace};
use std::fmt::{self, Debug};

/// So many actions of so many states are held against the backward space, which shows most mistakes.
const CHECKED_ACTIONS: usize = 32;
const CHECKED_EXPANSIONS: u64 = 16;
/// The check gives up on a state with more actions than this.
const MOST_SCANNED: usize = 1 << 10;

/// A* from both ends in turn: a cheapest solution, if both heuristics are admissible.
///
/// The backward space must have an action from B to A wherever the forward space has one from A to
/// B, at the same cost, and the same keys. Where moves are reversible it can be the same space. It
/// starts from all the goals: `is_goal` is not consulted.
///
/// A breach of that on the first moves or on a solution makes the answer
/// [`Error::Irreversible`], and [`Checker::mirrored_by`](crate::check::Checker::mirrored_by) tests a whole space. A grid that
/// charges for the cell entered is not its own backward space.
///
/// It pays most without a good heuristic, when each side covers half the distance.
///
/// ```
/// use search_core::{Limits, Search, Side, bidirectional, from_fn, heuristic::Zero};
///
/// let line = from_fn(|&n: &i32| [(n - 1, 1u32), (n + 1, 1)], |&n| n == 9);
/// let mut search = bidirectional(Side::new(&line, [0], Zero), Side::new(&line, [9], Zero));
/// assert_eq!(search.run(&Limits::none())?.cost(), Some(9));
/// # Ok::<(), search_core::Error>(())
/// ```
pub fn bidirectional<'a, S, H, B, G>(
    forward: Side<'a, S, H>,
    backward: Side<'a, B, G>,
) -> impl Search<S> + Debug + use<'a, S, H, B, G>
where
    S: SearchSpace,
    H: Heuristic<S>,
    B: SearchSpace<State = S::State, Cost = S::Cost>,
    G: Heuristic<B>,
{
    Bidirectional {
        audits: [forward.graph.starts(), backward.graph.starts()].map(Audit::new),
        sides: Sides {
            forward,
            backward,
            checks: S::IS_REPLAYED,
            is_mirrored: true,
            balance: None,
        },
        tracker: Tracker::default(),
    }
}

/// One run without heuristics. Unless it `checks` the backward space, it asks for no state's actions twice.
pub(crate) fn dijkstra_both_ways<
    S: SearchSpace,
    B: SearchSpace<State = S::State, Cost = S::Cost>,
>(
    (space, starts): (&S, impl IntoIterator<Item = S::State>),
    (backward, end): (&B, S::State),
    limits: &Limits,
    checks: bool,
) -> SearchResult<S> {
    let forward = Side::new(space, starts, Zero).balanced();
    let backward = Side::new(backward, [end], Zero).balanced();
    let mut sides = Sides { forward, backward, checks, is_mirrored: true, balance: None };
    Tracker::default().finish(limits, |run| {
        let ending = sides.advance(run)?;
        let generated = run.stats().generated;
        let is_false =
            checks && run.best().is_some_and(|path| !is_walkable(space, path, generated));
        if is_false { Err(Error::Irreversible.into()) } else { Ok(ending) }
    })
}

struct Bidirectional<'a, S: SearchSpace, H: Heuristic<S>, B: SearchSpace, G: Heuristic<B>> {
    sides: Sides<'a, S, H, B, G>,
    tracker: Tracker<S>,
    /// Of the forward and of the backward side's tables.
    audits: [Audit<S::State>; 2],
}

struct Sides<'a, S: SearchSpace, H: Heuristic<S>, B: SearchSpace, G: Heuristic<B>> {
    forward: Side<'a, S, H>,
    backward: Side<'a, B, G>,
    /// Whether the first actions are held against the backward space.
    checks: bool,
    /// Whether the backward space has passed every check so far.
    is_mirrored: bool,
    /// What the estimates of balanced sides add up to.
    balance: Option<Total<S::Cost>>,
}

impl<S, H, B, G> Search<S> for Bidirectional<'_, S, H, B, G>
where
    S: SearchSpace,
    H: Heuristic<S>,
    B: SearchSpace<State = S::State, Cost = S::Cost>,
    G: Heuristic<B>,
{
    fn run_observed(&mut self, limits: &Limits, observer: &mut dyn Observer<S>) -> SearchResult<S> {
        let Self { sides, tracker, audits: [ahead, behind] } = self;
        tracker.run(limits, observer, |run| {
            let is_over = ahead.is_confirming() || behind.is_confirming();
            let ended = if is_over { Ok(Ending::Exhausted) } else { sides.advance(run) };
            if !behind.is_confirming() {
                ahead.check(&sides.forward.subject(behind.starts()), &ended, &Vec::new, run)?;
            }
            behind.check(&sides.backward.subject(ahead.starts()), &ended, &Vec::new, run)?;
            ended
        })
    }

    fn most_promising(&self) -> Option<PathOf<S>> {
        let Side { space, heuristic, graph, next, .. } = &self.sides.forward;
        let estimate = |node| heuristic.value(graph.nodes.memo(node));
        graph.most_promising(space, estimate, next.map(|next| next.id))
    }
}

impl<S: SearchSpace, H: Heuristic<S>, B: SearchSpace, G: Heuristic<B>> Debug
    for Bidirectional<'_, S, H, B, G>
{
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Bidirectional").field(&self.tracker).finish()
    }
}

impl<S, H, B, G> Sides<'_, S, H, B, G>
where
    S: SearchSpace,
    H: Heuristic<S>,
    B: SearchSpace<State = S::State, Cost = S::Cost>,
    G: Heuristic<B>,
{
    fn advance(&mut self, run: &mut Run<S>) -> Result<Ending, Halt> {
        let Self { forward, backward, checks, is_mirrored, balance } = self;
        let is_admissible = forward.heuristic.is_admissible() && backward.heuristic.is_admissible();
        loop {
            let is_trusted = is_admissible && *is_mirrored;
            let prove = |run: &mut Run<S>, bound| {
                run.prove(Evidence::no_solution_below(if is_trusted {
                    bound
                } else {
                    Total::ZERO
                }));
            };
            forward.settle(backward, run)?;
            if let Some((_, node, twin)) = forward.meeting.take() {
                join((forward, node), (backward, twin), run)?;
            }
            backward.settle(forward, run)?;
            if let Some((_, node, twin)) = backward.meeting.take() {
                join((forward, twin), (backward, node), run)?;
            }
            // The first meeting need not be the best: go on until no open node can beat it.
            let bound = match forward.least().zip(backward.least()) {
                Some((ahead, behind)) => {
                    let met =
                        balance.map_or(ahead.1 + behind.1, |sum| (ahead.0 + behind.0).minus(sum));
                    ahead.0.max(behind.0).max(met)
                }
                None => Total::UNBOUNDED,
            };
            if !*is_mirrored && (bound == Total::UNBOUNDED || run.best_cost().is_some()) {
                return Err(Error::Irreversible.into());
            }
            if let Some(best) = run.best_cost().filter(|best| !best.exceeds(bound)) {
                prove(run, best);
                return Ok(Ending::Found);
            }
            if bound == Total::UNBOUNDED {
                if !run.work.left_out.is_empty() {
                    prove(run, bound);
                }
                return Ok(Ending::Exhausted);
            }
            prove(run, bound);
            run.check()?;
            if let Some(Popped { id: node, .. }) = forward.next
                && balance.is_none()
                && forward.is_balanced
                && backward.is_balanced
            {
                let state = forward.graph.state(node);
                *balance =
                    forward.estimate(state)?.zip(backward.estimate(state)?).map(|(a, b)| a + b);
            }
            if forward.expanded > backward.expanded {
                backward.take_batch();
                continue;
            }
            if let Some(Popped { id: node, .. }) =
                forward.next.filter(|_| forward.expanded < CHECKED_EXPANSIONS)
                && *checks
            {
                let state = forward.graph.state(node);
                let mut actions = forward.space.actions(state).take(CHECKED_ACTIONS);
                *is_mirrored &= actions.all(|action| {
                    is_action_mirrored(forward.space, backward.space, state, action, MOST_SCANNED)
                });
            }
            forward.take_batch();
        }
    }
}

/// Whether the cheapest way to the successor by `action` is the cheapest way back in `backward`. It is
/// taken to be so if either state has more than `most` actions.
pub(crate) fn is_action_mirrored<S, B>(
    forward: &S,
    backward: &B,
    state: &S::State,
    action: S::Action,
    most: usize,
) -> bool
where
    S: SearchSpace,
    B: SearchSpace<State = S::State, Cost = S::Cost>,
{
    fn least_cost<S: SearchSpace>(
        space: &S,
        from: &S::State,
        to: &S::State,
    ) -> Option<Total<S::Cost>> {
        let steps = space.actions(from).map(|action| successor(space, from, action));
        let arrivals = steps.filter(|(child, _)| space.key(child) == space.key(to));
        arrivals.filter_map(|(_, cost)| Total::ZERO.plus(cost).ok()?).min()
    }
    let (child, _) = successor(forward, state, action);
    if forward.key(&child) == forward.key(state)
        || forward.actions(state).nth(most).is_some()
        || backward.actions(&child).nth(most).is_some()
    {
        return true;
    }
    match (least_cost(forward, state, &child), least_cost(backward, &child, state)) {
        (Some(there), Some(back)) => !there.plainly_exceeds(back) && !back.plainly_exceeds(there),
        (there, back) => there.is_none() && back.is_none(),
    }
}

/// Offers the solution through a state that both sides have reached.
fn join<S, H, B, G>(
    (forward, ahead): (&Side<S, H>, NodeId),
    (backward, behind): (&Side<B, G>, NodeId),
    run: &mut Run<S>,
) -> Result<(), Halt>
where
    S: SearchSpace,
    H: Heuristic<S>,
    B: SearchSpace<State = S::State, Cost = S::Cost>,
    G: Heuristic<B>,
{
    let cost = forward.graph.nodes.g(ahead) + backward.graph.nodes.g(behind);
    if run.best_cost().is_some_and(|best| best <= cost) || !run.admits(cost, cost, 0) {
        return Ok(());
    }
    let mut route = forward.graph.route_to(ahead);
    let rest = backward.graph.route_to(behind).into_iter().rev().skip(1);
    route.extend(rest.map(|(state, to_goal)| (state, cost.minus(to_goal))));
    let path = path_along(forward.space, route)?;
    // After a reopening, a path may be cheaper than its last nodes know.
    let replayed = path.total();
    if replayed.plainly_exceeds(cost) || cost.plainly_exceeds(replayed) && run.stats().reopened == 0
    {
        return Err(Error::Irreversible.into());
    }
    run.offer(path);
    Ok(())
}
