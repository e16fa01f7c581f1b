//! The microcontroller's pins and buses, joined to the simulated parts.

use std::{cell::RefCell, collections::VecDeque, convert::Infallible, rc::Rc};

use cellmate_sensor::{SCANNER_SPI_HZ, STRIP_SPI_HZ, Serial};
use embedded_hal::{digital, spi};

use super::{Chip, LedStrip, Matrix};
use crate::designs::Sensor;

/// The clock in designs/product/sensor.f.
const CYCLES_PER_MICRO: u64 = 2;

/// All but the microcontroller.
pub struct Parts {
    scanner: Sensor,
    pub matrix: Matrix,
    pub strip: LedStrip,
    /// The time, in the scanner's cycles.
    cycles: u64,
}

impl Parts {
    pub fn new(chip: Chip, closed: u64) -> Self {
        let (scanner, strip) = (Sensor::default(), LedStrip::new(chip, 64));
        let mut parts = Self { scanner, matrix: Matrix::default(), strip, cycles: 0 };
        parts.matrix.closed = closed;
        parts.scanner.set_select_n_i(true);
        for reset in [true, false] {
            parts.scanner.set_rst_i(reset);
            parts.run_cycles(4);
        }
        parts
    }

    pub fn micros(&self) -> u64 {
        self.cycles / CYCLES_PER_MICRO
    }

    pub fn run(&mut self, micros: u64) {
        self.run_cycles(micros * CYCLES_PER_MICRO);
    }

    /// Lets time pass with the scanner's clock stopped.
    pub fn skip_to(&mut self, micros: u64) {
        self.cycles = self.cycles.max(micros.saturating_mul(CYCLES_PER_MICRO));
    }

    fn run_cycles(&mut self, cycles: u64) {
        for _ in 0..cycles {
            let columns = self.matrix.columns(self.micros(), self.scanner.row_n_o());
            self.scanner.set_column_i(columns);
            for clock in [false, true] {
                self.scanner.set_clk_i(clock);
                self.scanner.eval();
            }
            self.cycles += 1;
        }
    }

    fn exchange_with_scanner(&mut self, _sent: u8) -> u8 {
        let half_period = 500_000 * CYCLES_PER_MICRO / u64::from(SCANNER_SPI_HZ);
        (0..8).fold(0, |byte, _| {
            self.run_cycles(half_period);
            let bit = self.scanner.sdo_o();
            self.scanner.set_sck_i(true);
            self.run_cycles(half_period);
            self.scanner.set_sck_i(false);
            byte << 1 | u8::from(bit)
        })
    }

    fn exchange_with_strip(&mut self, sent: u8) -> u8 {
        self.run(8_000_000 / u64::from(STRIP_SPI_HZ));
        for bit in (0..8).rev().map(|place| sent >> place & 1 == 1) {
            self.strip.drive(true, bit);
            self.strip.drive(false, bit);
        }
        0
    }
}

pub type Shared = Rc<RefCell<Parts>>;

/// An SPI controller in mode 0.
pub struct Bus(Shared, fn(&mut Parts, u8) -> u8);

impl Bus {
    pub fn to_scanner(parts: &Shared) -> Self {
        Self(parts.clone(), Parts::exchange_with_scanner)
    }

    pub fn to_strip(parts: &Shared) -> Self {
        Self(parts.clone(), Parts::exchange_with_strip)
    }
}

impl spi::ErrorType for Bus {
    type Error = Infallible;
}

impl spi::SpiBus for Bus {
    fn read(&mut self, words: &mut [u8]) -> Result<(), Infallible> {
        self.transfer(words, &[])
    }

    fn write(&mut self, words: &[u8]) -> Result<(), Infallible> {
        self.transfer(&mut [], words)
    }

    fn transfer(&mut self, read: &mut [u8], write: &[u8]) -> Result<(), Infallible> {
        for index in 0..read.len().max(write.len()) {
            let received = self.1(&mut self.0.borrow_mut(), write.get(index).copied().unwrap_or(0));
            if let Some(word) = read.get_mut(index) {
                *word = received;
            }
        }
        Ok(())
    }

    fn transfer_in_place(&mut self, words: &mut [u8]) -> Result<(), Infallible> {
        let sent = words.to_vec();
        self.transfer(words, &sent)
    }

    fn flush(&mut self) -> Result<(), Infallible> {
        Ok(())
    }
}

/// A pin that drives one of the scanner's inputs.
pub struct Output(pub Shared, pub fn(&mut Sensor, bool));

impl digital::ErrorType for Output {
    type Error = Infallible;
}

impl digital::OutputPin for Output {
    fn set_low(&mut self) -> Result<(), Infallible> {
        self.1(&mut self.0.borrow_mut().scanner, false);
        Ok(())
    }

    fn set_high(&mut self) -> Result<(), Infallible> {
        self.1(&mut self.0.borrow_mut().scanner, true);
        Ok(())
    }
}

/// The pin that reads the scanner's `done_o`.
pub struct Done(pub Shared);

impl digital::ErrorType for Done {
    type Error = Infallible;
}

impl digital::InputPin for Done {
    fn is_high(&mut self) -> Result<bool, Infallible> {
        Ok(self.0.borrow().scanner.done_o())
    }

    fn is_low(&mut self) -> Result<bool, Infallible> {
        self.is_high().map(|high| !high)
    }
}

/// The USB cable, which carries one packet at a time.
#[derive(Default)]
pub struct Cable {
    pub plugged: bool,
    pub to_board: VecDeque<u8>,
    pub to_host: Vec<u8>,
}

impl Serial for Cable {
    fn is_connected(&mut self) -> bool {
        self.plugged
    }

    fn read(&mut self) -> Option<u8> {
        self.to_board.pop_front()
    }

    fn write(&mut self, bytes: &[u8]) -> usize {
        let packet = &bytes[..bytes.len().min(64)];
        self.to_host.extend(packet);
        packet.len()
    }
}
