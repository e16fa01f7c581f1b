//! The pins of a Verilated console.

use cellmate_link::{Request, Response};

/// What the console puts on its two command ports: chess, then Gomoku.
pub struct Offers {
    pub requests: [Option<Request>; 2],
    pub ready: [bool; 2],
}

/// [`console_pins!`](crate::console_pins) implements this for a build of `cm_console_stepped`.
pub trait Pins: Default {
    fn set_reset(&mut self, reset: bool);
    /// Whether the console pulls the mouse's clock and data low.
    fn pulls(&self) -> (bool, bool);
    /// Runs one cycle with the mouse's lines at these levels. `step` alternates, from true.
    fn cycle(&mut self, step: bool, lines: (bool, bool));
    fn video(&self) -> u16;
    fn busy(&self) -> bool;
    fn offers(&self) -> Offers;
    fn drive_ports(&mut self, ready: bool, responses: [Option<Response>; 2]);

    /// Sets the levels of the keyboard's clock and data.
    fn drive_keyboard(&mut self, _lines: (bool, bool)) {}
    /// The gateware's `snapshot_t`, lowest word first.
    fn snapshot(&self) -> [u32; 4] {
        [0; 4]
    }
    /// Offers a snapshot for the console to take, or none.
    fn drive_restore(&mut self, _snapshot: Option<[u32; 4]>) {}
    /// Makes the players' clocks follow this count of tenths of a second.
    fn drive_time(&mut self, _tenths: u8) {}
}

#[macro_export]
macro_rules! console_pins {
    ($design:ty) => {
        impl $crate::console::Pins for $design {
            fn set_reset(&mut self, reset: bool) {
                self.set_rst_i(reset);
                self.eval();
            }

            #[inline]
            fn pulls(&self) -> (bool, bool) {
                (self.ps2_clk_low_o(), self.ps2_data_low_o())
            }

            #[inline]
            fn cycle(&mut self, step: bool, (clock, data): (bool, bool)) {
                self.set_ps2_clk_i(clock);
                self.set_ps2_data_i(data);
                self.set_step_i(step);
                self.eval();
            }

            #[inline]
            fn video(&self) -> u16 {
                self.video_o()
            }

            fn busy(&self) -> bool {
                self.busy_o()
            }

            #[inline]
            fn offers(&self) -> $crate::console::Offers {
                let request =
                    |words| cellmate_link::Request::from_bytes($crate::port::bytes(words));
                $crate::console::Offers {
                    requests: [
                        self.chess_request_valid_o().then(|| request(self.chess_request_o())),
                        self.gomoku_request_valid_o().then(|| request(self.gomoku_request_o())),
                    ],
                    ready: [self.chess_response_ready_o(), self.gomoku_response_ready_o()],
                }
            }

            fn drive_keyboard(&mut self, (clock, data): (bool, bool)) {
                self.set_keyboard_clk_i(clock);
                self.set_keyboard_data_i(data);
            }

            #[inline]
            fn snapshot(&self) -> [u32; 4] {
                self.snapshot_o()
            }

            fn drive_restore(&mut self, snapshot: Option<[u32; 4]>) {
                self.set_restore_i(snapshot.is_some());
                self.set_restored_i(snapshot.unwrap_or_default());
                self.eval();
            }

            fn drive_time(&mut self, tenths: u8) {
                self.set_outside_time_i(true);
                self.set_outside_tenths_i(tenths);
            }

            fn drive_ports(
                &mut self,
                ready: bool,
                responses: [Option<cellmate_link::Response>; 2],
            ) {
                let words =
                    responses.map(|r| $crate::port::words(r.unwrap_or_default().to_bytes()));
                self.set_chess_request_ready_i(ready);
                self.set_gomoku_request_ready_i(ready);
                self.set_chess_response_valid_i(responses[0].is_some());
                self.set_gomoku_response_valid_i(responses[1].is_some());
                self.set_chess_response_i(words[0]);
                self.set_gomoku_response_i(words[1]);
                self.eval();
            }
        }
    };
}

console_pins!(crate::designs::Console);
