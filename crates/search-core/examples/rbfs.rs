//! An algorithm of one's own on the engine kit: recursive best-first search (Korf, 1993).
//!
//! It expands nodes in A*'s order and keeps only one branch with its siblings. The kit adds limits,
//! pausing, checked sums and an honest guarantee.
use search_core::engine::{
    Ending, Evidence, Halt, Run, Total, Tracker, onward_actions, replay, successor,
};
use search_core::{Heuristic, Limits, Observer, Search, SearchResult, SearchSpace, from_fn};

/// A search that has been set up.
pub struct Rbfs<'a, S: SearchSpace, H: Heuristic<S>> {
    tree: Tree<'a, S, H>,
    tracker: Tracker<S>,
}

struct Tree<'a, S: SearchSpace, H: Heuristic<S>> {
    space: &'a S,
    heuristic: H,
    starts: Vec<S::State>,
    /// The starts, and then the children of each node on the branch.
    nodes: Vec<Node<S, H::Memo>>,
    branch: Vec<Fork<S::Cost>>,
}

struct Node<S: SearchSpace, Memo> {
    state: S::State,
    previous: Option<S::Action>,
    memo: Memo,
    g: Total<S::Cost>,
    /// No solution by way of this node costs less. It rises each time that the node is given up.
    f: Total<S::Cost>,
}

/// An expanded node.
struct Fork<C> {
    node: usize,
    first_child: usize,
    /// The least f beside the branch. Past it, another node is better.
    rival: Total<C>,
}

impl<'a, S: SearchSpace, H: Heuristic<S>> Rbfs<'a, S, H> {
    /// A search from whichever of `starts` is best.
    pub fn new(space: &'a S, starts: Vec<S::State>, heuristic: H) -> Self {
        let tree = Tree { space, heuristic, starts, nodes: Vec::new(), branch: Vec::new() };
        Self { tree, tracker: Tracker::default() }
    }
}

impl<S: SearchSpace, H: Heuristic<S>> Search<S> for Rbfs<'_, S, H> {
    fn run_observed(&mut self, limits: &Limits, observer: &mut dyn Observer<S>) -> SearchResult<S> {
        self.tracker.run(limits, observer, |run| self.tree.advance(run))
    }
}

impl<S: SearchSpace, H: Heuristic<S>> Tree<'_, S, H> {
    fn advance(&mut self, run: &mut Run<S>) -> Result<Ending, Halt> {
        run.budget().reserve(&mut self.nodes, self.starts.len())?;
        for state in std::mem::take(&mut self.starts) {
            let memo = self.heuristic.init(&state);
            self.add(Node { state, previous: None, memo, g: Total::ZERO, f: Total::ZERO }, run)?;
        }
        loop {
            let (first, rival) = (self.branch.last())
                .map_or((0, Total::UNBOUNDED), |fork| (fork.first_child, fork.rival));
            let best = (first..self.nodes.len()).min_by_key(|&index| self.nodes[index].f);
            let least = best.map_or(Total::UNBOUNDED, |best| self.nodes[best].f);
            run.prove(Evidence::least_f(least.min(rival), &self.heuristic));
            let Some(best) = best.filter(|_| least != Total::UNBOUNDED && !least.exceeds(rival))
            else {
                let Some(fork) = self.branch.pop() else { return Ok(Ending::Exhausted) };
                self.nodes.truncate(first);
                self.nodes[fork.node].f = least;
                continue;
            };
            if self.space.is_goal(&self.nodes[best].state) {
                let states = self.states_on_branch().chain([&self.nodes[best].state]);
                run.offer(replay(self.space, states.cloned().collect())?);
                return Ok(Ending::Found);
            }
            let others = (first..self.nodes.len()).filter(|&index| index != best);
            self.expand(
                best,
                others.map(|index| self.nodes[index].f).fold(rival, Total::min),
                run,
            )?;
        }
    }

    fn expand(&mut self, node: usize, rival: Total<S::Cost>, run: &mut Run<S>) -> Result<(), Halt> {
        let Node { state, previous, .. } = &self.nodes[node];
        let actions: Vec<_> = onward_actions(self.space, state, previous.as_ref()).collect();
        // Whatever can pause the search comes before any change, so that it can resume.
        run.budget().reserve(&mut self.nodes, actions.len())?;
        run.budget().reserve(&mut self.branch, 1)?;
        run.count_expansion()?;

        self.branch.push(Fork { node, first_child: self.nodes.len(), rival });
        for action in actions {
            run.stats().generated += 1;
            let parent = &self.nodes[node];
            let (state, cost) = successor(self.space, &parent.state, action.clone());
            let Some(g) = parent.g.plus(cost)? else { continue };
            if self.states_on_branch().all(|above| self.space.key(above) != self.space.key(&state))
            {
                let memo = self.heuristic.update(&parent.memo, &action, &state);
                self.add(Node { state, previous: Some(action), memo, g, f: parent.f }, run)?;
            }
        }
        Ok(())
    }

    /// Keeps a node that has inherited its parent's f, unless it is a dead end or too dear.
    fn add(&mut self, node: Node<S, H::Memo>, run: &mut Run<S>) -> Result<(), Halt> {
        if let Some(f) = node.g.plus_estimate(self.heuristic.value(&node.memo))? {
            let least = if self.heuristic.is_admissible() { f } else { node.g };
            if run.admits(node.g, least, self.branch.len() as u64) {
                self.nodes.push(Node { f: f.max(node.f), ..node });
            }
        }
        Ok(())
    }

    fn states_on_branch(&self) -> impl Iterator<Item = &S::State> {
        self.branch.iter().map(|fork| &self.nodes[fork.node].state)
    }
}

fn main() -> Result<(), search_core::Error> {
    let numbers = from_fn(|&n: &u32| [(n + 1, 2u32), (n * 2, 3), (n * 3, 4)], |&n| n == 100);
    let is_still_short = |&n: &u32| 2 * u32::from(n != 100);
    let outcome = Rbfs::new(&numbers, vec![1], is_still_short).run(&Limits::none())?;
    assert_eq!(outcome.cost(), search_core::dijkstra(&numbers, 1)?.cost());
    println!("{}: {:?}", outcome.status, outcome.solution.map(|path| path.states));
    Ok(())
}
