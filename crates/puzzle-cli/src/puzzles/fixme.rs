//! Fix me on the page.

use super::Registration;
use crate::page::{Description, Opened, Page, Posed, Setup, each_letter, fault_in, scramble};
use crate::refusal::Refusal;
use fixme_domain::course::Input;
use fixme_domain::{Balls, Colour, Costs, Edition, ParseError, Puzzle, Shape, generate};
use search_cli::{Instance, Puzzle as _};

/// Its command is a program of its own.
pub const REGISTRATION: Registration = Registration {
    subcommands: Vec::new,
    page: Page { name: "fixme", heuristics: Puzzle::HEURISTICS, read, shuffle, open },
};

/// Few enough that a big board is solved while people watch.
const SHUFFLE_MOVES: usize = 40;

fn read(setup: &Setup) -> Result<Posed, Refusal> {
    let puzzle = parse(setup, &setup.start)?;
    let costs = puzzle.edition().costs().with(&cost_changes(setup)?);
    let cost_of = |colour: Colour| Some((colour.letter(), costs.of(colour)?));
    let description = Description {
        rows: puzzle.shape().rows(),
        columns: puzzle.shape().columns(),
        start: each_letter(&puzzle.letters(&puzzle.start())),
        goal: each_letter(&puzzle.letters(&puzzle.goal())),
        costs: Colour::ALL.into_iter().filter_map(cost_of).collect(),
        unsolvable: (!puzzle.has_same_balls()).then(|| unequal_balls(&puzzle)),
        ..Description::default()
    };
    Ok(Posed::new(Instance::new(puzzle.clone(), puzzle.start()), description))
}

/// Keeps the goal, or deals one where there is none.
fn shuffle(setup: &Setup) -> Result<Setup, Refusal> {
    let mut setup = setup.clone();
    if setup.goal.trim().is_empty() {
        let dealt = generate(chosen_shape(&setup)?, fastrand::u64(..), Some(0));
        setup.goal = rows(&dealt, dealt.goal());
        if edition(&setup).costs().with(&cost_changes(&setup)?).of(Colour::Yellow).is_none() {
            setup.goal = setup.goal.replace('Y', "B");
        }
    }
    let solved = parse(&setup, &setup.goal).map_err(Refusal::of_goal_as_start)?;
    setup.start = rows(&solved, scramble(&solved, &solved.goal(), SHUFFLE_MOVES));
    Ok(setup)
}

fn open(text: &str) -> Result<Opened, ParseError> {
    // A file whose yellow balls have no cost opens too, so that the page can ask for one.
    let Input { algorithm, puzzle, .. } = Input::parse(text, &"Y=1".parse()?)?;
    let setup = Setup {
        puzzle: REGISTRATION.page.name.into(),
        start: rows(&puzzle, puzzle.start()),
        goal: rows(&puzzle, puzzle.goal()),
        size: format!("{}x{}", puzzle.shape().rows(), puzzle.shape().columns()),
        wrap: puzzle.edition() == Edition::WrapAround,
        ..Setup::default()
    };
    Ok(Opened { setup, algorithm: Some(algorithm.in_library().name()) })
}

fn parse(setup: &Setup, start: &str) -> Result<Puzzle, Refusal> {
    let (shape, costs) = (shape_for(start, chosen_shape(setup)?), cost_changes(setup)?);
    let with_goal = |goal, field: &'static str| {
        Puzzle::new(shape, edition(setup), start, goal, &costs).map_err(|error| {
            // The message stands beside its field, and need not name it.
            let message = error.to_string();
            Refusal::of_field(field, message.trim_start_matches(&format!("{field}: ")))
        })
    };
    with_goal(start, "start")?;
    with_goal(&setup.goal, "goal")
}

fn chosen_shape(setup: &Setup) -> Result<Shape, Refusal> {
    if setup.size.is_empty() { Ok(Shape::SMALL) } else { setup.size.parse() }
        .map_err(fault_in("size"))
}

/// The chosen shape, unless the board was typed for one of the course's two.
fn shape_for(board: &str, chosen: Shape) -> Shape {
    let cells = puzzle_text::cells(board).unwrap_or_default().concat().chars().count();
    let mut shapes = [chosen, Shape::SMALL, Shape::BIG].into_iter();
    shapes.find(|shape| shape.cells() == cells).unwrap_or(chosen)
}

fn edition(setup: &Setup) -> Edition {
    if setup.wrap { Edition::WrapAround } else { Edition::Standard }
}

fn cost_changes(setup: &Setup) -> Result<Costs, Refusal> {
    if setup.costs.trim().is_empty() { Ok(Costs::default()) } else { setup.costs.parse() }
        .map_err(fault_in("costs"))
}

fn rows(puzzle: &Puzzle, balls: Balls) -> String {
    puzzle.draw(&balls).replace(',', "").lines().collect::<Vec<_>>().join(" ")
}

fn unequal_balls(puzzle: &Puzzle) -> String {
    let difference = |colour: Colour| {
        let letter = colour.letter();
        let count = |balls| puzzle.letters(&balls).matches(letter).count();
        let (start, goal) = (count(puzzle.start()), count(puzzle.goal()));
        (start != goal).then(|| format!("{start} {letter} where the goal has {goal}"))
    };
    let differences: Vec<_> = Colour::ALL.into_iter().filter_map(difference).collect();
    format!("the start has {}", differences.join(", and "))
}
