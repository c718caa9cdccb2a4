//! Tests of search-core through its public interface. They form one program, so that the table of
//! configurations is compiled once.

mod anytime;
mod auto;
#[cfg(feature = "cache")]
mod cache;
mod census;
mod checker;
mod compat;
mod configurations;
mod costs;
mod dominance;
mod doors;
mod faults;
mod features;
mod games;
mod graph;
mod hierarchy;
mod limits;
mod lists;
mod mistakes;
mod one_way;
#[cfg(feature = "parallel")]
mod parallel;
mod projections;
mod proofs;
mod properties;
mod pruning;
mod queries;
mod random_mistakes;
mod ranks;
#[allow(dead_code)]
#[path = "../../examples/rbfs.rs"]
mod rbfs;
mod shapes;
mod shuffles;
mod subgoals;
mod tables;
#[cfg(feature = "parallel")]
mod threads;
mod traces;
