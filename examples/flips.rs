//! A whole command for the pancake puzzle: `flips 3 1 4 2`, `flips --batch stacks.txt --compare`.
use search_command::{Failure, Puzzle, Task};
use search_core::{SearchSpace, heuristic::Zero};

struct Pancakes;

impl SearchSpace for Pancakes {
    type State = Vec<u8>; // the sizes, from the top down
    type Action = usize; // how many are flipped
    type Cost = u32;

    fn actions(&self, stack: &Vec<u8>) -> impl Iterator<Item = usize> {
        2..=stack.len()
    }
    fn apply(&self, stack: &mut Vec<u8>, count: usize) -> u32 {
        stack[..count].reverse();
        1
    }
    fn is_goal(&self, stack: &Vec<u8>) -> bool {
        stack.is_sorted()
    }
    fn heap_bytes(&self, stack: &Vec<u8>) -> usize {
        stack.capacity()
    }
}

impl Puzzle for Pancakes {
    const HEURISTICS: &[&str] = &["gaps", "zero"];

    fn read(text: &str) -> Result<(Self, Vec<u8>), Failure> {
        let stack: Vec<u8> = text.split_whitespace().map(str::parse).collect::<Result<_, _>>()?;
        if !(1..=stack.len()).all(|size| stack.iter().any(|&one| usize::from(one) == size)) {
            return Err(Failure::bad_input("expected each size from 1 upwards once"));
        }
        Ok((Self, stack))
    }
    fn write_move(&self, _: &Vec<u8>, count: &usize) -> String {
        count.to_string()
    }
    fn draw(&self, stack: &Vec<u8>) -> Option<String> {
        Some(format!("{stack:?}"))
    }
    fn solve(task: &mut Task<Self>) -> Result<(), Failure> {
        let gaps = |stack: &Vec<u8>| {
            stack.windows(2).map(|two| u32::from(two[0].abs_diff(two[1]) > 1)).sum()
        };
        match task.heuristic() {
            Some("zero") => task.search("zero", &Zero),
            _ => task.search("gaps", &gaps),
        }
    }
}

fn main() -> std::process::ExitCode {
    search_command::main::<Pancakes>("flips")
}
