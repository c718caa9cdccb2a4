//! The search for all cheapest paths: A*, which keeps the steps that tie.

use super::cheapest_paths::CheapestPaths;
use super::explorer::{Edge, Explorer};
use super::network::Network;
use crate::frontier::NodeId;
use crate::run::{Halt, Total};
use crate::{Cost, Error, Heuristic, Limits, SearchSpace};

const END: u32 = u32::MAX;

/// A step into a node that was as cheap as any at the time.
struct Tie<C: Cost> {
    parent: NodeId,
    /// The tie before it into the same node.
    earlier: u32,
    g: Total<C>,
}

/// With `passes_goals`, a solution may go on from a goal to another at no cost.
pub(crate) fn all_cheapest<S: SearchSpace>(
    space: &S,
    heuristic: &impl Heuristic<S>,
    starts: impl IntoIterator<Item = S::State>,
    limits: &Limits,
    passes_goals: bool,
) -> Result<Option<CheapestPaths<S::State, S::Cost>>, Halt> {
    let mut explorer = Explorer::cheapest_first(space, heuristic, starts, limits);
    let (mut ties, mut last_ties, mut goals) = (Vec::new(), Vec::new(), Vec::new());
    // No node on a cheapest path has a higher f.
    let mut most = Total::<S::Cost>::UNBOUNDED;
    loop {
        let node = match explorer.pop(space, heuristic) {
            // Only dearer paths were lost.
            Err(Halt::Fault(Error::CostOverflow)) if explorer.work.left_out.least_f > most.code => {
                None
            }
            node => node?,
        };
        let Some(node) = node.filter(|node| node.f <= most) else { break };
        if space.is_goal(explorer.graph.state(node.id)) {
            explorer.work.budget.push(&mut goals, node.id)?;
            most = most.min(node.g.generous());
            explorer.work.left_out.max_cost = explorer.work.left_out.max_cost.min(most.code);
            if !passes_goals {
                continue;
            }
        }
        explorer.expand_noting(space, heuristic, node, |Edge { to, g, .. }, graph, budget| {
            let Some(to) = to.ok().filter(|&to| g.ties_with(graph.nodes.g(to))) else {
                return Ok(());
            };
            while last_ties.len() <= to as usize {
                budget.push(&mut last_ties, END)?;
            }
            let earlier = std::mem::replace(&mut last_ties[to as usize], ties.len() as u32);
            budget.push(&mut ties, Tie { parent: node.id, earlier, g })
        })?;
    }

    let Explorer { graph, mut work, .. } = explorer;
    let Some(cost) = goals.iter().map(|&goal| graph.nodes.g(goal)).min() else { return Ok(None) };
    goals.retain(|&goal| graph.nodes.g(goal).ties_with(cost));
    let parents_of = |node: NodeId, parents: &mut Vec<NodeId>| {
        let last = last_ties.get(node as usize).and_then(|&last| ties.get(last as usize));
        let all = std::iter::successors(last, |tie| ties.get(tie.earlier as usize));
        parents
            .extend(all.filter(|tie| tie.g.ties_with(graph.nodes.g(node))).map(|tie| tie.parent));
        graph.nodes.parent(node).is_none()
    };
    let (nodes, network) =
        Network::leading_to(&goals, graph.nodes.len(), &parents_of, &mut work.budget)?;
    let states = nodes.into_iter().map(|node| graph.state(node).clone()).collect();
    Ok(Some(CheapestPaths::new(states, network, cost.to_cost(), work)))
}
