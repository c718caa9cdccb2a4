//! Tests of a space and its heuristics against exhaustive search.

use crate::cost::{Arithmetic, extend};
use crate::space::{onward_actions, successor};
use crate::{Cost, Error, Heuristic, Limits, SearchSpace, Unmake, Unrank};
use crate::{Rank, distances, from_fn};
use std::collections::HashMap;
use std::fmt::{self, Debug};

/// Floats may differ by this share through rounding alone.
const ROUNDING: f64 = 1e-6;

/// Explores a small space completely, and then looks for counterexamples in it.
///
/// ```
/// use search_core::check::{Checker, Flaw};
/// use search_core::from_fn;
///
/// let ring = from_fn(|&n: &u32| [((n + 1) % 10, 1), ((n + 9) % 10, 1)], |&n| n == 0);
/// let checker = Checker::explore(&ring, [5], 1000)?;
/// checker.admissible(&|&n: &u32| n.min(10 - n))?;
/// let found = checker.admissible(&|&n: &u32| n).unwrap_err();
/// assert_eq!((found.flaw, found.state), (Flaw::Inadmissible, 6));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub struct Checker<'a, S: SearchSpace> {
    space: &'a S,
    /// Every reachable state, whatever its key, with its true cost to a goal.
    states: Vec<(S::State, Option<S::Cost>)>,
}

/// The rule that a [`Counterexample`] breaks.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Flaw {
    /// The estimate is negative, NaN or above the true cost, or a false dead end.
    Inadmissible,
    /// The estimate falls by more than an action costs.
    Inconsistent,
    /// [`Heuristic::update`] and [`Heuristic::init`] disagree.
    WrongUpdate,
    /// A rank is out of range, shared by two keys, or different for one key.
    WrongRank,
    /// [`Unrank::unrank`] or [`Unrank::spread`] disagrees with the plain form.
    WrongUnrank,
    /// [`Unmake::make`] differs from `apply`, or `unmake` does not restore the state.
    WrongUnmake,
    /// [`SearchSpace::undoes`], `detached_actions` or `least_action_cost` is wrong.
    WrongShortcut,
}

/// A state at which a check fails.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Counterexample<State, Action> {
    /// The rule that is broken.
    pub flaw: Flaw,
    /// Where it is broken.
    pub state: State,
    /// The action from that state, if the rule is about one.
    pub action: Option<Action>,
    /// The values that disagree.
    pub detail: String,
}

impl<State: Debug, Action: Debug> fmt::Display for Counterexample<State, Action> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} at {:?}", self.detail, self.state)?;
        self.action.iter().try_for_each(|action| write!(f, ", taking {action:?}"))
    }
}

impl<State: Debug, Action: Debug> std::error::Error for Counterexample<State, Action> {}

/// Why a space could not be explored.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum ExploreError {
    /// It has more states than were allowed.
    TooLarge,
    /// A cost is invalid or overflows.
    Search(Error),
}

impl fmt::Display for ExploreError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::TooLarge => f.write_str("the space has too many states to check"),
            Self::Search(error) => fmt::Display::fmt(error, f),
        }
    }
}

impl std::error::Error for ExploreError {}

/// The result of one check on the space `S`.
pub type Verdict<S> =
    Result<(), Counterexample<<S as SearchSpace>::State, <S as SearchSpace>::Action>>;

