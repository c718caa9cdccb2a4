//! Runs the Rust code in the manual as tests.

#[cfg(doctest)]
#[doc = include_str!("../README.md")]
struct Readme;

#[cfg(doctest)]
#[doc = include_str!("../crates/search-core/README.md")]
struct CrateReadme;

#[cfg(doctest)]
#[doc = include_str!("../docs/guide.md")]
struct Guide;

#[cfg(doctest)]
#[doc = include_str!("../docs/hard-puzzles.md")]
struct HardPuzzles;

#[cfg(doctest)]
#[doc = include_str!("../docs/optimisation.md")]
struct Optimisation;

#[cfg(doctest)]
#[doc = include_str!("../docs/games.md")]
struct Games;

#[test]
fn the_guide_shows_the_examples() {
    let unix = |text: &str| text.replace("\r\n", "\n");
    let (guide, flips) =
        (unix(include_str!("../docs/guide.md")), unix(include_str!("../examples/flips.rs")));
    assert!(guide.contains(&unix(include_str!("../examples/first_puzzle.rs"))));
    assert!(guide.contains(&flips[flips.find("impl Puzzle").unwrap()..]));
}

#[test]
fn the_steps_to_a_hard_puzzle_are_the_code_that_is_measured() {
    let words = |text: &str| text.split_whitespace().collect::<String>();
    let measured = words(include_str!("../benches/compare/topspin.rs"));
    let blocks = include_str!("../docs/hard-puzzles.md").split("```rust,ignore").skip(1);
    let steps: Vec<_> = blocks.map(|block| words(block.split("```").next().unwrap())).collect();
    assert_eq!(steps.iter().filter(|&step| measured.contains(step)).count(), 4, "{steps:?}");
}
