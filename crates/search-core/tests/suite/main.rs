//! Tests of search-core through its public interface. They form one program, so that the table of
//! configurations is compiled once.

mod checker;
mod configurations;
mod faults;
mod features;
mod graph;
mod limits;
mod properties;
mod tables;
