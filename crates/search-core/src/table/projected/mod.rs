//! Tables that need no rank: a hash of what matters of a state finds its entry.

mod conditions;
mod entries;
mod region;

pub(crate) use conditions::Breach;
pub use entries::Entries;

use super::progress::watched;
use super::source::Source;
use super::{BuildError, Table};
use crate::cost::Arithmetic;
use crate::heuristic::origin::{Assumed, Facts};
use crate::run::Total;
use crate::space::hash::{hash_key, hash_state, same_key};
use crate::{Error, Limits, Observer, SearchSpace};
use std::fmt;
use std::hash::Hash;
use std::sync::Arc;

/// A search's audit samples the surroundings of so many goals.
const AUDITED_GOALS: usize = 16;

type Hasher<'a, State> = Arc<dyn Fn(&State) -> u64 + Send + Sync + 'a>;
type Test<'a, A, B> = Arc<dyn Fn(&A, &B) -> bool + Send + Sync + 'a>;

/// A state, the hash of its projection, and the cost of a way there.
struct Reached<State> {
    state: State,
    hash: u64,
    distance: u64,
}

/// How to build a [`Table`]; see [`Table::plan`].
#[must_use]
pub struct Plan<'a, S: SearchSpace> {
    space: &'a S,
    goals: Vec<S::State>,
    bytes: usize,
    hash: Hasher<'a, S::State>,
    look_alike: Test<'a, S::State, S::State>,
    counts: Option<Test<'a, S::State, S::Action>>,
    is_projected: bool,
    is_backward: bool,
    threads: Option<usize>,
}

impl<'a, State: 'a> Table<'a, State> {
    /// Plans a table of at most so many `bytes`, with the distances of the states that are nearest to
    /// the `goals`. All other states get the least distance that they can have, so the more it
    /// holds, the better. With a [projection](Plan::projection) it reaches much farther.
    ///
    /// It is admissible, though not consistent, if
    /// - every move can be taken back at the same cost, or the moves lead [backward](Plan::backward), and
    /// - `goals` are all the goals, or at least one for each of their projections.
    ///
    /// That is [checked](super#what-is-checked). Costs must be integers, and distances above 254 count
    /// as 254. Building takes three times the `bytes`, and uses all threads with the `parallel`
    /// feature. Give the space its [`least_action_cost`](SearchSpace::least_action_cost): the
    /// estimates then go a move higher.
    pub fn plan<S>(
        space: &'a S,
        goals: impl IntoIterator<Item = State>,
        bytes: usize,
    ) -> Plan<'a, S>
    where
        S: SearchSpace<State = State> + Sync,
        State: Send + Sync,
    {
        Plan::new(space, goals.into_iter().collect(), bytes)
    }
}

impl<'a, S: SearchSpace<State: Send + Sync> + Sync> Plan<'a, S> {
    fn new(space: &'a S, goals: Vec<S::State>, bytes: usize) -> Self {
        let hash = Arc::new(|state: &S::State| hash_state(space, state));
        let look_alike = Arc::new(|a: &S::State, b: &S::State| same_key(space, a, b));
        Self {
            space,
            goals,
            bytes,
            hash,
            look_alike,
            counts: None,
            is_projected: false,
            is_backward: false,
            threads: None,
        }
    }

    /// Looks only at `what_matters` of a state. The less that is, the farther the table reaches.
    ///
    /// States with equal projections must have successors with equal projections, at the same
    /// costs. So whatever decides if a move is legal, or what it does to the rest, matters too.
    pub fn projection<K: Eq + Hash>(
        mut self,
        what_matters: impl Fn(&S::State) -> K + Send + Sync + 'a,
    ) -> Self {
        let project = Arc::new(what_matters);
        let again = project.clone();
        self.hash = Arc::new(move |state| hash_key(&project(state)));
        self.look_alike = Arc::new(move |a, b| again(a) == again(b));
        self.is_projected = true;
        self
    }

