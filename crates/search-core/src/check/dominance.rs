//! The check of a rule of dominance.

use super::{Checker, Counterexample, Flaw, Verdict};
use crate::run::Total;
use crate::run::sample::steps;
use crate::run::witness::show;
use crate::space::dominance::exists;
use crate::space::hash::StateMap;
use crate::{Dominance, SearchSpace};
use std::collections::VecDeque;

impl<S: SearchSpace> Checker<'_, S> {
    /// Wherever the space's [rule](SearchSpace::dominance) calls one state no worse than another, it
    /// reaches a goal more cheaply, or as cheaply in no more actions. The counterexample is that
    /// state, and its detail shows the other.
    ///
    /// ```
    /// use search_core::{check::Checker, from_fn};
    ///
    /// // A state is a place and the time. From place 1 the only ferry leaves at 5.
    /// let ways = |&(place, time): &(u8, u8)| match (place, time) {
    ///     (0, _) => vec![((1, 3), 1u32), ((1, 5), 1)],
    ///     (1, 5) => vec![((2, 6), 1)],
    ///     _ => vec![],
    /// };
    /// let space = from_fn(ways, |at| at.0 == 2).with_dominance(|at| at.0, |a, b| a.1 <= b.1);
    /// let found = Checker::explore(&space, [(0, 0)], 100)?.dominance().unwrap_err();
    /// assert_eq!(found.state, (1, 3)); // It is early, but cannot wait.
    /// # Ok::<(), search_core::check::ExploreError>(())
    /// ```
    pub fn dominance(&self) -> Verdict<S> {
        let rule = self.space.dominance();
        if !exists(&rule) {
            return Ok(());
        }
        let (moves, is_certain) = self.ways_to_goals();
        let mut groups = StateMap::<_, Vec<usize>>::default();
        for (number, (state, cost)) in self.states.iter().enumerate() {
            groups.entry(rule.group(state)).or_default().extend(cost.map(|_| number));
        }
        for (one, (state, cost)) in self.states.iter().enumerate().filter(|it| is_certain[it.0]) {
            for &other in &groups[&rule.group(state)] {
                let (rival, Some(its_cost)) = &self.states[other] else { continue };
                if !rule.is_no_worse(state, rival) {
                    continue;
                }
                let ours = match cost {
                    None => "reaches no goal".to_owned(),
                    Some(cost) if total(*cost).plainly_exceeds(total(*its_cost)) => {
                        format!("costs {cost} to a goal")
                    }
                    Some(cost) if cost >= its_cost && moves[one] > moves[other] => {
                        format!("needs {} actions, and not {}", moves[one], moves[other])
                    }
                    Some(_) => continue,
                };
                let rival = show(rival);
                let detail = format!(
                    "the rule drops {rival}, which costs {its_cost} to a goal, for a state that {ours}"
                );
                let (flaw, state) = (Flaw::WrongDominance, state.clone());
                return Err(Counterexample { flaw, state, action: None, detail });
            }
        }
        Ok(())
    }

    /// For each state: the fewest actions of a cheapest way to a goal, and whether all that it can
    /// reach is known, so that no better way lies outside the sample.
    fn ways_to_goals(&self) -> (Vec<usize>, Vec<bool>) {
        let numbers: StateMap<_, usize> = self.states.iter().map(|it| &it.0).zip(0..).collect();
        let (mut parents, mut edge) = (vec![Vec::new(); numbers.len()], Vec::new());
        for (parent, (state, cost)) in self.states.iter().enumerate() {
            for (child, step) in steps(self.space, state).unwrap_or_default() {
                let Some(&child) = numbers.get(&child) else {
                    edge.push(parent);
                    continue;
                };
                let is_cheapest = cost.zip(self.states[child].1).is_some_and(|(whole, rest)| {
                    !(total(step) + total(rest)).plainly_exceeds(total(whole))
                });
                parents[child].push((parent, is_cheapest));
            }
        }
        let goals = (0..numbers.len()).filter(|&number| self.space.is_goal(&self.states[number].0));
        let to_edge = steps_back(&parents, edge, false);
        (
            steps_back(&parents, goals.collect(), true),
            to_edge.into_iter().map(|steps| steps == usize::MAX).collect(),
        )
    }
}

fn total<C: crate::Cost>(cost: C) -> Total<C> {
    Total::of(cost).unwrap_or(Total::UNBOUNDED)
}

/// The fewest steps from each state to one of the `ends`, or `usize::MAX`.
fn steps_back(parents: &[Vec<(usize, bool)>], ends: Vec<usize>, only_cheapest: bool) -> Vec<usize> {
    let mut steps = vec![usize::MAX; parents.len()];
    for &end in &ends {
        steps[end] = 0;
    }
    let mut queue = VecDeque::from(ends);
    while let Some(child) = queue.pop_front() {
        for &(parent, is_cheapest) in &parents[child] {
            if steps[parent] == usize::MAX && (is_cheapest || !only_cheapest) {
                steps[parent] = steps[child] + 1;
                queue.push_back(parent);
            }
        }
    }
    steps
}