impl<'a, S: SearchSpace> Checker<'a, S> {
    /// Finds all states that `starts` can reach, if there are at most `max_states`, and their true
    /// costs to a goal. It uses only `actions`, `apply` and `is_goal`.
    pub fn explore(
        space: &'a S,
        starts: impl IntoIterator<Item = S::State>,
        max_states: usize,
    ) -> Result<Self, ExploreError> {
        let mut states: Vec<S::State> = Vec::new();
        let mut numbers = HashMap::new();
        let mut incoming: Vec<Vec<(usize, S::Cost)>> = Vec::new();
        let mut arrivals: Vec<_> = starts.into_iter().map(|start| (start, None)).collect();
        for next in 0.. {
            for (state, edge) in arrivals.drain(..) {
                let number = *numbers.entry(state).or_insert_with_key(|state| {
                    states.push(state.clone());
                    incoming.push(Vec::new());
                    states.len() - 1
                });
                incoming[number].extend(edge);
            }
            if states.len() > max_states {
                return Err(ExploreError::TooLarge);
            }
            let Some(state) = states.get(next) else { break };
            for action in space.actions(state) {
                let (child, cost) = successor(space, state, action);
                extend(S::Cost::ZERO, cost).map_err(ExploreError::Search)?;
                arrivals.push((child, Some((next, cost))));
            }
        }
        let backward = from_fn(|&number: &usize| incoming[number].clone(), |_| false);
        let goals = (0..states.len()).filter(|&number| space.is_goal(&states[number]));
        let costs = distances(&backward, goals, &Limits::none()).map_err(ExploreError::Search)?;
        if costs.stopped().is_some() {
            return Err(ExploreError::TooLarge);
        }
        let states = states.into_iter().zip(0..).map(|(state, number)| (state, costs.get(&number)));
        Ok(Self { space, states: states.collect() })
    }

    /// Each state with its true cost to a goal, or `None` if it reaches none.
    pub fn exact_costs(&self) -> impl Iterator<Item = (&S::State, Option<S::Cost>)> {
        self.states.iter().map(|(state, cost)| (state, *cost))
    }

    /// The estimate is never above the true cost, and only states without a goal are dead ends.
    pub fn admissible(&self, heuristic: &impl Heuristic<S>) -> Verdict<S> {
        self.each_state(Flaw::Inadmissible, |state, exact| {
            match (heuristic.value(&heuristic.init(state)), exact) {
                (Some(h), _) if !h.is_valid() => Some(format!("the estimate is {h}")),
                (Some(h), Some(exact)) if exceeds::<S::Cost>(h.level(), exact.level()) => {
                    Some(format!("the estimate is {h} but the true cost is {exact}"))
                }
                (None, Some(exact)) => Some(format!("a dead end has a solution of cost {exact}")),
                _ => None,
            }
        })
    }

    /// No action lowers the estimate by more than it costs, so A* never reopens a state.
    pub fn consistent(&self, heuristic: &impl Heuristic<S>) -> Verdict<S> {
        self.each_action(Flaw::Inconsistent, |state, _, child, cost| {
            let before = heuristic.value(&heuristic.init(state))?;
            let after = heuristic.value(&heuristic.init(child))?;
            exceeds::<S::Cost>(before.level(), S::Cost::add_levels(after.level(), cost.level()))
                .then(|| {
                    format!("the estimate falls from {before} to {after} for a cost of {cost}")
                })
        })
    }

    /// Updating gives the value that starting afresh does, also from a memo that was itself updated.
    pub fn incremental(&self, heuristic: &impl Heuristic<S>) -> Verdict<S> {
        let mut memos = HashMap::new();
        self.each_action(Flaw::WrongUpdate, |state, action, child, _| {
            let parent = memos.entry(state.clone()).or_insert_with(|| heuristic.init(state));
            heuristic.value(parent)?;
            let memo = heuristic.update(parent, action, child);
            let (updated, fresh) =
                (heuristic.value(&memo), heuristic.value(&heuristic.init(child)));
            memos.entry(child.clone()).or_insert(memo);
            let differ = match (updated.map(Arithmetic::level), fresh.map(Arithmetic::level)) {
                (Some(a), Some(b)) => exceeds::<S::Cost>(a.max(b), a.min(b)),
                (a, b) => a != b,
            };
            differ
                .then(|| format!("the update gives {updated:?} but a fresh start gives {fresh:?}"))
        })
    }

    /// The space's overrides for speed agree with `actions` and `apply`.
    pub fn shortcuts(&self) -> Verdict<S> {
        let space = self.space;
        let detached_differs = |state: &S::State, previous: Option<&S::Action>| {
            let step = |action| successor(space, state, action);
            let plain = onward_actions(space, state, previous).map(step);
            (!space.detached_actions(state, previous).map(step).eq(plain))
                .then(|| "the detached actions differ from the plain ones".to_owned())
        };
        self.each_state(Flaw::WrongShortcut, |state, _| detached_differs(state, None))?;
        self.each_action(Flaw::WrongShortcut, |state, action, child, cost| {
            let mut pruned = space.actions(child).filter(|next| space.undoes(action, next));
            if pruned.any(|next| space.key(&successor(space, child, next).0) != space.key(state)) {
                return Some("an action is pruned as an undo but does not lead back".to_owned());
            }
            if cost < space.least_action_cost() {
                return Some(format!("a cost of {cost} is below the least action cost"));
            }
            detached_differs(child, Some(action))
        })
    }

