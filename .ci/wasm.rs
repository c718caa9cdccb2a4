//! Runs every algorithm where there is no clock. `.ci/platforms` builds it for WebAssembly.
use search_core::{Algorithm, Error, Limits, from_fn};
use std::time::Duration;

fn main() {
    let line = from_fn(|&n: &u32| [(n + 1, 1u32)], |&n| n == 50);
    for algorithm in Algorithm::ALL {
        let run = |limits| algorithm.start(&line, [0], &|n: &u32| 50 - n).run(&limits);
        assert_eq!(run(Limits::none().nodes(100_000)).map(|found| found.cost()), Ok(Some(50)));
        assert_eq!(run(Limits::none().time(Duration::from_secs(1))), Err(Error::NoClock));
    }
}
