//! The LCD's gateware and a display, beside a chess core that runs somewhere else.

use std::time::Duration;

use cellmate_link::{
    Response,
    chess::{Move, Reply, STACK_PLIES},
};

use super::{Hd44780, LcdPins, Picoseconds, picoseconds};
use crate::designs::Lcd;

/// The period of the clock in lcd.f.
const CYCLE: Picoseconds = picoseconds(Duration::from_micros(1));

/// Longer than the gateware ever waits when it has something to write.
const SETTLING_TIME: Picoseconds = picoseconds(Duration::from_millis(60));

const RESET_CYCLES: u32 = 4;

/// It keeps the last line that the core reported, and answers the gateware's peeks as the core
/// would. So it works with every backend.
pub struct LcdPanel {
    design: Lcd,
    display: Hd44780,
    coming: Vec<Move>,
    line: Vec<Move>,
    black_to_move: bool,
    revision: u64,
    reported_at: Picoseconds,
    now: Picoseconds,
}

impl Default for LcdPanel {
    fn default() -> Self {
        let (design, display, coming, line) = Default::default();
        let mut panel = Self {
            design,
            display,
            coming,
            line,
            black_to_move: false,
            revision: 0,
            reported_at: 0,
            now: 0,
        };
        panel.design.set_peek_ready_i(true);
        for cycle in 0..=RESET_CYCLES {
            panel.design.set_rst_i(cycle < RESET_CYCLES);
            panel.design.set_core_rst_i(cycle < RESET_CYCLES);
            panel.cycle();
        }
        panel
    }
}

impl LcdPanel {
    /// Takes any response of the chess core. Scores are shown for White, as the core shows them, and
    /// the last `Status` tells whose they are.
    pub fn observe(&mut self, response: Response) {
        match Reply::decode(response) {
            Some(Reply::Line { first, moves }) => {
                self.coming.truncate(first.into());
                self.coming.extend(moves.into_iter().filter_map(Move::some));
            }
            Some(Reply::Status(status)) => self.black_to_move = status.black_to_move,
            Some(Reply::Report(report)) => {
                let score = if self.black_to_move { -report.score.0 } else { report.score.0 };
                self.line = std::mem::take(&mut self.coming);
                self.line.truncate(usize::from(STACK_PLIES) - 1);
                self.revision = (self.revision + 1) % 16;
                self.reported_at = self.now;
                // The fields of `progress_t`.
                self.design.set_progress_i(
                    self.revision << 28
                        | u64::from(report.depth) << 22
                        | (self.line.len() as u64) << 16
                        | u64::from(score.cast_unsigned()),
                );
                // However many reports come between two calls of `advance`, the gateware sees each.
                self.cycle();
            }
            _ => {}
        }
    }

    /// Lets time pass. It costs nothing once the display is up to date.
    pub fn advance(&mut self, time: Duration) {
        let end = self.now + picoseconds(time);
        while self.now < end
            && self.display.idle_for(self.now).min(self.now - self.reported_at) < SETTLING_TIME
        {
            self.cycle();
        }
    }

    /// The two rows of sixteen characters.
    pub fn text(&self) -> [String; 2] {
        self.display.text()
    }

    /// The first of the display's rules that the gateware broke.
    pub fn violation(&self) -> Option<&str> {
        self.display.violation()
    }

    fn cycle(&mut self) {
        let design = &mut self.design;
        let peeked = self.line.get(usize::from(design.peek_ply_o())).copied();
        for level in [false, true] {
            design.set_clk_i(level);
            design.set_core_clk_i(level);
            design.eval();
        }
        design.set_peek_move_i(peeked.unwrap_or(Move::NONE).bits());
        self.now += CYCLE;
        let pins =
            LcdPins { rs: design.lcd_rs_o(), e: design.lcd_e_o(), data: design.lcd_data_o() };
        self.display.step(self.now, pins);
    }
}
