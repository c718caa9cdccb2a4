//! The beginning of a search, as the page steps through it.

use search_core::trace::{self, Bound, Fate};
use serde::Serialize;

/// A big Fix me board has up to 40 successors of each node.
pub const MAX_NODES: usize = 12_000;
pub const MAX_FRAMES: usize = 300;
/// The most of an open list that is shown.
pub const MAX_OPEN: usize = 30;

#[derive(Serialize)]
pub struct Tree {
    passes: Vec<Pass>,
    nodes: Vec<Node>,
    frames: Vec<Frame>,
    cut_short: bool,
}

#[derive(Serialize)]
struct Pass {
    max_moves: Option<u64>,
    max_f: Option<u64>,
}

#[derive(Serialize)]
struct Node {
    pass: usize,
    parent: Option<usize>,
    /// Parted by spaces.
    cells: String,
    action: String,
    g: Option<u64>,
    h: Option<u64>,
    fate: &'static str,
    on_solution: bool,
    /// The frames in which it appears, and in which it meets its fate.
    born: usize,
    settled: Option<usize>,
}

#[derive(Serialize)]
struct Frame {
    pass: usize,
    node: Option<usize>,
    open: Vec<usize>,
    open_count: usize,
}

impl Tree {
    pub fn new(tree: &trace::Tree) -> Self {
        let pass = |bound: &Bound<String>| match bound {
            Bound::Moves(moves) => Pass { max_moves: Some(*moves), max_f: None },
            Bound::Cost(cost) => Pass { max_moves: None, max_f: cost.parse().ok() },
            _ => Pass { max_moves: None, max_f: None },
        };
        let frame = |trace::Frame { pass, node, open, open_len, .. }: &trace::Frame| Frame {
            pass: *pass,
            node: *node,
            open: open.clone(),
            open_count: *open_len,
        };
        // The nodes may have run out in the middle of a frame.
        let is_broken_off = tree.is_cut_short && tree.nodes.len() == MAX_NODES;
        let whole_frames = tree.frames.len() - usize::from(is_broken_off);
        Self {
            passes: tree.passes.iter().map(pass).collect(),
            nodes: tree.nodes.iter().map(Node::new).collect(),
            frames: tree.frames[..whole_frames].iter().map(frame).collect(),
            cut_short: tree.is_cut_short,
        }
    }
}

impl Node {
    fn new(node: &trace::TreeNode) -> Self {
        Self {
            pass: node.pass,
            parent: node.parent,
            cells: cells_of(&node.state).collect::<Vec<_>>().join(" "),
            action: node.action.clone(),
            g: node.g.parse().ok(),
            h: node.h.as_ref().and_then(|h| h.parse().ok()),
            fate: match node.fate {
                Fate::Closed => "closed",
                Fate::Goal => "goal",
                Fate::Pruned => "pruned",
                Fate::Duplicate => "duplicate",
                _ => "open",
            },
            on_solution: node.is_on_solution,
            born: node.open_during.start,
            settled: (node.fate != Fate::Open).then_some(node.open_during.end),
        }
    }
}

pub fn cells_of(drawing: &str) -> impl Iterator<Item = &str> {
    drawing.split([',', ' ', '\n']).filter(|cell| !cell.is_empty())
}
