//! Answers the opponent's offers of a draw.

use crate::{protocol::engine::Engine, wdl::Chances};

/// A draw is taken when the chance of a win is less than this many thousandths.
const HOPELESS: u16 = 100;

#[derive(Default)]
pub struct Offers {
    /// The engine's chances by the search that is running, or by the one that made the last move.
    chances: Option<Chances>,
    waiting: bool,
}

impl Offers {
    pub fn expect(&mut self, chances: Option<Chances>) {
        self.chances = chances;
    }

    /// The opponent may have blundered since the last search, so then the next one answers.
    pub fn receive(&mut self, thinking: bool, engine: &mut Engine) {
        self.waiting = true;
        if !thinking && self.chances.is_some() {
            self.answer(engine);
        }
    }

    /// Comes before the engine's move, which would turn the offer down.
    pub fn answer(&mut self, engine: &mut Engine) {
        if std::mem::take(&mut self.waiting) {
            let accept = self.chances.is_some_and(|chances| chances.win < HOPELESS);
            engine.say(if accept { "offer draw" } else { "# the draw is declined" });
        }
    }
}
