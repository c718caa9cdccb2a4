//! From a search's steps to its tree.

use super::{Bound, Fate, Frame, Step, Tree, TreeNode};
use crate::run::Total;
use crate::{Cost, Observer, OpenNode, SearchSpace};
use std::collections::HashMap;
use std::fmt;
use std::hash::Hash;

/// An [`Observer`] that keeps the beginning of a search as a [`Tree`]. Once it is full, the search
/// goes on at its usual speed. The [module](super) has an example.
pub struct Recorder<State, Action, Cost> {
    /// Without the text of states and actions.
    tree: Tree,
    kept: Vec<Kept<State, Action, Cost>>,
    /// The open and closed nodes of this pass.
    by_state: HashMap<State, Vec<usize>>,
    /// For each depth, the node that was closed last.
    parents: Vec<usize>,
    goal: Option<usize>,
    frame_count: usize,
    max_nodes: usize,
    /// The most frames, and the most of an open list.
    film: Option<(usize, usize)>,
}

struct Kept<State, Action, Cost> {
    state: State,
    action: Option<Action>,
    g: Cost,
    depth: usize,
}

impl<State: Clone + Eq + Hash, Action: Clone, C: Cost> Recorder<State, Action, C> {
    /// A recorder for at most so many nodes.
    pub fn new(max_nodes: usize) -> Self {
        Self {
            tree: Tree::default(),
            kept: Vec::new(),
            by_state: HashMap::new(),
            parents: Vec::new(),
            goal: None,
            frame_count: 0,
            max_nodes,
            film: None,
        }
    }

    /// Also keeps [`Tree::frames`], each with the first `max_open` nodes of the open list, and is full
    /// after `max_frames`. The search then copies its open list at every step until its run ends.
    #[must_use]
    pub fn with_frames(self, max_frames: usize, max_open: usize) -> Self {
        Self { film: Some((max_frames, max_open)), ..self }
    }

    /// Whether it has had to leave something out, and listens no more.
    pub fn is_full(&self) -> bool {
        self.tree.is_cut_short
    }

    /// The tree so far, with states and actions as `Debug` shows them.
    pub fn tree(&self) -> Tree
    where
        State: fmt::Debug,
        Action: fmt::Debug,
    {
        self.tree_with(|state| format!("{state:?}"), |_, action| format!("{action:?}"))
    }

    /// The tree so far. `write_action` is also given the state before the action.
    pub fn tree_with(
        &self,
        draw_state: impl Fn(&State) -> String,
        write_action: impl Fn(&State, &Action) -> String,
    ) -> Tree {
        let mut tree = self.tree.clone();
        for (node, Kept { state, action, .. }) in tree.nodes.iter_mut().zip(&self.kept) {
            node.state = draw_state(state);
            if let (Some(parent), Some(action)) = (node.parent, action) {
                node.action = write_action(&self.kept[parent].state, action);
            }
        }
        for node in std::iter::successors(self.goal, |&node| self.tree.nodes[node].parent) {
            tree.nodes[node].is_on_solution = true;
        }
        tree
    }

    fn record(&mut self, step: &Step<State, Action, C>) {
        let begins_frame =
            matches!(step, Step::Begin(_) | Step::Removed { fate: Fate::Closed | Fate::Goal, .. });
        let adds_nodes = matches!(step, Step::Begin(_) | Step::Created { .. });
        self.tree.is_cut_short |= adds_nodes && self.kept.len() >= self.max_nodes
            || begins_frame && self.film.is_some_and(|(most, _)| self.frame_count >= most);
        if self.is_full() {
            return;
        }
        match *step {
            Step::Begin(bound) => self.begin(bound),
            Step::Created { state, g, depth, action, h, fate, replaces } => {
                if replaces && let Some(earlier) = self.find_open(state, |_| true) {
                    self.settle(earlier, Fate::Duplicate);
                }
                let (state, action) = (state.clone(), action.cloned());
                self.create(Kept { state, action, g, depth: depth as usize }, h, fate);
            }
            Step::Removed { state, g, depth, fate } => {
                let is_it = |kept: &Kept<_, _, C>| kept.g == g && kept.depth as u64 == depth;
                let Some(node) = self.find_open(state, is_it) else { return };
                if begins_frame {
                    self.begin_frame(Some(node));
                }
                self.settle(node, fate);
            }
        }
    }