    /// Ranks are in range, and equal exactly for equal keys.
    pub fn rank(&self) -> Verdict<S>
    where
        S: Rank,
    {
        let space = self.space;
        let (mut by_rank, mut by_key) = (HashMap::new(), HashMap::new());
        self.each_state(Flaw::WrongRank, |state, _| {
            let rank = space.rank(state);
            if rank >= space.rank_count() {
                Some(format!("the rank {rank} is not below {}", space.rank_count()))
            } else if space.key(by_rank.entry(rank).or_insert(state)) != space.key(state) {
                Some(format!("the rank {rank} belongs to another state too"))
            } else {
                let other = *by_key.entry(space.key(state)).or_insert(rank);
                (other != rank).then(|| format!("one key has the ranks {other} and {rank}"))
            }
        })
    }

    /// Unranking gives back each state's key, and `spread` marks exactly its successors.
    pub fn unrank(&self) -> Verdict<S>
    where
        S: Unrank,
    {
        self.rank()?;
        let space = self.space;
        let as_bits = |ranks: &mut dyn Iterator<Item = u64>| {
            let mut bits = vec![0u64; space.rank_count().div_ceil(64) as usize];
            ranks.for_each(|rank| bits[rank as usize / 64] |= 1 << (rank % 64));
            bits
        };
        let mut may_spread = true;
        self.each_state(Flaw::WrongUnrank, |state, _| {
            let rank = space.rank(state);
            if space.key(&space.unrank(rank)) != space.key(state) {
                return Some(format!("unranking {rank} gives another state"));
            }
            let mut spread = may_spread.then(|| as_bits(&mut std::iter::empty()))?;
            may_spread = space.spread(&as_bits(&mut std::iter::once(rank)), &mut spread);
            let mut ranks =
                space.actions(state).map(|next| space.rank(&successor(space, state, next).0));
            (may_spread && spread != as_bits(&mut ranks))
                .then(|| "spreading marks other states than the successors".to_owned())
        })
    }

    /// Making a move does what applying it does, and unmaking it restores the state.
    pub fn unmake(&self) -> Verdict<S>
    where
        S: Unmake,
    {
        self.each_action(Flaw::WrongUnmake, |state, action, child, cost| {
            let mut moved = state.clone();
            let (made_cost, undo) = self.space.make(&mut moved, action.clone());
            if moved != *child || made_cost != cost {
                return Some("make and apply disagree".to_owned());
            }
            self.space.unmake(&mut moved, undo);
            (moved != *state).then(|| "unmake does not restore the state".to_owned())
        })
    }

    fn each_state<'s>(
        &'s self,
        flaw: Flaw,
        mut fault: impl FnMut(&'s S::State, Option<S::Cost>) -> Option<String>,
    ) -> Verdict<S> {
        for (state, exact) in self.exact_costs() {
            if let Some(detail) = fault(state, exact) {
                return Err(Counterexample { flaw, state: state.clone(), action: None, detail });
            }
        }
        Ok(())
    }

    fn each_action(
        &self,
        flaw: Flaw,
        mut fault: impl FnMut(&S::State, &S::Action, &S::State, S::Cost) -> Option<String>,
    ) -> Verdict<S> {
        for (state, _) in &self.states {
            for action in self.space.actions(state) {
                let (child, cost) = successor(self.space, state, action.clone());
                if let Some(detail) = fault(state, &action, &child, cost) {
                    let (state, action) = (state.clone(), Some(action));
                    return Err(Counterexample { flaw, state, action, detail });
                }
            }
        }
        Ok(())
    }
}

fn exceeds<C: Cost>(level: u64, limit: u64) -> bool {
    level > if C::IS_EXACT { limit } else { C::scale_level(limit, 1.0 + ROUNDING) }
}
