//! Runs the Rust code in the manual as tests.

#[cfg(doctest)]
#[doc = include_str!("../README.md")]
struct Readme;

#[cfg(doctest)]
#[doc = include_str!("../docs/guide.md")]
struct Guide;

#[test]
fn the_guide_shows_the_first_example() {
    let unix = |text: &str| text.replace("\r\n", "\n");
    let (guide, example) =
        (include_str!("../docs/guide.md"), include_str!("../examples/first_puzzle.rs"));
    assert!(unix(guide).contains(&unix(example)));
}