    fn begin(&mut self, bound: Bound<C>) {
        self.tree.passes.push(match bound {
            Bound::None => Bound::None,
            Bound::Moves(moves) => Bound::Moves(moves),
            Bound::Cost(cost) => Bound::Cost(cost.to_string()),
        });
        self.by_state.clear();
        self.begin_frame(None);
    }

    fn begin_frame(&mut self, node: Option<usize>) {
        self.frame_count += 1;
        if self.film.is_some() {
            let pass = self.tree.passes.len() - 1;
            self.tree.frames.push(Frame { pass, node, open: Vec::new(), open_len: 0 });
        }
    }

    fn create(&mut self, kept: Kept<State, Action, C>, h: Option<C>, fate: Fate) {
        let Some(pass) = self.tree.passes.len().checked_sub(1) else { return };
        let f = Total::of(kept.g).and_then(|g| g.plus_estimate(h)).ok().flatten();
        let frame = self.frame_count - 1;
        if fate == Fate::Open {
            self.by_state.entry(kept.state.clone()).or_default().push(self.kept.len());
        }
        self.tree.nodes.push(TreeNode {
            pass,
            parent: kept.depth.checked_sub(1).and_then(|above| self.parents.get(above).copied()),
            state: String::new(),
            action: String::new(),
            g: kept.g.to_string(),
            h: h.map(|h| h.to_string()),
            f: f.map(|f| f.to_cost().to_string()),
            fate,
            is_on_solution: false,
            open_during: frame..if fate == Fate::Open { usize::MAX } else { frame },
        });
        self.kept.push(kept);
    }

    fn find_open(
        &self,
        state: &State,
        is_it: impl Fn(&Kept<State, Action, C>) -> bool,
    ) -> Option<usize> {
        let mut nodes = self.by_state.get(state)?.iter().copied();
        nodes.find(|&node| self.tree.nodes[node].fate == Fate::Open && is_it(&self.kept[node]))
    }

    fn settle(&mut self, index: usize, fate: Fate) {
        let (node, depth) = (&mut self.tree.nodes[index], self.kept[index].depth);
        (node.fate, node.open_during.end) = (fate, self.frame_count - 1);
        match fate {
            Fate::Closed => {
                self.parents.resize(self.parents.len().max(depth + 1), index);
                self.parents[depth] = index;
            }
            Fate::Goal => self.goal = Some(index),
            _ => {}
        }
    }

    fn note_open_list(&mut self, list: &[OpenNode<State, C>]) {
        let Some((_, max_open)) = self.film.filter(|_| !self.is_full()) else { return };
        let (nodes, mut is_listed) = (&self.tree.nodes, vec![false; self.kept.len()]);
        let mut open = Vec::new();
        for OpenNode { state, g, .. } in list {
            let alike = self.by_state.get(state).into_iter().flatten().copied();
            let alike = alike.filter(|&node| !is_listed[node] && self.kept[node].g == *g);
            // A lazy walk lists its branch, of which only the end is open.
            let found = alike.max_by_key(|&node| (nodes[node].fate == Fate::Open, node));
            found.inspect(|&node| is_listed[node] = true);
            open.extend(found.filter(|_| open.len() < max_open));
        }
        let Some(frame) = self.tree.frames.last_mut() else { return };
        (frame.open, frame.open_len) = (open, list.len());
        // A beam discards nodes without a word.
        let pass = frame.pass;
        for (node, is_listed) in is_listed.into_iter().enumerate() {
            let TreeNode { fate, pass: its_pass, .. } = self.tree.nodes[node];
            if !is_listed && fate == Fate::Open && its_pass == pass {
                self.settle(node, Fate::Pruned);
            }
        }
    }
}

impl<S: SearchSpace> Observer<S> for Recorder<S::State, S::Action, S::Cost> {
    fn watches_tree(&self) -> bool {
        !self.is_full()
    }

    fn tree_step(&mut self, step: &Step<S::State, S::Action, S::Cost>) {
        self.record(step);
    }

    fn watches_open_list(&self) -> bool {
        self.film.is_some() && !self.is_full()
    }

    fn open_list(&mut self, open: &[OpenNode<S::State, S::Cost>]) {
        self.note_open_list(open);
    }
}

impl<State, Action, Cost> fmt::Debug for Recorder<State, Action, Cost> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Recorder").field("nodes", &self.kept.len()).finish_non_exhaustive()
    }
}
