//! Clocks a board's top level, with a host on its UART and a display on its LCD pins.

use std::time::Duration;

use super::{Hd44780, LcdPins, Picoseconds, Socket, ToCore, Uart, picoseconds};

/// The clocks' bits in `clocks_i`.
const PIN_CLOCK: u8 = 1;
const CORE_CLOCK: u8 = 2;
const DVI_CLOCK: u8 = 4;

/// How long the PLLs take to lock.
const LOCK_TIME: Picoseconds = picoseconds(Duration::from_micros(2));

/// Longer than any pause in the midst of sending or of writing to the display.
const QUIET_TIME: Picoseconds = picoseconds(Duration::from_micros(200));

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
    pub reset_pressed: bool,
    cores: Vec<Box<dyn Socket>>,
    cores_ready: bool,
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
        let (uart, lcd) = Default::default();
        Self {
            design,
            uart,
            lcd,
            reset_pressed: false,
            cores,
            cores_ready: false,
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

    pub fn run(&mut self, time: Duration) {
        self.run_watched(time, |_, _| {});
    }

    /// Shows `watch` the design after every edge.
    pub fn run_watched(&mut self, time: Duration, mut watch: impl FnMut(&mut Design, Edges)) {
        let end = self.now + picoseconds(time);
        while self.now < end {
            let changed = self.next_edges();
            let rising = changed & self.levels;
            let mut outputs = [[0; 5]; 2];
            if rising & CORE_CLOCK != 0 {
                self.cores_ready = true;
                for (game, core) in self.cores.iter_mut().enumerate() {
                    let answer = core.tick(ToCore::unpack(self.design.core_inputs(game)));
                    self.cores_ready &= answer.request_ready;
                    outputs[game] = answer.pack();
                }
            }
            self.design.clock(self.levels);
            if rising & CORE_CLOCK != 0 {
                (0..self.cores.len())
                    .for_each(|game| self.design.set_core_outputs(game, outputs[game]));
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