    /// Says that the plan's space leads backwards, for a puzzle whose moves have no inverse. It needs a
    /// move from B to A wherever the puzzle has one from A to B, at no greater cost, as Sokoban has a
    /// pull for each push. The table is then for searches of the puzzle.
    ///
    /// ```
    /// use search_core::{Limits, astar, from_fn, table::Table};
    ///
    /// let down = from_fn(|&n: &u32| [(n.saturating_sub(1), 1u32), (n / 2, 2)], |&n| n == 0);
    /// let up = from_fn(|&n: &u32| [(n + 1, 1u32), (2 * n, 2), (2 * n + 1, 2)].map(|(to, cost)| (to.min(1000), cost)), |&n| n == 0);
    /// let table = Table::plan(&up, [0], 1 << 12).backward().build(&Limits::none())?;
    /// assert_eq!(astar(&down, 1000, table)?.cost(), Some(19));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn backward(mut self) -> Self {
        self.is_backward = true;
        self
    }

    /// Counts only the cost of the actions that `is_counted` accepts, so that the table can be part
    /// of a [sum](Table::sum). An action that leaves the projection as it is never counts.
    pub fn counting(
        mut self,
        is_counted: impl Fn(&S::State, &S::Action) -> bool + Send + Sync + 'a,
    ) -> Self {
        self.counts = Some(Arc::new(is_counted));
        self
    }

    /// Builds on so many threads. The table is the same.
    ///
    /// Needs the feature `parallel`.
    #[cfg(feature = "parallel")]
    pub fn threads(mut self, count: usize) -> Self {
        self.threads = Some(count);
        self
    }

    /// Builds the table. A broken condition that it meets is an [`Error::Unsound`].
    pub fn build(&self, limits: &Limits) -> Result<Table<'a, S::State>, BuildError> {
        Ok(self.table_of(&self.entries(limits, &mut ())?))
    }

    /// The same plan for a smaller table.
    pub fn shrunk(&self, divisor: usize) -> Self {
        Self { bytes: self.bytes / divisor.max(1), ..self.clone() }
    }

    /// The most bytes that the table takes, and that building it does.
    pub fn sizes(&self) -> (usize, usize) {
        let table = self.bytes.max(1).saturating_add(entries::TRAILER);
        (table, table.saturating_add(region::bytes_for(self.bytes)))
    }

    /// Builds the part of the table that can be stored, with [progress](Observer::table_progress).
    pub fn entries(
        &self,
        limits: &Limits,
        observer: &mut dyn Observer<S>,
    ) -> Result<Entries, BuildError> {
        watched(limits, observer, |progress| {
            progress.work.budget.clone().charge(self.sizes().1)?;
            self.spot_check()?;
            let region = region::explore(self, progress)?;
            Entries::of(self, &region, progress)
        })
    }

    /// Whether a plan that behaves as this one made these entries.
    pub fn has_made(&self, entries: &Entries) -> bool {
        self.fingerprint().is_ok_and(|ours| entries.fingerprint() == Some(ours))
    }

    /// The table of entries that this plan [has made](Self::has_made).
    pub fn table_of(&self, entries: &Entries) -> Table<'a, S::State> {
        let (hash, count) = (self.hash.clone(), entries.count());
        let moves = if self.is_backward { Assumed::BACKWARD } else { Assumed::REVERSIBLE };
        let kept = if self.is_projected { Assumed::PROJECTION } else { Assumed::NOTHING };
        let some: Vec<_> = self.goals.iter().take(AUDITED_GOALS).cloned().collect();
        let goals = (!self.is_backward).then(|| Arc::new(move || some.clone()) as _);
        let (ledger, assumed) = (entries.ledger().clone(), moves | kept | Assumed::SAME_PUZZLE);
        let facts = Facts { stamp: ledger.number(), entries: count, is_dense: false, assumed };
        let locate = Arc::new(move |state: &_| entries::place(hash(state), count));
        Table::of_entries(entries.cells(), locate, Source { ledger, facts, goals })
    }
}

impl<S: SearchSpace> Plan<'_, S> {
    /// Takes `action`, and returns what it counts in this table.
    #[inline]
    fn apply(&self, state: &mut S::State, action: S::Action) -> Result<u64, Error> {
        let is_counted = self.counts.as_ref().is_none_or(|counts| counts(state, &action));
        let cost = Total::of(self.space.apply(state, action))?;
        Ok(if is_counted { cost.code } else { 0 })
    }

    /// Adds the successors of a state that lies at `distance`.
    ///
    /// They are made in their place and hashed afterwards: a processor is slow to read a word that
    /// was just written a byte at a time.
    #[inline]
    fn add_successors(
        &self,
        state: &S::State,
        distance: u64,
        successors: &mut Vec<Reached<S::State>>,
    ) -> Result<(), Error> {
        let first = successors.len();
        for action in self.space.actions(state) {
            successors.push(Reached { state: state.clone(), hash: 0, distance });
            if let Some(child) = successors.last_mut() {
                child.distance = distance.saturating_add(self.apply(&mut child.state, action)?);
            }
        }
        successors[first..].iter_mut().for_each(|child| child.hash = (self.hash)(&child.state));
        Ok(())
    }

    /// What every step counts at least.
    fn least_step(&self) -> u64 {
        let least = self.space.least_action_cost();
        if self.counts.is_none() && least.is_valid() { least.to_code() } else { 0 }
    }
}

impl<S: SearchSpace> Clone for Plan<'_, S> {
    fn clone(&self) -> Self {
        let (hash, look_alike) = (self.hash.clone(), self.look_alike.clone());
        Self { goals: self.goals.clone(), hash, look_alike, counts: self.counts.clone(), ..*self }
    }
}

impl<S: SearchSpace> fmt::Debug for Plan<'_, S> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Plan").field("bytes", &self.bytes).finish_non_exhaustive()
    }
}
