//! What the page may offer: the algorithms, each puzzle's heuristics, and the limits.

use super::pages;
use crate::refusal::reworded;
use search_command::Method;
use search_core::{Algorithm, Limits};
use serde_json::{Value, json};
use std::collections::BTreeMap;

pub fn catalog(limits: &Limits, max_file_bytes: usize) -> Value {
    // Every search has one thread, on which the parallel IDA* is the plain one.
    let methods = Method::all().filter(|&method| method != Method::ParallelIdaStar);
    let algorithms = methods.map(|method| {
        let (title, summary) = title_and_summary(method);
        json!({
            "name": method.name(),
            "title": title,
            "summary": summary,
            "uses_heuristic": method.uses_heuristic(),
            "has_tree": method.has_tree(),
            "weight": if let Method::Library(Algorithm::WeightedAStar(weight)) = method { weight } else { 1.0 },
        })
    });
    json!({
        "algorithms": algorithms.collect::<Vec<_>>(),
        "heuristics": pages::all().map(|page| (page.name, page.heuristics)).collect::<BTreeMap<_, _>>(),
        "max_seconds": limits.max_time().map(|time| time.as_secs_f64()),
        "max_file_bytes": max_file_bytes,
    })
}

/// A solver's refusal of `method`, with algorithms under the names that the page has for them.
pub fn with_titles(message: &str, method: Method) -> String {
    let advised = [Algorithm::Greedy, Algorithm::Beam(0)].map(Method::Library);
    let titles = [method].into_iter().chain(advised);
    let titles: Vec<_> = titles.map(|one| (one.name(), title_and_summary(one).0)).collect();
    reworded(message, &titles)
}

fn title_and_summary(method: Method) -> (&'static str, String) {
    let algorithm = match method {
        Method::Auto => return ("Auto", "The fastest way to a cheapest solution.".into()),
        Method::Library(algorithm) => algorithm,
        Method::Bidirectional => {
            return ("Bidirectional A*", "A* from both ends: a cheapest solution.".into());
        }
        other => return (other.name(), String::new()),
    };
    let (title, summary) = match algorithm {
        Algorithm::Bfs => ("BFS", "Breadth first: the fewest moves, whatever they cost."),
        Algorithm::Dfs => ("DFS", "Depth first: any solution, often a very long one."),
        Algorithm::Dfid => ("DFID", "Iterative deepening: the fewest moves, in little memory."),
        Algorithm::Dijkstra => ("Dijkstra", "Lowest g first: a cheapest solution."),
        Algorithm::AStar => ("A*", "Lowest g + h first: a cheapest solution."),
        Algorithm::IdaStar => ("IDA*", "Deepens on g + h: a cheapest solution, in little memory."),
        Algorithm::IdaStarWithTable(_) => ("IDA*, table", "IDA* with a transposition table."),
        Algorithm::IdaStarDoubling => ("IDA*, doubling", "IDA* that doubles its work each pass."),
        Algorithm::Dfbnb => ("DFBnB", "Depth-first branch and bound: a cheapest solution."),
        Algorithm::Greedy => ("Greedy", "Lowest h first: any solution."),
        Algorithm::Anytime => ("Anytime", "Finds a solution early, and then improves it."),
        Algorithm::WeightedAStar(weight) => {
            let summary = format!("Lowest g + {weight}h first: at most {weight} times optimal.");
            return ("Weighted A*", summary);
        }
        Algorithm::Beam(width) => {
            return (
                "Beam",
                format!("Keeps the best {width} nodes of each depth, so it may fail."),
            );
        }
        other => (other.name(), ""),
    };
    (title, summary.into())
}
