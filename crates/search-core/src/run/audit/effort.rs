//! How much of a space an audit walks.

use super::sample::Sample;
use super::verdict::Claim;
use super::view::View;
use crate::heuristic::ledger::{Coverage, MOST_STATES, Scope, TrueCosts};
use crate::heuristic::origin::Facts;
use crate::run::{Halt, Work};
use crate::{Error, StopReason};

/// A thorough audit makes so many successors. It goes on while less than one in `THIN` of its states
/// wait, as on a map or near the end of a space, up to the size of the table.
const THOROUGH: u64 = 1 << 18;
const THIN: usize = 3;
/// Any other makes one successor for so many of the search's. Each takes about ten times as long.
const SHARE: u64 = 256;
/// Of the time that is left.
const TIME_SHARE: u32 = 3;
/// Rules for pruning are tried on one sequence for so many successors, and on so many from one state.
const SUCCESSORS_PER_SEQUENCE: u64 = 16;
const SEQUENCES_PER_STATE: usize = 64;
/// Without a limit on memory, "no solution" is confirmed within this, or so many times the search's.
const BYTES_TO_CONFIRM: (usize, usize) = (512 << 20, 8);

/// Walks on from the states that `sample` has, all of which get their turn, and judges the claim.
pub(super) fn examine(
    sample: &mut Sample,
    view: &mut dyn View,
    (claim, scope): (&Claim, &Scope),
    (generated, tables): (u64, Facts),
    work: &Work,
) -> Result<Coverage, Error> {
    let (seeds, room) = (sample.len(), work.budget.limit().saturating_sub(work.budget.used()));
    let allowed = (generated / SHARE).max(if scope.is_thorough { THOROUGH } else { 0 });
    let thorough = |states: u64| if scope.is_thorough { states as usize } else { 0 };
    let if_thin = thorough(tables.entries.clamp(THOROUGH, MOST_STATES as u64));
    // The builder of a dense table cannot tell a one-way move from a backward one.
    let anyway = thorough(if tables.is_dense && tables.entries <= MOST_STATES as u64 {
        tables.entries
    } else {
        0
    });
    let deadline = work.watch.time_left().map(|left| work.watch.elapsed() + left / TIME_SHARE);
    let is_late = || {
        work.watch.check_clock().is_err() || deadline.is_some_and(|end| work.watch.elapsed() >= end)
    };
    let mut coverage = Coverage::Sample;
    while !sample.is_whole() {
        let is_thin = THIN * (sample.len() - sample.next) < sample.len();
        let is_wanted =
            sample.successors < allowed || sample.len() <= if is_thin { if_thin } else { anyway };
        if sample.next >= seeds && !is_wanted {
            break;
        }
        if sample.next >= seeds && (sample.next - seeds).is_multiple_of(32) && is_late()
            || !sample.expand_next(view, &scope.known, (room, THOROUGH as usize))
        {
            coverage = Coverage::CutShort;
            break;
        }
    }
    let ways = claim.judge(sample, view)?;
    if sample.is_whole() {
        let costs = sample.index.hashes.iter().zip(ways).map(|(&hash, way)| (hash, way.cost));
        return Ok(Coverage::Whole(costs.collect()));
    }
    let mut sequences = (sample.successors / SUCCESSORS_PER_SEQUENCE) as usize;
    for state in 0..sample.next {
        if sequences >= SEQUENCES_PER_STATE && !view.is_goal(state) {
            let mut left = SEQUENCES_PER_STATE;
            view.try_pruning(state, &mut left)?;
            sequences -= SEQUENCES_PER_STATE - left;
        }
    }
    Ok(coverage)
}

/// Proves that there is no solution, by a walk that assumes nothing. It can be paused.
pub(super) fn confirm(
    sample: &mut Sample,
    view: &mut dyn View,
    claim: &Claim,
    work: &mut Work,
) -> Result<(), Halt> {
    let limit = Some(work.budget.limit()).filter(|&limit| limit < usize::MAX);
    let ample = BYTES_TO_CONFIRM.0.max(work.budget.peak().saturating_mul(BYTES_TO_CONFIRM.1));
    let room = limit.map_or(ample, |limit| limit.saturating_sub(work.budget.used()));
    let nothing = TrueCosts::default();
    while !sample.is_whole() {
        if view.is_goal(sample.next) {
            claim.judge(sample, view)?;
        }
        work.check()?;
        let before = sample.successors;
        let has_fitted = sample.expand_next(view, &nothing, (room, usize::MAX));
        work.stats.generated += sample.successors - before;
        if !has_fitted && limit.is_some() {
            return Err(StopReason::Memory.into());
        } else if !has_fitted {
            let finding = format!(
                "the tables or the pruning leave no solution from {}, but the space is too large to \
                 confirm that without them: it has over {} states",
                view.show(sample.starts[0]),
                sample.len(),
            );
            let cure = "Rule such starts out by an argument of your own, such as their parity, or allow more \
                        memory with `Limits::memory`. If there should be a solution, the table is wrong: \
                        moves without an inverse need `Plan::backward`.";
            return Err(Error::unsound(finding, cure).into());
        }
        work.stats.expanded += 1;
    }
    Ok(())
}
