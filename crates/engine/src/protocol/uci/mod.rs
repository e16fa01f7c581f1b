//! The Universal Chess Interface.

mod command;
mod limits;

use std::collections::BTreeMap;

use cellmate_formats::{chess960::Variant, excerpt, fen, notation};
use shakmaty::{Move, uci::UciMove};

pub use command::{Command, Go, parse};

use super::{
    Dialect,
    engine::Engine,
    first_word,
    options::{Name, Widget},
    report::{Progress, Report},
    worker::Think,
    worker::Ticket,
};
use crate::chess::{Game, Limits, convert::move_to_text};

/// A longer game is cut down to the moves that still matter, so that memory stays small.
const KEPT_PLIES: usize = 1024;

pub(super) struct Uci {
    /// The position to search, or why there is none.
    game: Result<Game, String>,
    /// These wait for a search, since some clients take any line before `readyok` for a fault.
    remarks: BTreeMap<Name, Option<String>>,
}

impl Default for Uci {
    fn default() -> Self {
        Self { game: Ok(Game::default()), remarks: BTreeMap::new() }
    }
}

impl Dialect for Uci {
    fn command(&mut self, line: &str, engine: &mut Engine) {
        match parse(line) {
            Command::Uci => introduce(engine),
            Command::IsReady if engine.is_busy() => engine.say("readyok"),
            Command::IsReady => engine.prepare(),
            Command::NewGame => engine.new_game(),
            Command::SetOption { name, value } => match engine.set_option(name, value) {
                // The worker speaks of the backend, once it has started.
                Ok(Name::Backend) => {}
                Ok(name) => drop(self.remarks.insert(name, engine.options.remark(name))),
                Err(cause) => inform(engine, &cause),
            },
            Command::Position { start, moves } => {
                let variant = engine.options.variant();
                self.game =
                    read_game_in(variant, start, moves, &mut |warning| inform(engine, warning));
                if let Err(cause) = &self.game {
                    inform(engine, &format!("bad position: {cause}"));
                }
            }
            Command::Go(go) => self.go(&go, engine),
            Command::Stop => engine.stop(),
            Command::PonderHit => engine.ponder_hit(),
            Command::Quit => engine.quit(),
            Command::Ignored => {}
            Command::Unknown => inform(engine, &format!("unknown command `{}`", excerpt(line))),
        }
    }

    fn lost_line(&mut self, cause: String, engine: &mut Engine) {
        inform(engine, &cause);
        self.game = Err(cause);
    }

    fn report(&mut self, _ticket: Ticket, report: Report, engine: &mut Engine) {
        let spell = spelling(engine);
        match report {
            Report::Remark(name, text) if engine.is_idle() => {
                self.remarks.insert(name, Some(text));
            }
            Report::Note(text) | Report::Remark(_, text) | Report::Fault(text) => {
                inform(engine, &text)
            }
            Report::Ready => engine.say("readyok"),
            Report::Progress(progress) => show(&progress, engine),
            Report::RootMove(played, number) => {
                engine.say(format!("info currmove {} currmovenumber {number}", spell(played)));
            }
            Report::Over { mated: true } => engine.say("info depth 0 score mate 0"),
            Report::Over { mated: false } => engine.say("info depth 0 score cp 0"),
            Report::Chosen { best: None, .. } => engine.say("bestmove 0000"),
            Report::Chosen { best: Some(best), reply } => {
                let ponder = reply.map(|reply| format!(" ponder {}", spell(reply)));
                engine.say(format!("bestmove {}{}", spell(best), ponder.unwrap_or_default()));
            }
            Report::Branch(first, count) => engine.say(format!("{}: {count}", spell(first))),
            Report::Counted(Some(total)) => {
                engine.say("");
                engine.say(format!("Nodes searched: {total}"));
            }
            Report::Counted(None) => inform(engine, "perft ended without a total"),
        }
    }
}

impl Uci {
    fn go(&mut self, go: &Go, engine: &mut Engine) {
        for remark in std::mem::take(&mut self.remarks).into_values().flatten() {
            inform(engine, &remark);
        }
        if let Some(problem) = &go.problem {
            inform(engine, &format!("ignored: {problem}"));
        }
        if let Err(cause) = &self.game {
            inform(engine, &format!("there is no position to search: {cause}"));
        }
        let game = self.game.clone().ok();
        if let Some(depth) = go.perft {
            return game.into_iter().for_each(|game| engine.perft(game, depth));
        }
        let limits = game.as_ref().map(|game| Limits {
            root_moves: root_moves(go, game, engine),
            ..limits::of(go, game.position(), &engine.options)
        });
        let think = Think { game, limits: limits.unwrap_or_default(), infinite: go.infinite };
        engine.think(think, go.ponder);
    }
}

