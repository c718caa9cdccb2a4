//! A round of a beam's lanes on several threads.

use super::lane::{Brief, Lane, Stage};
use crate::run::{Halt, Run};
use crate::{Heuristic, SearchSpace};

type Share<S, H> = fn(
    &mut [Lane<S, <H as Heuristic<S>>::Memo>],
    &Brief<S, H>,
    Stage,
    &mut Run<S>,
) -> Option<Result<(), Halt>>;

/// Who runs the lanes. The function for threads is named where its bounds are known to hold.
pub(crate) struct Threads<S: SearchSpace, H: Heuristic<S>>(Option<Share<S, H>>);

impl<S: SearchSpace, H: Heuristic<S>> Clone for Threads<S, H> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<S: SearchSpace, H: Heuristic<S>> Copy for Threads<S, H> {}

impl<S: SearchSpace, H: Heuristic<S>> Threads<S, H> {
    pub const ONE: Self = Self(None);

    pub(super) fn count(self, run: &Run<S>) -> usize {
        self.0.map_or(1, |_| run.limits.thread_count(None))
    }

    /// Does a round, unless that is better left to the calling thread.
    pub(super) fn share(
        self,
        lanes: &mut [Lane<S, H::Memo>],
        brief: &Brief<S, H>,
        stage: Stage,
        run: &mut Run<S>,
    ) -> Option<Result<(), Halt>> {
        self.0?(lanes, brief, stage, run)
    }
}

#[cfg(feature = "parallel")]
mod parallel {
    use super::{Brief, Halt, Heuristic, Lane, Run, SearchSpace, Stage, Threads};
    use crate::algorithms::beams::beam::ROUND;
    use crate::run::{Work, fork};

    /// The work that is worth a thread's start.
    const GRAIN_SECONDS: f64 = 150e-6;
    /// The most expansions between two looks at the clock.
    const BATCH: usize = 16;

    impl<S, H> Threads<S, H>
    where
        S: SearchSpace<State: Send + Sync, Action: Send> + Sync,
        H: Heuristic<S, Memo: Send> + Sync,
    {
        /// As many as the limits allow.
        pub const ALL: Self = Self(Some(Self::round));

        fn round(
            lanes: &mut [Lane<S, H::Memo>],
            brief: &Brief<S, H>,
            stage: Stage,
            run: &mut Run<S>,
        ) -> Option<Result<(), Halt>> {
            let stats = run.work.stats_now();
            let nodes_left = run.work.watch.nodes_left(stats.expanded) / lanes.len() as u64;
            let quota = nodes_left.min(ROUND as u64) as usize;
            let per_expansion = stats.elapsed.as_secs_f64() / stats.expanded.max(1) as f64;
            let nodes: usize = lanes
                .iter()
                .map(|lane| {
                    match stage {
                        Stage::SameLayer => lane.layer.len(),
                        Stage::NextLayer => lane.candidates().min(brief.plan.width / lanes.len()),
                    }
                    .min(quota)
                })
                .sum();
            let grains = nodes as f64 * per_expansion / GRAIN_SECONDS;
            let threads = run.limits.thread_count(None).min(grains as usize);
            if threads < 2 {
                return None;
            }

            let part = run.work.part(lanes.len());
            let mut parts: Vec<_> =
                lanes.iter_mut().map(|lane| (lane, part.clone(), Ok(()))).collect();
            fork(&mut parts, threads, &|(lane, work, ended)| {
                // Its counts change all the time, so they are kept away from the other threads'.
                let mut own = std::mem::take(work);
                *ended = Self::do_part(lane, brief, (stage, quota), &mut own);
                *work = own;
            });
            run.work.absorb(&mut parts.iter().map(|(_, work, _)| work));
            let halts = parts.into_iter().filter_map(|(_, _, ended)| ended.err());
            // After a pause the beam goes on, which a lane that has failed must not.
            let gravity = |halt: &Halt| {
                (matches!(halt, Halt::Fault(_)), *halt == crate::StopReason::Memory.into())
            };
            Some(halts.max_by_key(gravity).map_or_else(|| run.check(), Err))
        }

        fn do_part(
            lane: &mut Lane<S, H::Memo>,
            brief: &Brief<S, H>,
            (stage, quota): (Stage, usize),
            work: &mut Work,
        ) -> Result<(), Halt> {
            lane.prepare(brief, stage, &mut work.budget)?;
            for count in 0..lane.layer.len().min(quota) {
                if count % BATCH == 0 {
                    work.watch.check_clock()?;
                }
                lane.expand_one(brief, work)?;
            }
            Ok(())
        }
    }
}
