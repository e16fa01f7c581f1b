//! The XBoard protocol (CECP), version 2.

mod command;
mod draw;
mod output;
mod timer;

use std::time::Instant;

use cellmate_formats::{excerpt, fen};
use shakmaty::{Color, Move, Position};

pub use command::{Command, Level, ParseError, parse};

use super::{
    Dialect,
    engine::Engine,
    first_word,
    report::{Progress, Report},
    worker::Think,
    worker::Ticket,
};
use crate::chess::{Game, Limits};
use draw::Offers;
use timer::Timer;

/// Whether a conversation that starts with this line is in this protocol.
pub(super) fn opens(line: &str) -> bool {
    matches!(first_word(line).0, "xboard" | "protover")
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Mode {
    Force,
    Play(Color),
    Analyse,
}

/// The one search whose reports still matter.
#[derive(Clone, Copy)]
enum Activity {
    Idle,
    Thinking {
        ticket: Ticket,
        since: Instant,
        nodes: u64,
    },
    /// Filling the table for the position after the expected reply.
    Pondering,
    Analysing(Ticket),
}

pub(super) struct XBoard {
    /// The game, or why there is none.
    game: Result<Game, String>,
    mode: Mode,
    activity: Activity,
    timer: Timer,
    offers: Offers,
    post: bool,
    /// The move that the engine expects next.
    hint: Option<Move>,
    /// Root moves left out of the analysis of this position.
    excluded: Vec<Move>,
    /// Pings that came while thinking; their answers follow the move.
    pings: Vec<String>,
}

impl Default for XBoard {
    fn default() -> Self {
        Self {
            game: Ok(Game::default()),
            mode: Mode::Play(Color::Black),
            activity: Activity::Idle,
            timer: Timer::default(),
            offers: Offers::default(),
            post: false,
            hint: None,
            excluded: Vec::new(),
            pings: Vec::new(),
        }
    }
}

impl Dialect for XBoard {
    fn command(&mut self, line: &str, engine: &mut Engine) {
        // `Command` is public and exhaustive, so it cannot gain a variant for this.
        if first_word(line).0 == "draw" {
            return self.offers.receive(self.is_thinking(), engine);
        }
        let done = parse(line).map_err(|error| error.to_string());
        if let Err(cause) = done.and_then(|command| self.obey(command, engine)) {
            engine.say(format!("Error ({cause}): {}", excerpt(line)));
        }
    }

    fn lost_line(&mut self, cause: String, engine: &mut Engine) {
        self.set_game(Err(cause), engine);
    }

    fn report(&mut self, from: Ticket, report: Report, engine: &mut Engine) {
        match (report, &mut self.activity) {
            (Report::Note(text) | Report::Remark(_, text), _) => engine.say(format!("# {text}")),
            (Report::Fault(text), _) => engine.say(format!("tellusererror {text}")),
            (Report::Progress(Progress { found, .. }), Activity::Analysing(ticket))
                if *ticket == from =>
            {
                output::thinking(&found, engine);
                self.hint = found.best();
            }
            (
                Report::Progress(Progress { found, chances, .. }),
                Activity::Thinking { ticket, nodes, .. },
            ) if *ticket == from => {
                *nodes = found.nodes;
                self.offers.expect(chances.first().copied());
                if self.post {
                    output::thinking(&found, engine);
                }
            }
            (Report::Chosen { best, reply }, &mut Activity::Thinking { ticket, since, nodes })
                if ticket == from && !engine.has_quit() =>
            {
                self.timer.spend(self.ply(), since.elapsed(), nodes);
                self.offers.answer(engine);
                self.play_own(best, reply, engine);
            }
            _ => {}
        }
    }
}

impl XBoard {
    /// An error is the protocol's error type.
    fn obey(&mut self, command: Command, engine: &mut Engine) -> Result<(), String> {
        let thinking = self.is_thinking();
        match command {
            Command::Protover => {
                output::features(engine);
                engine.prepare();
            }
            Command::New => {
                if self.mode != Mode::Analyse {
                    self.mode = Mode::Play(Color::Black);
                }
                self.timer.new_game();
                engine.options.chess960 = false;
                engine.new_game();
                self.set_game(Ok(Game::default()), engine);
            }
            Command::Ignored => {}
            Command::Variant(name @ ("normal" | "fischerandom")) => {
                engine.options.chess960 = name != "normal";
            }
            Command::Variant(name) => {
                self.set_game(
                    Err(format!("the variant {} is not supported", excerpt(name))),
                    engine,
                );
                return Err("unsupported variant".into());
            }
            Command::SetBoard(text) => {
                let parsed = fen::parse_in(text, engine.options.variant())
                    .map_err(|error| error.to_string());
                for warning in parsed.iter().flat_map(|parsed| &parsed.warnings) {
                    engine.say(format!("# {warning}"));
                }
                self.set_game(parsed.map(|parsed| Game::new(parsed.position)), engine);
            }
            Command::Move(text) => {
                if let Err(cause) = self.play_theirs(text, engine) {
                    engine.say(format!("Illegal move ({cause}): {}", excerpt(text)));
                }
            }
            Command::Undo(plies) => self.undo(plies, engine)?,
            Command::Go if thinking => {}
            Command::Go => self.enter(Mode::Play(self.game()?.position().turn()), engine),
            Command::PlayOther => self.enter(Mode::Play(!self.game()?.position().turn()), engine),
            Command::Analyze => self.enter(Mode::Analyse, engine),
            Command::Force | Command::Result | Command::Exit => self.enter(Mode::Force, engine),
            Command::MoveNow if thinking => engine.stop(),
            Command::MoveNow => {}
            Command::Level(level) => self.timer.set_level(level, self.ply()),
            Command::MoveTime(time) => self.timer.set_move_time(time),
            Command::Depth(depth) => self.timer.depth = Some(depth),
            Command::NodeRate(rate) => self.timer.node_rate = rate,
            Command::Time(remaining) => self.timer.remaining = Some(remaining),
            Command::Ping(tag) if thinking => self.pings.push(excerpt(tag)),
            Command::Ping(tag) => engine.say(format!("pong {}", excerpt(tag))),
            Command::Post(post) => self.post = post,
            Command::Ponder(ponder) => {
                engine.options.ponder = ponder;
                if !ponder && matches!(self.activity, Activity::Pondering) {
                    self.cancel(engine);
                }
            }
            Command::Include { root, include } => self.include(root, include, engine)?,
            Command::Hint => {
                self.hint
                    .iter()
                    .for_each(|&hint| engine.say(format!("Hint: {}", output::spell(hint, engine))));
            }
            Command::Book => output::book_moves(self.game()?, engine),
            Command::Option { name, value } => {
                match engine.set_option(name, value).map(|name| engine.options.remark(name)) {
                    Ok(None) => {}
                    Ok(Some(remark)) => engine.say(format!("# {remark}")),
                    Err(cause) => engine.say(format!("tellusererror {cause}")),
                }
                self.analyse_again(engine);
            }
            Command::Quit => engine.quit(),
        }
        Ok(())
    }

    fn is_thinking(&self) -> bool {
        matches!(self.activity, Activity::Thinking { .. })
    }

    fn game(&self) -> Result<&Game, String> {
        self.game.as_ref().map_err(|_| "no position".into())
    }

    fn ply(&self) -> usize {
        self.game.as_ref().map_or(0, |game| game.moves().len())
    }

    fn set_game(&mut self, game: Result<Game, String>, engine: &mut Engine) {
        if let Err(cause) = &game {
            engine.say(format!("tellusererror Illegal position: {cause}"));
        }
        self.game = game;
        self.timer.new_position();
        self.offers = Offers::default();
        self.position_changed(engine);
    }

    fn undo(&mut self, plies: usize, engine: &mut Engine) -> Result<(), String> {
        let game = self.game.as_mut().ok().filter(|game| game.moves().len() >= plies);
        let game = game.ok_or("no move to take back")?;
        for _ in 0..plies {
            game.undo();
        }
        self.offers = Offers::default();
        self.position_changed(engine);
        Ok(())
    }

    fn include(&mut self, root: &str, include: bool, engine: &mut Engine) -> Result<(), String> {
        let named = match root {
            "all" => self.game()?.position().legal_moves().to_vec(),
            text => vec![self.game()?.parse_move(text).map_err(|_| "illegal move")?],
        };
        self.excluded.retain(|excluded| !named.contains(excluded));
        if !include {
            self.excluded.extend(named);
        }
        self.analyse_again(engine);
        Ok(())
    }

    fn play_theirs(&mut self, text: &str, engine: &mut Engine) -> Result<(), String> {
        if self.is_thinking() {
            return Err("it is not your turn".into());
        }
        let game = self.game.as_mut().map_err(|_| "no position")?;
        game.play(game.parse_move(text).map_err(|error| error.to_string())?);
        self.offers.expect(None);
        self.position_changed(engine);
        self.think(engine);
        Ok(())
    }

    fn play_own(&mut self, best: Option<Move>, reply: Option<Move>, engine: &mut Engine) {
        if let (Some(best), Ok(game)) = (best, &mut self.game) {
            game.play(best);
            engine.say(format!("move {}", output::spell(best, engine)));
            output::result(game).into_iter().for_each(|result| engine.say(result));
        }
        self.position_changed(engine);
        self.hint = reply;
        if let (Some(reply), Ok(game), true) = (reply, &self.game, engine.options.ponder) {
            let mut expected = game.clone();
            expected.play(reply);
            let think = Think { game: Some(expected), limits: Limits::default(), infinite: true };
            engine.think(think, false);
            self.activity = Activity::Pondering;
        }
    }

    fn enter(&mut self, mode: Mode, engine: &mut Engine) {
        self.mode = mode;
        self.cancel(engine);
        self.analyse_again(engine);
        self.think(engine);
    }

    fn position_changed(&mut self, engine: &mut Engine) {
        self.hint = None;
        self.excluded.clear();
        self.cancel(engine);
        self.analyse_again(engine);
    }

    /// Gives up any search, so that its move is never played.
    fn cancel(&mut self, engine: &mut Engine) {
        engine.stop();
        self.activity = Activity::Idle;
        self.pings.drain(..).for_each(|tag| engine.say(format!("pong {tag}")));
    }

    /// Starts on a move, if it is the engine's turn.
    fn think(&mut self, engine: &mut Engine) {
        let Ok(game) = &self.game else { return };
        let position = game.position();
        if self.mode != Mode::Play(position.turn()) {
            return;
        }
        if position.legal_moves().is_empty() {
            return output::result(game).into_iter().for_each(|result| engine.say(result));
        }
        self.offers.expect(None);
        let limits = self.timer.limits(position, self.ply(), &engine.options);
        let ticket =
            engine.think(Think { game: Some(game.clone()), limits, infinite: false }, false);
        self.activity = Activity::Thinking { ticket, since: Instant::now(), nodes: 0 };
    }

    /// Starts the analysis afresh, if that is the mode.
    fn analyse_again(&mut self, engine: &mut Engine) {
        if self.mode != Mode::Analyse {
            return;
        }
        self.cancel(engine);
        let Ok(game) = &self.game else { return };
        let mut root_moves = game.position().legal_moves().to_vec();
        root_moves.retain(|root| !self.excluded.contains(root));
        if !root_moves.is_empty() {
            let limits = Limits { root_moves, ..Limits::default() };
            let think = Think { game: Some(game.clone()), limits, infinite: true };
            self.activity = Activity::Analysing(engine.think(think, false));
        }
    }
}
