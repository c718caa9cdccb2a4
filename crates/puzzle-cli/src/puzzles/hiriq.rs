//! `hiriq`: peg solitaire with jumps that can be undone.

use super::Registration;
use crate::subcommand::Subcommand;
use clap::{ArgGroup, Args};
use hiriq_domain::{Board, HiRiQ};
use search_command::{Failure, Flags, Instance, Puzzle};

pub const REGISTRATION: Registration = Registration {
    subcommands: || vec![Subcommand::new("hiriq", run)],
    #[cfg(feature = "viewer")]
    page: page::PAGE,
};

const EXAMPLES: &str = "\
Examples:
  puzzle-cli hiriq BBWBWWBWBBWWBBBBBBBBBBBBBBBBBBBBB --show
  puzzle-cli hiriq --config -1140868948 --weight 10
  puzzle-cli hiriq --config 1626 --weight 6 --algorithm greedy --heuristic config --timeout 5
  puzzle-cli hiriq --batch boards.txt";

/// Solve a HiRiQ board in the fewest moves
#[derive(Args)]
#[command(after_help = EXAMPLES, group = ArgGroup::new("source").arg("batch").required(true))]
#[command(mut_arg("heuristic", |flag| {
    flag.value_parser(HiRiQ::HEURISTICS.to_vec())
        .help("The heuristic; by default a table of exact distances for auto, and otherwise pegs")
}))]
struct Arguments {
    /// 33 letters W and B in reading order; white space is ignored, so a drawn cross reads too
    #[arg(group = "source")]
    board: Vec<String>,

    /// Bit i-1 is pixel i for 1 to 31; negated when pixel 32 is white
    #[arg(
        long,
        value_name = "N",
        group = "source",
        requires = "weight",
        allow_negative_numbers = true
    )]
    config: Option<i64>,

    /// The number of white pixels
    #[arg(long, value_name = "N", conflicts_with_all = ["board", "batch"], allow_negative_numbers = true)]
    weight: Option<i64>,

    #[command(flatten)]
    flags: Flags,
}

fn run(Arguments { board, config, weight, flags }: &Arguments) -> Result<(), Failure> {
    let one = || match config.zip(*weight) {
        Some((config, weight)) => Ok(Instance::new(HiRiQ, Board::from_config(config, weight)?)),
        None => Instance::read::<HiRiQ>(&board.join(" ")),
    };
    flags.run(one, Instance::read::<HiRiQ>)
}

#[cfg(feature = "viewer")]
mod page {
    use crate::page::{Description, Opened, Page, Posed, Saved, Setup};
    use crate::page::{each_letter, fault_in, letters_in_cells, scramble};
    use crate::refusal::{Refusal, reworded};
    use hiriq_domain::{Board, HiRiQ};
    use puzzle_text::ParseError;
    use search_command::{Instance, Puzzle};
    use search_core::SearchSpace;

    /// The side of the square around the cross.
    const SIDE: usize = 7;
    /// Few enough that the board is solved without the table of distances.
    const SHUFFLE_MOVES: usize = 8;

    pub const PAGE: Page = Page {
        name: "hiriq",
        heuristics: HiRiQ::HEURISTICS,
        read,
        shuffle: |_| Ok(setup_of(scramble(&HiRiQ, &Board::GOAL, SHUFFLE_MOVES))),
        open: |text| Ok(Opened::new(setup_of(parse(text)?))),
        likeness: |file| letters_in_cells(file, |word| word.chars().all(|one| "WB".contains(one))),
        save: |setup, _| {
            let board = parse(&setup.start).map_err(fault_in("start"))?;
            Ok(Saved { text: board.letters() + "\n", notes: Vec::new() })
        },
    };

    /// The course speaks of pixels, and the page shows pegs in holes.
    fn parse(text: &str) -> Result<Board, ParseError> {
        const WORDS: [(&str, &str); 4] = [
            ("the white pixel is", "the peg is in hole"),
            ("white pixel", "peg"),
            ("is white", "has a peg"),
            ("pixel", "hole"),
        ];
        let reword = |error: ParseError| ParseError::new(reworded(&error.to_string(), &WORDS));
        text.parse().map_err(reword)
    }

    fn read(setup: &Setup) -> Result<Posed, Refusal> {
        let board = parse(&setup.start).map_err(fault_in("start"))?;
        let obstacle = if HiRiQ.actions(&board).next().is_none() {
            "no run of three has ends that differ, so no move can be made"
        } else {
            "moves never leave one of 16 classes of boards, and this one is not in the goal's"
        };
        let description = Description {
            rows: SIDE,
            columns: SIDE,
            start: each_letter(&board.letters()),
            goal: each_letter(&Board::GOAL.letters()),
            unsolvable: (!board.is_solvable()).then(|| obstacle.into()),
            ..Description::default()
        };
        Ok(Posed::new(Instance::new(HiRiQ, board), description))
    }

    fn setup_of(board: Board) -> Setup {
        let rows: Vec<_> = board.to_string().lines().map(|row| row.replace(' ', "")).collect();
        Setup { puzzle: PAGE.name.into(), start: rows.join(" "), ..Setup::default() }
    }
}
