//! How a sitting opens: on the start screen as it was left, or in the game that the options name.

use std::path::Path;

use anyhow::{Context, ensure};
use cellmate_formats::{chess960::Variant, fen, text};
use cellmate_link::{Game, gomoku::Rule};
use cellmate_sim::console::{
    Clocks, Preferences, Snapshot,
    layout::{Mode, Setup, top_level},
};
use cellmate_sitting::record::Records;

use super::memory::{Memory, Reach};
use crate::{
    commands::play::{self, Args},
    messages,
};

pub struct Opening {
    pub records: Records,
    pub memory: Memory,
    pub snapshot: Snapshot,
    /// The game and the players, which a script's squares are located for.
    pub setup: Setup,
    /// The console is to be clicked from its start screen into that game.
    pub starts: bool,
}

fn is_psq(path: &Path) -> bool {
    text::unpacked_name(path)
        .extension()
        .is_some_and(|extension| extension.eq_ignore_ascii_case("psq"))
}

impl Args {
    fn is_plain_script(&self) -> bool {
        self.script.is_some() && !self.start_screen
    }

    fn names_a_game(&self) -> bool {
        let chosen =
            [self.game.is_some(), self.rule.is_some(), self.mode.is_some(), self.level.is_some()];
        let given = [self.resume.is_some(), self.fen.is_some(), self.clock.is_some()];
        chosen.contains(&true) || given.contains(&true)
    }

    /// A script repeats exactly, so it takes no settings and leaves none.
    fn reach(&self) -> Reach {
        match self.is_plain_script() {
            _ if self.benchmark => Reach::Nothing,
            true if self.pgn.is_some() => Reach::Nothing,
            true => Reach::Game,
            false => Reach::GameAndSettings,
        }
    }

    fn first_game(&self) -> Game {
        let file = self.resume.as_deref().or(self.pgn.as_deref());
        match self.game {
            Some(play::Game::Gomoku) => Game::Gomoku,
            None if self.rule.is_some() => Game::Gomoku,
            None if self.fen.is_none() && file.is_some_and(is_psq) => Game::Gomoku,
            Some(play::Game::Chess | play::Game::Chess960) | None => Game::Chess,
        }
    }
}

impl Opening {
    pub fn new(args: &Args) -> anyhow::Result<Self> {
        let memory = Memory::open(args.reach());
        if args.names_a_game() || args.is_plain_script() || args.benchmark {
            Self::in_a_game(args, memory)
        } else {
            Self::as_left(args, memory)
        }
    }

    fn in_a_game(args: &Args, memory: Memory) -> anyhow::Result<Self> {
        let game = args.first_game();
        let top = top_level(game);
        ensure!(args.level.unwrap_or(0) <= top, "the levels of {} are 0 to {top}", game.name());
        ensure!(args.fen.is_none() || game == Game::Chess, "--fen is for chess");
        ensure!(args.rule.is_none() || game == Game::Gomoku, "--rule is for Gomoku");
        let chess960 = matches!(args.game, Some(play::Game::Chess960));
        let variant = if chess960 { Variant::Chess960 } else { Variant::Standard };
        let start = args.fen.as_deref().map(|text| fen::parse_in(text, variant));
        let start = start.transpose().context("--fen")?;
        let control = args.clock.as_deref().map(str::parse).transpose().context("--clock")?;

        let mut records =
            Records::open(args.files.store(), game, args.pgn.as_deref(), args.resume.as_deref())?;
        if let Some(start) = start {
            start.warnings.iter().for_each(messages::warn);
            records.begin_at(start.position);
        }
        let mode = match args.mode {
            Some(play::Mode::Two) => Mode::Two,
            Some(play::Mode::White) => Mode::White,
            Some(play::Mode::Black) => Mode::Black,
            None if records.black_to_move() => Mode::Black,
            None => Mode::White,
        };
        let resume = args.resume.is_some() || args.fen.is_some();
        control.into_iter().for_each(|control| records.set_time_control(control));
        let clocks = control.map(Clocks::from).or(records.clocks()).filter(|_| resume);

        // The clicks choose the players, from the console's own defaults.
        let mut preferences = Preferences::default();
        if !args.is_plain_script() {
            let Preferences { colours, score_hidden, .. } = memory.preferences();
            (preferences.colours, preferences.score_hidden) = (colours, score_hidden);
        }
        (preferences.game, preferences.clock, preferences.chess960) = (game, control, chess960);
        preferences.exact_five = args.rule.map(Rule::from) == Some(Rule::Standard)
            || records.psq().rule == Rule::Standard;
        let (snapshot, setup) =
            (Snapshot::new(preferences, clocks), Setup { game, mode, level: args.level, resume });
        Ok(Self { records, memory, snapshot, setup, starts: true })
    }

    fn as_left(args: &Args, memory: Memory) -> anyhow::Result<Self> {
        let store = args.files.store();
        let recall = |(file, preferences): (&Path, Preferences)| {
            let records =
                Records::recall(store, preferences.game, file).unwrap_or_else(|error| {
                    messages::warn(format_args!(
                        "the last unfinished game cannot go on: {error:#}"
                    ));
                    None
                })?;
            let clocks =
                records.progress(preferences.game).and_then(|game| memory.clocks(game.plies));
            let clocks = clocks.unwrap_or(records.clocks());
            Some((records, preferences, clocks))
        };
        let (records, preferences, clocks) =
            match memory.unfinished().filter(|_| args.pgn.is_none()).and_then(recall) {
                Some(recalled) => recalled,
                None => (
                    Records::open(store, args.first_game(), args.pgn.as_deref(), None)?,
                    memory.preferences(),
                    None,
                ),
            };
        let setup =
            Setup { game: preferences.game, mode: preferences.mode, level: None, resume: true };
        Ok(Self {
            records,
            memory,
            snapshot: Snapshot::new(preferences, clocks),
            setup,
            starts: false,
        })
    }
}
