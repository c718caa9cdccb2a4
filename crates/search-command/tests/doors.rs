//! A job gives the path and the counts that the library gives for the same name.

use search_command::{Failure, Instance, Job, Method, Puzzle, Task};
use search_core::{Algorithm, Limits, SearchSpace};

/// Reach 1 by halving, or by adding or taking 1.
struct Halving;

impl SearchSpace for Halving {
    type State = u32;
    type Action = u32;
    type Cost = u32;

    fn actions(&self, &n: &u32) -> impl Iterator<Item = u32> {
        [n + 1, n - 1, if n % 2 == 0 { n / 2 } else { 0 }]
            .into_iter()
            .filter(|n| (1..1000).contains(n))
    }
    fn apply(&self, n: &mut u32, next: u32) -> u32 {
        *n = next;
        1
    }
    fn is_goal(&self, &n: &u32) -> bool {
        n == 1
    }
}

impl Puzzle for Halving {
    fn read(text: &str) -> Result<(Self, u32), Failure> {
        Ok((Self, text.parse()?))
    }
    fn write_move(&self, _: &u32, next: &u32) -> String {
        next.to_string()
    }
    fn solve(task: &mut Task<Self>) -> Result<(), Failure> {
        task.search("halvings", &|n: &u32| n.ilog2())
    }
}

#[test]
fn a_job_is_the_librarys_search_of_that_name() {
    for start in [23, 347, 683] {
        for &algorithm in Algorithm::ALL {
            let job = Job::new(Method::Library(algorithm), Limits::none());
            let answer = job.solve(&Instance::new(Halving, start)).unwrap();
            let heuristic = |n: &u32| n.ilog2();
            let outcome =
                algorithm.start(&Halving, [start], &heuristic).run(&Limits::none()).unwrap();
            let moves: Vec<_> =
                outcome.solution.unwrap().actions.iter().map(u32::to_string).collect();
            assert_eq!(
                (answer.moves().collect(), answer.stats.expanded, answer.stats.generated),
                (moves, outcome.stats.expanded, outcome.stats.generated),
                "{algorithm} from {start}"
            );
        }
    }
}
