//! The SDRAM: a model of the chip, and the gateware that makes a plain memory of it.

mod chip;

pub use chip::{Chip, Command, Flaws, Pins};

use crate::{
    designs,
    memory::{FromMemory, Memory, ToMemory},
};

/// The controller's gateware with a chip at its pins.
pub struct Sdram {
    pub chip: Chip,
    design: designs::Sdram,
    half_period: u64,
    cycles: u64,
}

impl Default for Sdram {
    /// The engine build's, which has passed its test.
    fn default() -> Self {
        Self::started(Flaws::default())
    }
}

impl Sdram {
    /// At the end of its start-up, which is when a board lets its core out of reset.
    pub fn started(flaws: Flaws) -> Self {
        let mut design = designs::Sdram::default();
        design.eval();
        let half_period = 500_000_000 / u64::from(design.khz_o());
        let mut sdram = Self { chip: Chip::default(), design, half_period, cycles: 0 };
        sdram.chip.flaws = flaws;
        sdram.design.set_locked_i(true);
        sdram.finish_starting();
        sdram
    }

    /// Holds the reset button for some cycles, and runs to the end of the start-up that follows.
    pub fn restart(&mut self, cycles: u32) {
        self.design.set_reset_request_i(true);
        (0..cycles).for_each(|_| self.tick());
        self.design.set_reset_request_i(false);
        (0..4).for_each(|_| self.tick());
        self.finish_starting();
    }

    /// Since power-up.
    pub fn cycles(&self) -> u64 {
        self.cycles
    }

    fn finish_starting(&mut self) {
        self.design.set_to_memory_i(ToMemory::default());
        while self.design.starting_o() {
            self.tick();
        }
    }

    #[inline]
    fn tick(&mut self) {
        self.fall();
        self.rise();
    }

    /// The middle of a cycle, where the chip's clock rises.
    #[inline]
    fn fall(&mut self) {
        let now = (2 * self.cycles + 1) * self.half_period;
        self.chip.edge(now, Pins::from_bits(self.design.pins_o()));
        self.clock(false, now);
    }

    #[inline]
    fn rise(&mut self) {
        self.cycles += 1;
        self.clock(true, 2 * self.cycles * self.half_period);
    }

    #[inline]
    fn clock(&mut self, level: bool, now: u64) {
        self.design.set_chip_data_i(self.chip.data(now));
        self.design.set_clk_i(level);
        self.design.eval();
    }
}

impl Memory for Sdram {
    /// # Panics
    ///
    /// If the controller has broken the chip's rules, as a failed assertion in the gateware would.
    #[inline]
    fn cycle(&mut self, request: ToMemory) -> FromMemory {
        self.design.set_to_memory_i(request);
        self.fall();
        let answer = self.design.from_memory_o();
        self.rise();
        assert_eq!(self.chip.violation(), None);
        answer
    }
}
