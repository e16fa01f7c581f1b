//! Clocks a board's top level, with a host on its UART and a display on its LCD pins.

use std::time::Duration;

use super::{Hd44780, LcdPins, Picoseconds, Socket, ToCore, Uart, picoseconds};
use crate::{
    memory::{FromMemory, ToMemory},
    sdram,
};

/// The clocks' bits in `clocks_i`.
const PIN_CLOCK: u8 = 1;
const CORE_CLOCK: u8 = 2;
const DVI_CLOCK: u8 = 4;

/// How long the PLLs take to lock.
const LOCK_TIME: Picoseconds = picoseconds(Duration::from_micros(2));

/// Longer than any pause in the midst of sending or of writing to the display.
const QUIET_TIME: Picoseconds = picoseconds(Duration::from_micros(200));

/// After so many cycles of reset a core stands still, and need not be simulated.
const RESET_CYCLES: u32 = 16;

/// The outputs that every board has.
pub struct Pins {
    pub uart_tx: bool,
    pub lcd: LcdPins,
    pub leds: u8,
}

/// What the clocks have just done.
#[derive(Clone, Copy)]
pub struct Edges {
    /// The clock of the link, the LCD, the mouse and the pixels.
    pub pin_clock_rose: bool,
    pub dvi_clock_changed: bool,
}

/// A design whose top is `cm_board_bench`. [`board_pins!`](crate::board_pins) implements it.
pub trait BoardPins: Default {
    fn khz(&self) -> [u32; 3];
    /// Sets the clocks' levels, and settles the design.
    fn clock(&mut self, levels: u8);
    fn drive(&mut self, plls_locked: bool, reset_pressed: bool, uart_rx: bool);
    fn pins(&self) -> Pins;
    /// The cores go by their games' codes.
    fn core_inputs(&self, game: usize) -> [u32; 4];
    fn set_core_outputs(&mut self, game: usize, outputs: [u32; 5]);

    /// Sets what the chess core asks of its memory.
    fn set_to_memory(&mut self, _request: ToMemory) {}

    fn memory_answer(&self) -> FromMemory {
        FromMemory::default()
    }

    /// The SDRAM's pins while its clock is high.
    fn sdram_pins(&self) -> Option<sdram::Pins> {
        None
    }

    fn set_sdram_data(&mut self, _data: u16) {}
}

/// Implements [`BoardPins`] for a design whose top is `cm_board_bench`.
#[macro_export]
macro_rules! board_pins {
    ($design:ty) => {
        impl $crate::board::BoardPins for $design {
            fn khz(&self) -> [u32; 3] {
                self.khz_o()
            }

            #[inline]
            fn clock(&mut self, levels: u8) {
                self.set_clocks_i(levels);
                self.eval();
            }

            #[inline]
            fn drive(&mut self, plls_locked: bool, reset_pressed: bool, uart_rx: bool) {
                self.set_settled_i(plls_locked);
                self.set_reset_ni(!reset_pressed);
                self.set_uart_rx_i(uart_rx);
            }

            #[inline]
            fn pins(&self) -> $crate::board::Pins {
                let (rs, e, data) = (self.lcd_rs_o(), self.lcd_e_o(), self.lcd_data_o());
                let lcd = $crate::board::LcdPins { rs, e, data };
                $crate::board::Pins { uart_tx: self.uart_tx_o(), lcd, leds: self.leds_o() }
            }

            #[inline]
            fn core_inputs(&self, game: usize) -> [u32; 4] {
                if game == 0 { self.to_chess_o() } else { self.to_gomoku_o() }
            }

            #[inline]
            fn set_core_outputs(&mut self, game: usize, outputs: [u32; 5]) {
                if game == 0 {
                    self.set_from_chess_i(outputs)
                } else {
                    self.set_from_gomoku_i(outputs)
                }
            }

            #[inline]
            fn set_to_memory(&mut self, request: $crate::memory::ToMemory) {
                self.set_chess_to_memory_i(request);
            }

            #[inline]
            fn memory_answer(&self) -> $crate::memory::FromMemory {
                self.chess_from_memory_o()
            }

            #[inline]
            fn sdram_pins(&self) -> Option<$crate::sdram::Pins> {
                self.sdram_clk_o().then(|| $crate::sdram::Pins::from_bits(self.sdram_o()))
            }

            #[inline]
            fn set_sdram_data(&mut self, data: u16) {
                self.set_sdram_data_i(data);
            }
        }
    };
}

struct Clock {
    half_period: Picoseconds,
    next_edge: Picoseconds,
}

