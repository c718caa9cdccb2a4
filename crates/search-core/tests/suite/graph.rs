//! An explicit graph as a search space, and a reference that shares no code with the engines.

use search_core::{Cost, Heuristic, PathOf, Rank, SearchSpace, Unmake, Unrank};

#[derive(Clone, Debug)]
pub struct Graph<C> {
    /// From, to and cost. An action is an index into this list.
    pub edges: Vec<(usize, usize, C)>,
    outgoing: Vec<Vec<usize>>,
    pub starts: Vec<usize>,
    pub goals: Vec<usize>,
    /// The heuristic's value for each node; `None` is a dead end.
    pub estimates: Vec<Option<C>>,
    /// What the heuristic says of itself.
    pub is_admissible: bool,
    pub least_action_cost: C,
}

impl<C: Cost> Graph<C> {
    /// A directed graph that starts at node 0, with a heuristic of zero.
    pub fn new(
        nodes: usize,
        edges: impl IntoIterator<Item = (usize, usize, C)>,
        goal: usize,
    ) -> Self {
        let edges: Vec<_> = edges.into_iter().collect();
        let mut outgoing = vec![Vec::new(); nodes];
        edges.iter().enumerate().for_each(|(index, edge)| outgoing[edge.0].push(index));
        Self {
            edges,
            outgoing,
            starts: vec![0],
            goals: vec![goal],
            estimates: vec![Some(C::ZERO); nodes],
            is_admissible: true,
            least_action_cost: C::ZERO,
        }
    }

    pub fn nodes(&self) -> usize {
        self.outgoing.len()
    }

    /// The same graph with other costs and estimates.
    pub fn map<D: Cost>(&self, mut cost: impl FnMut(C) -> D) -> Graph<D> {
        let edges: Vec<_> = self.edges.iter().map(|&(from, to, c)| (from, to, cost(c))).collect();
        Graph {
            starts: self.starts.clone(),
            goals: self.goals.clone(),
            estimates: self.estimates.iter().map(|h| h.map(&mut cost)).collect(),
            is_admissible: self.is_admissible,
            least_action_cost: cost(self.least_action_cost),
            ..Graph::new(self.nodes(), edges, 0)
        }
    }

    pub fn reversed(&self) -> Self {
        let edges = self.edges.iter().map(|&(from, to, cost)| (to, from, cost));
        Self {
            starts: self.goals.clone(),
            goals: self.starts.clone(),
            ..Self::new(self.nodes(), edges, 0)
        }
    }

    /// Bellman and Ford's least total of `measure` from each node to a goal.
    pub fn reference(&self, measure: impl Fn(C) -> f64) -> Vec<f64> {
        let mut least = vec![f64::INFINITY; self.nodes()];
        for &goal in &self.goals {
            least[goal] = 0.0;
        }
        let mut before = Vec::new();
        while before != least {
            before.clone_from(&least);
            for &(from, to, cost) in self.edges.iter().filter(|edge| edge.2.to_f64().is_finite()) {
                least[from] = least[from].min(least[to] + measure(cost));
            }
        }
        least
    }

    /// The reference's answer for the best start.
    pub fn optimum(&self, measure: impl Fn(C) -> f64) -> f64 {
        let least = self.reference(measure);
        self.starts.iter().map(|&start| least[start]).fold(f64::INFINITY, f64::min)
    }

    /// Whether `path` leads from a start to a goal along real edges, and costs what it says.
    pub fn is_solution(&self, path: &PathOf<Self>) -> bool {
        let edges = path.actions.iter().map(|&action| self.edges[action]);
        let cost: f64 = edges.clone().map(|edge| edge.2.to_f64()).sum();
        edges.map(|(from, to, _)| [from, to]).eq(path.states.windows(2))
            && self.starts.contains(&path.states[0])
            && self.goals.contains(path.states.last().unwrap())
            && is_close::<C>(cost, path.cost.to_f64())
    }
}

