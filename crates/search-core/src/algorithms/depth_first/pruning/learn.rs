//! Finding the redundant sequences, and testing them, by trying all in order from the earliest.

use super::{History, Move, MovePruning};
use crate::run::audit::Pruning;
use crate::run::sample::sample;
use crate::run::{Total, successor};
use crate::space::hash::StateMap;
use crate::{Error, SearchSpace};
use std::collections::BTreeMap;

const LONGEST_RULE: usize = 64;
/// Learned rules are tried on states that are spread over a sample of this size: on a few at least,
/// and on more while that takes few sequences.
const SAMPLE: usize = 512;
const LEAST_SPOT_CHECKS: usize = 8;
const FEW_SEQUENCES: usize = 4096;

/// The least cost at which the sequences so far, from one state, have reached each other state.
struct Reached<S: SearchSpace>(StateMap<S::State, Total<S::Cost>>);

/// The numbers of a sequence's moves, and the state at its end.
type Lost<S> = (Vec<usize>, <S as SearchSpace>::State);

/// Where a sequence ends, and its cost.
type End<S> = (<S as SearchSpace>::State, Total<<S as SearchSpace>::Cost>);

impl<S: SearchSpace> Reached<S> {
    fn from(start: &S::State) -> Self {
        Self([(start.clone(), Total::ZERO)].into_iter().collect())
    }

    /// Whether no earlier sequence has done as well.
    fn is_improved_by(&mut self, (state, cost): &End<S>) -> bool {
        let least = self.0.entry(state.clone()).or_insert(Total::UNBOUNDED);
        let is_better = least.exceeds(*cost);
        if is_better {
            *least = *cost;
        }
        is_better
    }
}

/// Where one more move leads, in the order of the moves' numbers.
fn onward<S: SearchSpace>(
    space: &S,
    (state, cost): &End<S>,
) -> Result<Vec<(usize, End<S>)>, Error> {
    let mut ends = Vec::new();
    for (position, action) in space.actions(state).enumerate() {
        let number = space.move_number(&action, position);
        let (child, step) = successor(space, state, action);
        ends.extend(cost.plus(step)?.map(|cost| (number, (child, cost))));
    }
    ends.sort_by_cached_key(|&(number, _)| number);
    Ok(ends)
}

/// A sequence, with its end from each sample in which it is the best way there.
struct Sequence<S: SearchSpace> {
    moves: Vec<Move>,
    ends: Vec<(usize, End<S>)>,
}

pub(super) fn learn<S: SearchSpace>(
    space: &S,
    samples: &[S::State],
    budget: usize,
) -> Result<MovePruning, Error> {
    let mut reached: Vec<Reached<S>> = samples.iter().map(Reached::from).collect();
    let ends = samples.iter().map(|state| (state.clone(), Total::ZERO)).enumerate().collect();
    let mut layer = vec![Sequence::<S> { moves: Vec::new(), ends }];
    let (mut pruning, mut spent, mut last_size) = (MovePruning::default(), 0, samples.len());
    for _ in 0..LONGEST_RULE {
        let (mut longer, mut rules) = (Vec::new(), pruning.rules.clone());
        for Sequence { moves, ends } in layer {
            let step =
                |history, &number| History::after(pruning.after(history), usize::from(number));
            let row = pruning.after(moves.iter().fold(History::EMPTY, step));
            let mut by_move = BTreeMap::<Move, Vec<_>>::new();
            for (sample, end) in ends {
                for (number, end) in onward(space, &end)? {
                    if History::after(row, number) != History::REDUNDANT
                        && let Ok(number) = Move::try_from(number)
                    {
                        let is_best = reached[sample].is_improved_by(&end);
                        by_move.entry(number).or_default().extend(is_best.then_some((sample, end)));
                    }
                }
            }
            for (number, ends) in by_move {
                let moves = [&moves[..], &[number]].concat();
                if ends.is_empty() {
                    rules.push(moves.len() as u8);
                    rules.extend(moves);
                } else {
                    longer.push(Sequence { moves, ends });
                }
            }
        }
        (pruning, layer) = (MovePruning::from_bytes(rules), longer);
        let size: usize = layer.iter().map(|sequence| sequence.ends.len()).sum();
        spent += size;
        if size == 0 || spent + size * size / last_size > budget {
            break;
        }
        last_size = size;
    }
    let others = sample(space, samples.iter().cloned(), samples.len() + SAMPLE, 0)?;
    let others = others.iter().skip(samples.len()).rev();
    let per_sample = 2 * spent / samples.len().max(1) + 1;
    let checks = LEAST_SPOT_CHECKS.max(FEW_SEQUENCES / per_sample);
    for state in others.clone().step_by(others.len().div_ceil(checks).max(1)) {
        pruning.try_at(space, state, &mut { per_sample })?;
    }
    Ok(pruning)
}

impl MovePruning {
    /// A sequence from `start` that is pruned though it is not redundant there, and where it ends,
    /// if there is one within the `budget`.
    pub(crate) fn lost_sequence<S: SearchSpace>(
        &self,
        space: &S,
        start: &S::State,
        budget: &mut usize,
    ) -> Result<Option<Lost<S>>, Error> {
        let mut reached = Reached::<S>::from(start);
        let mut layer = vec![(Vec::new(), History::EMPTY, (start.clone(), Total::ZERO))];
        for _ in 0..self.automaton.longest_rule {
            for (moves, history, end) in std::mem::take(&mut layer) {
                for (number, end) in onward(space, &end)? {
                    if reached.is_improved_by(&end) {
                        let moves = [&moves[..], &[number]].concat();
                        match History::after(self.after(history), number) {
                            History::REDUNDANT => return Ok(Some((moves, end.0))),
                            _ if *budget == 0 => return Ok(None),
                            history => layer.push((moves, history, end)),
                        }
                        *budget -= 1;
                    }
                }
            }
        }
        Ok(None)
    }
}
