//! The puzzles that the program and its server know. A new one is a module and an entry in [`ALL`].

#[cfg(feature = "viewer")]
mod fixme;
mod hiriq;
mod tiles;

use crate::subcommand::Subcommand;

pub const ALL: &[Registration] = &[
    #[cfg(feature = "viewer")]
    fixme::REGISTRATION,
    tiles::REGISTRATION,
    hiriq::REGISTRATION,
];

pub struct Registration {
    pub subcommands: fn() -> Vec<Subcommand>,
    #[cfg(feature = "viewer")]
    pub page: crate::page::Page,
}
