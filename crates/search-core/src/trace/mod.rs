//! The tree of a search, to look at.
//!
//! ```
//! use search_core::{BestFirst, Limits, Search, from_fn, trace::Recorder};
//!
//! let numbers = from_fn(|&n: &u32| [(n + 1, 1u32), (n * 2, 1)], |&n| n == 6);
//! let mut recorder = Recorder::new(500);
//! BestFirst::bfs(&numbers).start(1).run_observed(&Limits::none(), &mut recorder)?;
//! let dot = recorder.tree().to_dot();
//! assert!(dot.starts_with("digraph"));
//! # Ok::<(), search_core::Error>(())
//! ```
//!
//! [`BestFirst`](crate::BestFirst) and [`DepthFirst`](crate::DepthFirst) searches have a tree, unless
//! they are parallel. Those that combine several searches have none:
//! [`Auto`](crate::Algorithm::Auto), portfolios, beams that widen, and bidirectional search.

mod dot;
mod recorder;

pub use crate::run::step::{Bound, Fate, Step};
pub use recorder::Recorder;

/// What a [`Recorder`] has seen, with states, actions and costs as text.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Tree {
    /// The bound of each pass. A best-first search has one pass.
    pub passes: Vec<Bound<String>>,
    /// The starts and every successor, in the order of their creation.
    pub nodes: Vec<TreeNode>,
    /// The search as a film, if the recorder was [asked for it](Recorder::with_frames).
    pub frames: Vec<Frame>,
    /// Whether the recorder was full before the search ended.
    pub is_cut_short: bool,
}

/// A node of a [`Tree`].
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct TreeNode {
    /// An index into [`Tree::passes`].
    pub pass: usize,
    /// An index into [`Tree::nodes`], or `None` for a start.
    pub parent: Option<usize>,
    /// Its state.
    pub state: String,
    /// The action that led to it; empty for a start.
    pub action: String,
    /// The cost of its path.
    pub g: String,
    /// The estimate, or `None` for a dead end.
    pub h: Option<String>,
    /// Their sum.
    pub f: Option<String>,
    /// What became of it.
    pub fate: Fate,
    /// Whether it lies on the last solution, which is the best.
    pub is_on_solution: bool,
    /// The frames in which it is open. It appears in the first, and has its fate after the last.
    pub open_during: std::ops::Range<usize>,
}

/// The beginning of a pass, or a node's turn with all that follows until the next one's.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Frame {
    /// An index into [`Tree::passes`].
    pub pass: usize,
    /// The node that is expanded or found to be a goal, or `None` at the beginning of a pass.
    pub node: Option<usize>,
    /// The first nodes of the [open list](crate::Observer::open_list) after that.
    pub open: Vec<usize>,
    /// The length of the whole list.
    pub open_len: usize,
}
