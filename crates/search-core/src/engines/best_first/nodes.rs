//! All that is known of each node but its state, which the closed set keeps under the same number.

use crate::SearchSpace;
use crate::cost::Arithmetic;
use crate::engine::Total;
use crate::engine::arena::Arena;
use crate::frontier::NodeId;
use crate::memory::{Budget, OutOfMemory};
use std::convert::Infallible;

pub(crate) const NO_PARENT: NodeId = NodeId::MAX;
const IS_OPEN: u32 = 1 << 31;

/// The best path known to a node.
#[derive(Clone)]
pub(crate) struct Arrival<Action, Cost> {
    pub parent: NodeId,
    pub depth: u32,
    pub g: Total<Cost>,
    pub action: Option<Action>,
}

#[derive(Clone)]
struct Record<Action, Cost, Memo> {
    parent: NodeId,
    /// The depth, with [`IS_OPEN`] set while the node waits in the frontier.
    depth_and_flag: u32,
    g: Cost,
    memo: Memo,
    previous: Option<Action>,
}

const _: () = assert!(size_of::<Record<[u8; 2], u32, u8>>() == 16);

/// A search uses the arenas that its types call for, and the others stay empty. It cannot choose by
/// type alone, because a [`Workspace`](super::Workspace) puts no bounds on these.
#[derive(Clone)]
pub(crate) struct Records<Action, Cost, Memo> {
    with_actions: Arena<Record<Action, Cost, Memo>>,
    without_actions: Arena<Record<Infallible, Cost, Memo>>,
    /// Each g as it was summed, where the cost type would round it.
    unrounded: Arena<u64>,
}

impl<Action, Cost, Memo> Default for Records<Action, Cost, Memo> {
    fn default() -> Self {
        Self {
            with_actions: Arena::default(),
            without_actions: Arena::default(),
            unrounded: Arena::default(),
        }
    }
}

impl<Action, Cost, Memo> Records<Action, Cost, Memo> {
    pub fn clear(&mut self) {
        self.with_actions.clear();
        self.without_actions.clear();
        self.unrounded.clear();
    }
}

/// Evaluates `$use` on the arena that the space `S` calls for.
macro_rules! with_arena {
    ($records:expr, $($borrow:ident)? |$arena:ident| $use:expr) => {
        if S::HAS_UNDO {
            let $arena = &$($borrow)? $records.with_actions;
            $use
        } else {
            let $arena = &$($borrow)? $records.without_actions;
            $use
        }
    };
}

#[derive(Clone)]
pub(crate) struct Nodes<S: SearchSpace, Memo>(pub Records<S::Action, S::Cost, Memo>);

impl<S: SearchSpace, Memo> Nodes<S, Memo> {
    #[inline(always)]
    pub fn len(&self) -> u32 {
        with_arena!(self.0, |records| records.len())
    }

    #[inline(always)]
    pub fn make_room(&mut self, budget: &mut Budget) -> Result<(), OutOfMemory> {
        if S::Cost::ROUNDS_SUMS {
            self.0.unrounded.make_room(budget)?;
        }
        with_arena!(self.0, mut |records| records.make_room(budget))
    }

    /// Call [`Nodes::make_room`] first.
    #[inline(always)]
    pub fn push(&mut self, arrival: Arrival<S::Action, S::Cost>, memo: Memo, is_open: bool) {
        let Arrival { parent, depth, g, action } = arrival;
        if S::Cost::ROUNDS_SUMS {
            self.0.unrounded.push(g.0);
        }
        let (depth_and_flag, g) = (if is_open { depth | IS_OPEN } else { depth }, g.to_cost());
        if S::HAS_UNDO {
            self.0.with_actions.push(Record { parent, depth_and_flag, g, memo, previous: action });
        } else {
            self.0.without_actions.push(Record { parent, depth_and_flag, g, memo, previous: None });
        }
    }

    /// Gives a node another path, and opens it.
    #[inline(always)]
    pub fn reroute(&mut self, node: NodeId, arrival: Arrival<S::Action, S::Cost>) {
        let Arrival { parent, depth, g, action } = arrival;
        if S::Cost::ROUNDS_SUMS {
            self.0.unrounded[node] = g.0;
        }
        with_arena!(self.0, mut |records| {
            let record = &mut records[node];
            (record.parent, record.depth_and_flag, record.g) = (parent, depth | IS_OPEN, g.to_cost());
        });
        if S::HAS_UNDO {
            self.0.with_actions[node].previous = action;
        }
    }

    /// If the node was open, returns its g, its depth and its memo.
    #[inline(always)]
    pub fn close(&mut self, node: NodeId) -> Option<(Total<S::Cost>, u32, &Memo)> {
        with_arena!(self.0, mut |records| {
            let record = &mut records[node];
            if record.depth_and_flag & IS_OPEN == 0 {
                return None;
            }
            record.depth_and_flag &= !IS_OPEN;
            let g = if S::Cost::ROUNDS_SUMS { self.0.unrounded[node] } else { record.g.to_code() };
            Some((Total::from_code(g), record.depth_and_flag, &record.memo))
        })
    }

    #[inline(always)]
    pub fn is_open(&self, node: NodeId) -> bool {
        with_arena!(self.0, |records| records[node].depth_and_flag) & IS_OPEN != 0
    }

    #[inline(always)]
    pub fn depth(&self, node: NodeId) -> u32 {
        with_arena!(self.0, |records| records[node].depth_and_flag) & !IS_OPEN
    }

    #[inline(always)]
    pub fn g(&self, node: NodeId) -> Total<S::Cost> {
        Total::from_code(if S::Cost::ROUNDS_SUMS {
            self.0.unrounded[node]
        } else {
            with_arena!(self.0, |records| records[node].g).to_code()
        })
    }

    #[inline(always)]
    pub fn memo(&self, node: NodeId) -> &Memo {
        with_arena!(self.0, |records| &records[node].memo)
    }

    #[inline(always)]
    pub fn previous(&self, node: NodeId) -> Option<&S::Action> {
        if S::HAS_UNDO { self.0.with_actions[node].previous.as_ref() } else { None }
    }

    #[inline(always)]
    pub fn parent(&self, node: NodeId) -> Option<NodeId> {
        let parent = with_arena!(self.0, |records| records[node].parent);
        if parent == NO_PARENT { None } else { Some(parent) }
    }
}