/// In Chess960 all castling is the king taking its rook.
fn spelling(engine: &Engine) -> fn(Move) -> UciMove {
    if engine.options.chess960 { UciMove::from_chess960 } else { move_to_text }
}

fn inform(engine: &mut Engine, text: &str) {
    engine.say(format!("info string {text}"));
}

fn introduce(engine: &mut Engine) {
    engine.say(concat!("id name Cellmate ", env!("CARGO_PKG_VERSION")));
    engine.say("id author the Cellmate project");
    for (name, label) in Name::ALL {
        let kind = match engine.options.widget(name) {
            Widget::Check(value) => format!("check default {value}"),
            Widget::Spin { value, min, max } => format!("spin default {value} min {min} max {max}"),
            Widget::Text(value) => format!("string default {value}"),
            Widget::File => "string default <empty>".into(),
            Widget::Button => "button".into(),
        };
        engine.say(format!("option name {label} type {kind}"));
    }
    engine.say("uciok");
}

/// The game of a [`Command::Position`], or why there is none. `warn` hears what was assumed. A
/// very long game keeps only the moves that can still matter.
pub fn read_game(start: &str, moves: &str, warn: &mut dyn FnMut(&str)) -> Result<Game, String> {
    read_game_in(Variant::Standard, start, moves, warn)
}

fn read_game_in(
    variant: Variant,
    start: &str,
    moves: &str,
    warn: &mut dyn FnMut(&str),
) -> Result<Game, String> {
    let (keyword, rest) = first_word(start);
    let mut game = match keyword.to_ascii_lowercase().as_str() {
        "startpos" if rest.is_empty() => Game::default(),
        "startpos" => return Err(format!("`moves` must come before `{}`", excerpt(rest))),
        "fen" => {
            let parsed = fen::parse_in(rest, variant).map_err(|error| error.to_string())?;
            parsed.warnings.iter().for_each(|warning| warn(warning));
            Game::new(parsed.position)
        }
        _ => return Err("`position` must be followed by `startpos` or `fen`".into()),
    };
    for (number, text) in (1..).zip(moves.split_whitespace()) {
        if text == "0000" {
            let passed = notation::after_null_move(game.position());
            game = Game::new(passed.ok_or(format!("move {number}: 0000 is illegal in check"))?);
        } else {
            game.play(game.parse_move(text).map_err(|error| format!("move {number}: {error}"))?);
        }
        if game.moves().len() > KEPT_PLIES {
            game = game.recent();
        }
    }
    Ok(game)
}

fn root_moves(go: &Go, game: &Game, engine: &mut Engine) -> Vec<Move> {
    let (mut legal, mut first_error) = (Vec::new(), None);
    for text in &go.search_moves {
        match game.parse_move(text) {
            Ok(root) if legal.contains(&root) => {}
            Ok(root) => legal.push(root),
            Err(error) => first_error = first_error.or(Some(error)),
        }
    }
    if let Some(error) = first_error {
        let outcome = if legal.is_empty() { "all moves" } else { "the legal ones" };
        inform(engine, &format!("searchmoves: {error}; searching {outcome}"));
    }
    legal
}

fn show(Progress { found, chances, table_hits, hash_full }: &Progress, engine: &mut Engine) {
    let (nodes, speed, time) = (found.nodes, found.nodes_per_second(), found.elapsed.as_millis());
    let hits = engine.options.tablebase.as_ref().map(|_| format!(" tbhits {table_hits}"));
    let hits = hits.unwrap_or_default();
    let full = hash_full.map(|permille| format!(" hashfull {permille}")).unwrap_or_default();
    let spell = spelling(engine);
    for ((rank, line), chances) in (1..).zip(&found.lines).zip(chances) {
        let score = match line.score.mate_in_moves() {
            Some(moves) => format!("mate {moves}"),
            None => format!("cp {}", line.score.0),
        };
        let bound = if line.complete { "" } else { " lowerbound" };
        let wdl = if engine.options.show_wdl { format!(" wdl {chances}") } else { String::new() };
        let moves = Vec::from_iter(line.moves.iter().map(|&played| spell(played).to_string()));
        engine.say(format!(
            "info depth {} seldepth {} multipv {rank} score {score}{bound}{wdl} nodes {nodes} \
             nps {speed}{full}{hits} time {time} pv {}",
            line.depth,
            line.selective_depth,
            moves.join(" "),
        ));
    }
}
