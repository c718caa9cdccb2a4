//! All that is known of each node but its state, which the closed set keeps under the same number.

use super::frontier::NodeId;
use crate::Cost;
use crate::memory::{Budget, OutOfMemory};
use crate::run::arena::Arena;
use crate::run::{Packed, Total};

pub(crate) const NO_PARENT: NodeId = NodeId::MAX;
const IS_OPEN: u32 = 1 << 31;

/// A path to a node, by its last step.
#[derive(Clone)]
pub(crate) struct Link<Action, C: Cost> {
    pub parent: NodeId,
    pub depth: u32,
    pub g: Total<C>,
    /// `None` for a start, and where nothing will look at it.
    pub action: Option<Action>,
}

#[derive(Clone)]
struct Record<C: Cost, Memo> {
    parent: NodeId,
    /// The depth, with [`IS_OPEN`] set while the node waits in the frontier.
    depth_and_flag: u32,
    g: Packed<C>,
    memo: Memo,
}

#[derive(Clone)]
pub(crate) struct Nodes<Action, C: Cost, Memo> {
    records: Arena<Record<C, Memo>>,
    /// The action that led to each node. It stays empty for a space that has no undo to skip.
    pub actions: Arena<Option<Action>>,
}

impl<Action, C: Cost, Memo> Default for Nodes<Action, C, Memo> {
    fn default() -> Self {
        Self { records: Arena::default(), actions: Arena::default() }
    }
}

impl<Action, C: Cost, Memo> Nodes<Action, C, Memo> {
    #[inline]
    pub fn len(&self) -> u32 {
        self.records.len()
    }

    pub fn clear(&mut self) {
        self.records.clear();
        self.actions.clear();
    }

    #[inline]
    pub fn make_room(&mut self, budget: &mut Budget) -> Result<(), OutOfMemory> {
        self.records.make_room(budget)
    }

    /// Call [`Nodes::make_room`] first.
    #[inline]
    pub fn push(
        &mut self,
        &Link { parent, depth, g, .. }: &Link<Action, C>,
        memo: Memo,
        is_open: bool,
    ) {
        let depth_and_flag = if is_open { depth | IS_OPEN } else { depth };
        self.records.push(Record { parent, depth_and_flag, g: Packed::new(g), memo });
    }

    /// Gives a node another path, and opens it.
    #[inline]
    pub fn relink(&mut self, node: NodeId, &Link { parent, depth, g, .. }: &Link<Action, C>) {
        let record = &mut self.records[node];
        (record.parent, record.depth_and_flag) = (parent, depth | IS_OPEN);
        record.g = Packed::new(g);
    }

    /// If the node was open, returns its g, its depth and its memo.
    #[inline]
    pub fn close(&mut self, node: NodeId) -> Option<(Total<C>, u32, &Memo)> {
        let record = &mut self.records[node];
        if record.depth_and_flag & IS_OPEN == 0 {
            return None;
        }
        record.depth_and_flag &= !IS_OPEN;
        Some((record.g.get(), record.depth_and_flag, &record.memo))
    }

    #[inline]
    pub fn is_open(&self, node: NodeId) -> bool {
        self.records[node].depth_and_flag & IS_OPEN != 0
    }

    #[inline]
    pub fn depth(&self, node: NodeId) -> u32 {
        self.records[node].depth_and_flag & !IS_OPEN
    }

    #[inline]
    pub fn g(&self, node: NodeId) -> Total<C> {
        self.records[node].g.get()
    }

    #[inline]
    pub fn memo(&self, node: NodeId) -> &Memo {
        &self.records[node].memo
    }

    #[inline]
    pub fn parent(&self, node: NodeId) -> Option<NodeId> {
        Some(self.records[node].parent).filter(|&parent| parent != NO_PARENT)
    }
}
