//! The inside view: a chess core of its own, clocked by hand and read at its probes.

mod signals;
#[cfg(test)]
mod tests;
mod view;

use std::collections::VecDeque;

use anyhow::bail;
use cellmate_engine::chess::Game;
use cellmate_formats::fen;
use cellmate_link::chess::{Command, Reply};
use cellmate_sim::{
    chess::{BEATS, ChessCore},
    designs::Chess,
    sdram::Sdram,
};
use cellmate_sitting::record::chess_requests;
use serde::Deserialize;

use crate::cores::{Clocked, Sliced};
use signals::{Captures, Signals};

/// The clocks whose beats are listed.
const TRAIL_CLOCKS: usize = 32;

/// A long run returns after this many clocks, so that the page can show it and stop it.
const RUN_CLOCKS: usize = 50_000;

#[derive(Clone, Copy, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Stride {
    Clock,
    Node,
    Run,
}

/// What has been seen of one search.
#[derive(Default)]
struct Sights {
    captures: Captures,
    now: Signals,
    /// For each beat, the signals in the clock after it last ran, when its registers are fresh.
    after: [Option<Signals>; BEATS.len()],
    trail: VecDeque<&'static str>,
    /// The last `Report`, and then `Best`.
    answer: Option<Reply>,
}

pub struct Inside {
    port: Clocked<Chess, Sdram>,
    sights: Sights,
}

impl Default for Inside {
    fn default() -> Self {
        Self { port: Clocked::new(ChessCore::default()), sights: Sights::default() }
    }
}

impl Inside {
    /// Starts a search with empty tables, and halts it where the root's first move is picked.
    pub fn look_at(&mut self, fen: &str, depth: u8) -> anyhow::Result<()> {
        let game = Game::new(fen::parse(fen)?.position);
        self.port.core.design().set_look_i(false);
        self.port.send([vec![Command::NewGame.encode(0)], chess_requests(&game)].concat());
        while self.port.is_busy() {
            if let Some(Reply::Refused(refusal)) = self.port.cycle().and_then(Reply::decode) {
                bail!(refusal);
            }
        }

        self.sights = Sights::default();
        self.port.core.design().set_look_i(true);
        self.port.send(vec![Command::BestCapture.encode(0)]);
        while self.port.is_busy() {
            let reply = self.port.cycle().and_then(Reply::decode);
            self.sights.captures.watch(self.port.core.design(), reply);
        }

        self.port.send(vec![Command::Search { first_depth: 1, last_depth: depth }.encode(0)]);
        self.sights.now = Signals::read(self.port.core.design(), 0);
        self.run_until(|now| now.beat() == "decide");
        Ok(())
    }

    pub fn step(&mut self, stride: Stride) {
        let Signals { clock, nodes, .. } = self.sights.now;
        match stride {
            Stride::Clock => self.run_until(|now| now.clock > clock),
            // A node is counted in `pick`, and its arbiter has finished after `probe`.
            Stride::Node => {
                self.run_until(|now| now.nodes > nodes && !matches!(now.beat(), "pick" | "probe"));
            }
            Stride::Run => self.run_until(|now| now.clock >= clock + RUN_CLOCKS),
        }
    }

    fn run_until(&mut self, is_there: impl Fn(&Signals) -> bool) {
        while self.port.is_busy() && !is_there(&self.sights.now) {
            let reply = self.port.cycle().and_then(Reply::decode);
            let sights = &mut self.sights;
            if matches!(reply, Some(Reply::Report(_) | Reply::Best { .. })) {
                sights.answer = reply;
            }
            let now = Signals::read(self.port.core.design(), sights.now.clock + 1);
            let before = std::mem::replace(&mut sights.now, now);
            sights.after[before.beat_index] = Some(now);
            sights.trail.push_back(now.beat());
            sights.trail.drain(..sights.trail.len().saturating_sub(TRAIL_CLOCKS));
        }
    }
}
