//! Rules that say when one state is no worse than another.

use super::SearchSpace;
use std::fmt;
use std::hash::Hash;

/// A rule by which a search drops a state, because another is no worse and was no dearer to reach.
/// [`Rule`] makes one of two closures. Implement the trait if a group borrows from its state.
///
/// Where one state is no worse than another of its group, and the other can reach a goal, it must
/// reach one more cheaply, or as cheaply in no more actions. That holds if it can follow each of
/// the other's actions at no greater cost. A false rule loses solutions;
/// [`Checker::dominance`](crate::check::Checker::dominance) tests one.
///
/// A*, Dijkstra's algorithm, weighted A*, the beams, `anytime` and `auto` use the rule, and so does a
/// [`TranspositionTable`](crate::duplicates::TranspositionTable) in a search by cost. The others
/// ignore it, among them all that count moves or list several paths or states.
pub trait Dominance<State> {
    /// Searches compile nothing for a space without a rule.
    #[doc(hidden)]
    const EXISTS: bool = true;

    /// What must be equal for two states to be compared. A new state is held against all of its
    /// group that no other dominates, so small groups are fast.
    fn group<'s>(&self, state: &'s State) -> impl Eq + Hash + use<'s, Self, State>;

    /// Whether `one` is no worse than `other`, which is of the same group.
    fn is_no_worse(&self, one: &State, other: &State) -> bool;
}

/// A rule of [`Dominance`] made of two closures.
///
/// ```
/// use search_core::{Dominance, Rule};
///
/// struct Van { place: u8, time: u32, fuel: u32 }
///
/// let rule = Rule::new(|van: &Van| van.place, |a, b| a.time <= b.time && a.fuel >= b.fuel);
/// assert!(rule.is_no_worse(&Van { place: 1, time: 5, fuel: 9 }, &Van { place: 1, time: 7, fuel: 9 }));
/// ```
#[derive(Clone, Copy)]
pub struct Rule<G, F> {
    group: G,
    is_no_worse: F,
}

impl<G, F> Rule<G, F> {
    /// `group` gives what must be equal, and `is_no_worse` compares the rest.
    pub fn new<State, Group: Eq + Hash>(group: G, is_no_worse: F) -> Self
    where
        G: Fn(&State) -> Group,
        F: Fn(&State, &State) -> bool,
    {
        Self { group, is_no_worse }
    }
}

impl<State, Group: Eq + Hash, G, F> Dominance<State> for Rule<G, F>
where
    G: Fn(&State) -> Group,
    F: Fn(&State, &State) -> bool,
{
    #[inline]
    fn group<'s>(&self, state: &'s State) -> impl Eq + Hash + use<'s, State, Group, G, F> {
        (self.group)(state)
    }

    #[inline]
    fn is_no_worse(&self, one: &State, other: &State) -> bool {
        (self.is_no_worse)(one, other)
    }
}

impl<G, F> fmt::Debug for Rule<G, F> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Rule").finish_non_exhaustive()
    }
}

impl<'a, State, D: Dominance<State>> Dominance<State> for &'a D {
    const EXISTS: bool = D::EXISTS;

    #[inline]
    fn group<'s>(&self, state: &'s State) -> impl Eq + Hash + use<'s, 'a, State, D> {
        D::group(self, state)
    }

    #[inline]
    fn is_no_worse(&self, one: &State, other: &State) -> bool {
        D::is_no_worse(self, one, other)
    }
}

#[derive(Clone, Copy, Debug)]
pub struct NoRule;

impl<State> Dominance<State> for NoRule {
    const EXISTS: bool = false;

    fn group<'s>(&self, _: &'s State) -> impl Eq + Hash + use<'s, State> {}

    fn is_no_worse(&self, _: &State, _: &State) -> bool {
        false
    }
}

/// The rule that holds in every space: a state is no worse than one with the same key.
pub(crate) struct SameKey<'a, S>(pub &'a S);

impl<'a, S: SearchSpace> Dominance<S::State> for SameKey<'a, S> {
    #[inline]
    fn group<'s>(&self, state: &'s S::State) -> impl Eq + Hash + use<'s, 'a, S> {
        self.0.key(state)
    }

    #[inline]
    fn is_no_worse(&self, _: &S::State, _: &S::State) -> bool {
        true
    }
}

#[inline]
pub(crate) fn exists<State, D: Dominance<State>>(_: &D) -> bool {
    D::EXISTS
}

/// Whether `one` may stand in for `other`, if it was no dearer to reach.
#[inline]
pub(crate) fn dominates<State, D: Dominance<State>>(rule: &D, one: &State, other: &State) -> bool {
    D::EXISTS && rule.group(one) == rule.group(other) && rule.is_no_worse(one, other)
}
