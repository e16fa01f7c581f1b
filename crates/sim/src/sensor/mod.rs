//! A whole sensor board: switches, the scanner gateware, the firmware's own loop, and the LEDs.

mod matrix;
mod strip;
mod wires;

use std::{
    cell::{Ref, RefCell},
    rc::Rc,
    time::Duration,
};

use cellmate_sensor::{Firmware, Scanner, Strip};
pub use matrix::Matrix;
pub use strip::{Chip, LedStrip};
use wires::{Bus, Cable, Done, Output, Parts, Shared};

use crate::designs::Sensor;

/// An allowance for the processor's own time in each pass of its loop. The buses add theirs.
const PASS_MICROS: u64 = 1000;
/// By this long after a switch has changed, the scanner has nothing more to say.
const DEBOUNCE_MICROS: u64 = 10_000;
const START_UP: Duration = Duration::from_millis(100);

/// A board with serpentine LEDs that take blue, green, red. Bit 0 of a set of squares is a1.
pub struct SensorBoard {
    parts: Shared,
    firmware: Firmware<Scanner<Bus, Output, Done, Output>, Bus>,
    cable: Cable,
    /// The switch that selects test mode.
    pub test_switch: bool,
    zero: u64,
    busy_until: u64,
    idle: bool,
}

impl SensorBoard {
    /// Powers up with these squares occupied. Time is counted from when the board is ready.
    pub fn new(chip: Chip, occupied: u64) -> Self {
        let parts = Rc::new(RefCell::new(Parts::new(chip, occupied)));
        let scanner = Scanner::new(
            Bus::to_scanner(&parts),
            Output(parts.clone(), Sensor::set_select_n_i),
            Done(parts.clone()),
            Output(parts.clone(), Sensor::set_load_i),
        );
        let firmware = Firmware::new(scanner, Strip(Bus::to_strip(&parts)));
        let cable = Cable { plugged: true, ..Cable::default() };
        let mut board = Self {
            parts,
            firmware,
            cable,
            test_switch: false,
            zero: 0,
            busy_until: 0,
            idle: false,
        };
        board.run_until(START_UP);
        board.zero = board.micros();
        board
    }

    pub fn now(&self) -> Duration {
        Duration::from_micros(self.micros() - self.zero)
    }

    pub fn occupied(&self) -> u64 {
        self.parts.borrow().matrix.closed
    }

    pub fn set_occupied(&mut self, occupied: u64) {
        self.parts.borrow_mut().matrix.closed = occupied;
        self.busy_until = self.micros() + DEBOUNCE_MICROS;
        self.idle = false;
    }

    /// One pass of the firmware's loop.
    pub fn step(&mut self) {
        let (began, said) = (self.micros(), self.cable.to_host.len());
        let heard = !self.cable.to_board.is_empty();
        self.parts.borrow_mut().run(PASS_MICROS);
        let captured = self.firmware.step(self.micros() / 1000, self.test_switch, &mut self.cable);
        if heard || self.cable.to_host.len() > said {
            self.busy_until = self.busy_until.max(self.micros());
        }
        // The capture that this pass took may have begun two passes ago.
        self.idle = captured && began > self.busy_until + 2 * PASS_MICROS;
    }

    /// Runs to this time or a few milliseconds past it, skipping the time in which the scanner has
    /// nothing to do.
    pub fn run_until(&mut self, time: Duration) {
        let end = u64::try_from(time.as_micros()).unwrap_or(u64::MAX).saturating_add(self.zero);
        while self.micros() < end {
            if self.idle {
                self.parts.borrow_mut().skip_to(end.saturating_sub(PASS_MICROS));
                self.idle = false;
            }
            self.step();
        }
    }

    /// Runs until the board has read all that it was sent, and said all that it has to say.
    pub fn run_until_idle(&mut self) {
        while !self.idle {
            self.step();
        }
    }

    pub fn strip(&self) -> Ref<'_, LedStrip> {
        Ref::map(self.parts.borrow(), |parts| &parts.strip)
    }

    /// The red, green and blue that each square's LED gives out.
    pub fn colours(&self) -> [[u8; 3]; 64] {
        let strip = self.strip();
        std::array::from_fn(|square| {
            let (rank, file) = (square / 8, square % 8);
            let [blue, green, red] =
                strip.leds()[8 * rank + if rank % 2 == 0 { file } else { 7 - file }];
            [red, green, blue]
        })
    }

    /// Sends bytes to the board's serial port.
    pub fn write(&mut self, bytes: &[u8]) {
        self.cable.to_board.extend(bytes);
        self.idle &= bytes.is_empty();
    }

    /// Takes what the board has sent.
    pub fn read(&mut self) -> Vec<u8> {
        std::mem::take(&mut self.cable.to_host)
    }

    /// Plugs in the USB cable or pulls it. The board has its own power.
    pub fn plug(&mut self, plugged: bool) {
        self.cable = Cable { plugged, ..Cable::default() };
        self.step();
    }

    fn micros(&self) -> u64 {
        self.parts.borrow().micros()
    }
}