/// Equal, for floats up to the rounding of a dozen sums.
pub fn is_close<C: Cost>(a: f64, b: f64) -> bool {
    let tolerance = match std::any::type_name::<C>() {
        name if name.contains("f32") => 1e-6,
        name if name.contains("f64") => 1e-12,
        _ => 0.0,
    };
    a.total_cmp(&b).is_eq() || (a - b).abs() <= tolerance * a.min(b)
}

/// A small graph with loops, parallel edges, zero costs and several starts and goals. Its heuristic
/// is admissible and seldom consistent.
pub fn random_graph(random: &mut fastrand::Rng) -> Graph<u32> {
    let nodes = random.usize(1..12);
    random_graph_of(nodes, random)
}

pub fn random_graph_of(nodes: usize, random: &mut fastrand::Rng) -> Graph<u32> {
    let (least, most) = (random.u32(..2), random.choice([1, 4, 30]).unwrap());
    let mut edges = Vec::new();
    for _ in 0..random.usize(..2 * nodes + 2) {
        let (from, to) = (random.usize(..nodes), random.usize(..nodes));
        edges.push((from, to, random.u32(least..=most)));
        if random.u8(..3) == 0 {
            edges.push((to, from, random.u32(least..=most)));
        }
    }
    let mut graph = Graph::new(nodes, edges, nodes - 1);
    graph.starts.extend(random.bool().then(|| random.usize(..nodes)));
    graph.goals.extend((random.u8(..4) == 0).then(|| random.usize(..nodes)));
    graph.least_action_cost = if random.bool() { least } else { 0 };
    graph.with_random_estimates(random)
}

pub fn seeded_graph(seed: u64) -> Graph<u32> {
    random_graph(&mut fastrand::Rng::with_seed(seed))
}

impl Graph<u32> {
    pub fn with_random_estimates(mut self, random: &mut fastrand::Rng) -> Self {
        let estimate = |exact: f64| match random.u8(..3) {
            0 if exact.is_infinite() => None,
            _ if exact.is_infinite() => Some(random.u32(..50)),
            0 => Some(exact as u32),
            _ => Some(random.u32(..=exact as u32)),
        };
        self.estimates = self.reference(f64::from).into_iter().map(estimate).collect();
        self
    }
}

impl<C: Cost> SearchSpace for Graph<C> {
    type State = usize;
    type Action = usize;
    type Cost = C;

    fn actions(&self, node: &usize) -> impl Iterator<Item = usize> {
        self.outgoing[*node].iter().copied()
    }

    fn apply(&self, node: &mut usize, edge: usize) -> C {
        *node = self.edges[edge].1;
        self.edges[edge].2
    }

    fn is_goal(&self, node: &usize) -> bool {
        self.goals.contains(node)
    }

    fn undoes(&self, previous: &usize, edge: &usize) -> bool {
        self.edges[*previous].0 == self.edges[*edge].1
    }

    fn least_action_cost(&self) -> C {
        self.least_action_cost
    }
}

impl<C: Cost> Unmake for Graph<C> {
    type Undo = usize;

    fn make(&self, node: &mut usize, edge: usize) -> (C, usize) {
        (self.apply(node, edge), edge)
    }

    fn unmake(&self, node: &mut usize, edge: usize) {
        *node = self.edges[edge].0;
    }
}

impl<C: Cost> Rank for Graph<C> {
    fn rank_count(&self) -> u64 {
        self.nodes() as u64
    }

    fn rank(&self, node: &usize) -> u64 {
        *node as u64
    }
}

impl<C: Cost> Unrank for Graph<C> {
    fn unrank(&self, rank: u64) -> usize {
        rank as usize
    }
}

/// A graph is its own heuristic.
impl<C: Cost> Heuristic<Self> for Graph<C> {
    type Memo = Option<C>;

    fn init(&self, node: &usize) -> Option<C> {
        self.estimates[*node]
    }

    fn value(&self, memo: &Option<C>) -> Option<C> {
        *memo
    }

    fn is_admissible(&self) -> bool {
        self.is_admissible
    }
}
