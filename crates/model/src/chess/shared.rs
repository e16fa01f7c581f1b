//! What the searches of the ring have in common.

use cellmate_link::chess::{Build, Move, Planes, State};

use super::{
    correction::Correction, deferral::Deferral, network::Network, network::weights::Weights,
    positions::Game, registers::Registers, table::Table,
};

/// The root filter tells promotions apart by the low two bits of their role.
const FILTER_SIZE: usize = 1 << 14;

/// A node as a search enters it, for comparing the model with the gateware.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Visit {
    pub planes: Planes,
    pub state: State,
    pub key: u64,
    pub ply: u8,
    pub depth: i8,
    pub alpha: i16,
    pub beta: i16,
}

pub struct Shared {
    pub game: Game,
    pub registers: Registers,
    pub table: Table,
    pub correction: Correction,
    pub deferral: Deferral,
    pub weights: Weights,
    pub visits: Option<Vec<Visit>>,
    barred: Vec<bool>,
}

impl Shared {
    pub fn new(build: Build) -> Self {
        let width = usize::from(build.configuration.network_width);
        Self {
            game: Game::start(),
            registers: Registers::new(build),
            table: Table::new(build),
            correction: Correction::new(build.configuration.table_bits),
            deferral: Deferral::default(),
            weights: Weights::of(&Network::preloaded(width)),
            visits: None,
            barred: vec![false; FILTER_SIZE],
        }
    }

    pub fn allows(&self, root_move: Move) -> bool {
        !self.barred[usize::from(root_move.bits()) % FILTER_SIZE]
    }

    pub fn filter(&mut self, root_move: Move, allow: bool) {
        self.barred[usize::from(root_move.bits()) % FILTER_SIZE] = !allow;
    }

    pub fn filter_all(&mut self, allow: bool) {
        self.barred.fill(!allow);
    }
}
