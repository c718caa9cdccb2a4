//! Counting the paths without a loop in a network.
//!
//! Only free steps make cycles. Between the knots that they tie, paths add up as in any graph without
//! cycles. Within a knot that is a hard problem, which is eased by merging all beginnings of paths
//! that end in the same state and can still reach the same others.

use super::network::Network;
use crate::run::Work;
use std::collections::BTreeMap;

/// Within knots, counting gives up after looking at so many steps, or with so many bytes.
const MOST_STEPS: u64 = 1 << 29;
const MOST_BYTES: usize = 64 << 20;
const UNSEEN: u32 = u32::MAX;

/// The sets of states that can all reach each other, each after those of its states' parents. This is
/// Gabow's path-based algorithm.
pub(super) fn knots(network: &Network) -> Vec<Vec<u32>> {
    let (mut places, mut is_done) = (vec![UNSEEN; network.len()], vec![false; network.len()]);
    let (mut knots, mut pending, mut borders) = (Vec::new(), Vec::new(), Vec::new());
    let goals: Vec<_> = (0..network.goal_count).collect();
    let mut branch = vec![(UNSEEN, goals.iter())];
    while let Some((state, untried)) = branch.last_mut() {
        if let Some(&next) = untried.next() {
            let place = &mut places[next as usize];
            if *place == UNSEEN {
                *place = pending.len() as u32;
                borders.push(*place);
                pending.push(next);
                branch.push((next, network.parents_of(next).iter()));
            } else if !is_done[next as usize] {
                while borders.pop_if(|border| *border > *place).is_some() {}
            }
        } else {
            if let Some(border) = borders.pop_if(|border| pending[*border as usize] == *state) {
                let knot = pending.split_off(border as usize);
                for &state in &knot {
                    is_done[state as usize] = true;
                }
                knots.push(knot);
            }
            branch.pop();
        }
    }
    knots
}

/// `None` if the number does not fit, or if it cannot be found within the limits of `work`.
pub(super) fn count(network: &Network, work: &Work) -> Option<u128> {
    let knots = knots(network);
    let mut homes = vec![(0, 0); network.len()];
    for (number, knot) in knots.iter().enumerate() {
        for (place, &state) in knot.iter().enumerate() {
            homes[state as usize] = (number, place);
        }
    }
    // For each state, the ways from there to a goal that leave its knot at once.
    let mut ways: Vec<_> =
        (0..network.len()).map(|state| u128::from(state < network.goal_count as usize)).collect();
    let (mut total, mut effort) = (0u128, Effort { work, steps: 0 });
    for (number, knot) in knots.iter().enumerate().rev() {
        let is_inside = |parent: &&u32| homes[**parent as usize].0 == number;
        let parents = |state: &u32| network.parents_of(*state).iter();
        let mut within: Vec<_> = knot.iter().map(|&state| ways[state as usize]).collect();
        if knot.len() > 1 {
            let inner = |state| {
                parents(state).filter(is_inside).map(|&parent| homes[parent as usize].1).collect()
            };
            let leads_on = |state: &u32| {
                network.is_start[*state as usize]
                    || !parents(state).all(|parent| is_inside(&parent))
            };
            let knot = Knot {
                parents: knot.iter().map(inner).collect(),
                leads_on: knot.iter().map(leads_on).collect(),
            };
            within = knot.spread(&within, &mut effort)?;
        }
        for (state, count) in knot.iter().zip(within) {
            total = total.checked_add(if network.is_start[*state as usize] { count } else { 0 })?;
            for &parent in parents(state).filter(|parent| !is_inside(parent)) {
                ways[parent as usize] = ways[parent as usize].checked_add(count)?;
            }
        }
    }
    Some(total)
}

struct Effort<'a> {
    work: &'a Work,
    steps: u64,
}

/// Its states are numbered from 0.
struct Knot {
    parents: Vec<Vec<usize>>,
    /// Whether a path can end there, or leave the knot.
    leads_on: Vec<bool>,
}

/// A bit for each state of a knot.
type Set = Vec<u64>;

fn holds(set: &Set, state: usize) -> bool {
    set[state / 64] >> (state % 64) & 1 == 1
}

impl Knot {
    /// From the ways that enter at each state, those that come to each state that leads on.
    fn spread(&self, entering: &[u128], effort: &mut Effort) -> Option<Vec<u128>> {
        let all = vec![u64::MAX; self.parents.len().div_ceil(64)];
        let (mut counts, mut open) = (vec![0u128; entering.len()], BTreeMap::new());
        let most_open = MOST_BYTES.min(effort.work.budget.limit()) / (160 + size_of_val(&all[..]));
        let mut steps: Vec<_> =
            entering.iter().copied().enumerate().filter(|&(_, ways)| ways > 0).collect();
        let mut allowed = all;
        loop {
            for (state, ways) in steps.drain(..) {
                counts[state] = counts[state].checked_add(ways)?;
                if let Some((size, ahead)) = self.ahead_of(state, &allowed, effort) {
                    let known: &mut u128 = open.entry((size, ahead, state)).or_default();
                    *known = known.checked_add(ways)?;
                }
                (effort.steps < MOST_STEPS && open.len() <= most_open).then_some(())?;
                effort.work.watch.check_clock().ok()?;
            }
            // Those with the most ahead go first, so that all that merge are there in time.
            let Some(((_, ahead, state), ways)) = open.pop_last() else { return Some(counts) };
            steps.extend(
                self.parents[state]
                    .iter()
                    .filter(|&&next| holds(&ahead, next))
                    .map(|&next| (next, ways)),
            );
            allowed = ahead;
        }
    }

    /// The other `allowed` states that `from` can reach and their number, if one of them leads on.
    fn ahead_of(&self, from: usize, allowed: &Set, effort: &mut Effort) -> Option<(usize, Set)> {
        let (mut ahead, mut found) = (vec![0; allowed.len()], vec![from]);
        let mut searched = 0;
        while let Some(&state) = found.get(searched) {
            searched += 1;
            effort.steps += self.parents[state].len() as u64;
            for &next in &self.parents[state] {
                if next != from && holds(allowed, next) && !holds(&ahead, next) {
                    ahead[next / 64] |= 1 << (next % 64);
                    found.push(next);
                }
            }
        }
        found[1..].iter().any(|&state| self.leads_on[state]).then_some((found.len(), ahead))
    }
}