/// A board from the moment of its configuration. Its clocks run as its PLLs' settings say.
pub struct Bench<Design> {
    pub design: Design,
    pub uart: Uart,
    pub lcd: Hd44780,
    pub sdram: sdram::Chip,
    pub reset_pressed: bool,
    cores: Vec<Box<dyn Socket>>,
    cores_ready: bool,
    cycles_in_reset: u32,
    clocks: [Clock; 3],
    levels: u8,
    now: Picoseconds,
}

impl<Design: BoardPins> Bench<Design> {
    /// The cores are in the order of their games' codes.
    pub fn new(cores: Vec<Box<dyn Socket>>) -> Self {
        let mut design = Design::default();
        design.clock(0);
        let clocks = design.khz().map(|khz| {
            let half_period = 500_000_000_u128.checked_div(khz.into()).unwrap_or(Picoseconds::MAX);
            Clock { half_period, next_edge: half_period }
        });
        let (uart, lcd, sdram) = Default::default();
        Self {
            design,
            uart,
            lcd,
            sdram,
            reset_pressed: false,
            cores,
            cores_ready: false,
            cycles_in_reset: 0,
            clocks,
            levels: 0,
            now: 0,
        }
    }

    pub fn now(&self) -> Duration {
        Duration::from_nanos((self.now / 1000) as u64)
    }

    /// Whether the cores wait for a request, and the line is still.
    pub fn is_link_quiet(&self) -> bool {
        self.cores_ready && self.uart.idle_for(self.now) > QUIET_TIME
    }

    /// Whether the display has been written, and shows whole rows.
    pub fn is_lcd_quiet(&self) -> bool {
        self.lcd.idle_for(self.now) > QUIET_TIME
    }

    /// Runs until the board's first LED says that it has started, which takes an SDRAM 0.1 s.
    pub fn start(&mut self) {
        while self.design.pins().leds & 1 == 0 {
            self.run(Duration::from_micros(10));
        }
    }

    pub fn run(&mut self, time: Duration) {
        self.run_watched(time, |_, _| {});
    }

    /// Shows `watch` the design after every edge.
    pub fn run_watched(&mut self, time: Duration, mut watch: impl FnMut(&mut Design, Edges)) {
        let end = self.now + picoseconds(time);
        while self.now < end {
            let changed = self.next_edges();
            let rising = changed & self.levels;
            if changed & CORE_CLOCK == 0 {
                self.design.clock(self.levels);
            } else {
                self.design.set_sdram_data(self.sdram.data(self.now as u64));
                if rising & CORE_CLOCK == 0 {
                    self.design.clock(self.levels);
                } else {
                    self.clock_with_cores();
                }
                if let Some(pins) = self.design.sdram_pins() {
                    self.sdram.edge(self.now as u64, pins);
                }
            }
            if rising & PIN_CLOCK != 0 {
                let pins = self.design.pins();
                self.lcd.step(self.now, pins.lcd);
                let uart_rx = self.uart.step(self.now, pins.uart_tx);
                self.design.drive(self.now >= LOCK_TIME, self.reset_pressed, uart_rx);
            }
            let edges = Edges {
                pin_clock_rose: rising & PIN_CLOCK != 0,
                dvi_clock_changed: changed & DVI_CLOCK != 0,
            };
            watch(&mut self.design, edges);
        }
    }

    /// A rising edge of the cores' clock.
    fn clock_with_cores(&mut self) {
        let in_reset = ToCore::unpack(self.design.core_inputs(0)).reset;
        self.cycles_in_reset = if in_reset { self.cycles_in_reset.saturating_add(1) } else { 0 };
        if self.cycles_in_reset > RESET_CYCLES {
            return self.design.clock(self.levels);
        }
        let mut outputs = [([0; 5], ToMemory::default()); 2];
        self.cores_ready = !in_reset;
        for (game, core) in self.cores.iter_mut().enumerate() {
            let inputs = ToCore::unpack(self.design.core_inputs(game));
            let (answer, request) = core.tick_with_memory(inputs, self.design.memory_answer());
            self.cores_ready &= answer.request_ready;
            outputs[game] = (answer.pack(), request);
        }
        self.design.clock(self.levels);
        (0..self.cores.len()).for_each(|game| self.design.set_core_outputs(game, outputs[game].0));
        self.design.set_to_memory(outputs[0].1);
    }

    /// Moves on to the next edge, and returns the clocks that change there.
    fn next_edges(&mut self) -> u8 {
        let [a, b, c] = &self.clocks;
        self.now = a.next_edge.min(b.next_edge).min(c.next_edge);
        let before = self.levels;
        for (index, clock) in self.clocks.iter_mut().enumerate() {
            if clock.next_edge == self.now {
                clock.next_edge += clock.half_period;
                self.levels ^= 1 << index;
            }
        }
        self.levels ^ before
    }
}
