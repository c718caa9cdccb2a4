//! Runs the Rust code in the manual as tests.

#[cfg(doctest)]
#[doc = include_str!("../README.md")]
struct Readme;

#[cfg(doctest)]
#[doc = include_str!("../docs/guide.md")]
struct Guide;

#[test]
fn the_guide_shows_the_examples() {
    let unix = |text: &str| text.replace("\r\n", "\n");
    let (guide, flips) =
        (unix(include_str!("../docs/guide.md")), unix(include_str!("../examples/flips.rs")));
    assert!(guide.contains(&unix(include_str!("../examples/first_puzzle.rs"))));
    assert!(guide.contains(&flips[flips.find("impl Puzzle").unwrap()..]));
}
