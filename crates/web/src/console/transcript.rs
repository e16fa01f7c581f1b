//! The game on the screen as text, for the page to show, announce and offer for download.

use cellmate_engine::gomoku::Board;
use cellmate_formats::{fen, notation};
use cellmate_link::{Game, chess, gomoku};
use cellmate_sim::console::{Ending, Screen, Snapshot, layout::top_level};
use cellmate_sitting::{record::Records, settings::Players};
use serde::Serialize;
use shakmaty::{CastlingSide, Chess, Color, KnownOutcome, Move, Outcome, Position, Role};

use super::Ports;

#[derive(Clone, PartialEq, Serialize)]
struct Entry {
    /// As a scoresheet has it: `1. Nf3`.
    written: String,
    /// As it is read aloud: `White: knight g1 to f3`.
    spoken: String,
    comments: Vec<String>,
}

#[derive(Clone, PartialEq, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Transcript {
    screen: &'static str,
    players: Players,
    top_levels: [u8; 2],
    /// The players' names.
    title: String,
    moves: Vec<Entry>,
    result: Option<&'static str>,
    /// The chess position on view.
    fen: String,
    pgn: String,
    psq: String,
}

impl Transcript {
    pub fn new(console: Snapshot, ports: &Ports) -> Self {
        let (records, preferences) = (&ports.records, console.preferences());
        let name = |tag| records.pgn().tag(tag).unwrap_or("?");
        let (title, moves, result) = match preferences.game {
            Game::Chess => {
                let title = format!("{} against {}", name("White"), name("Black"));
                (title, chess_moves(records), chess_result(records))
            }
            Game::Gomoku => ("Gomoku".to_owned(), gomoku_moves(records), gomoku_result(records)),
        };
        let positions = records.chess_game().positions();
        let on_view = (positions.len() - 1).saturating_sub(ports.plies_after_view());
        Self {
            screen: match console.screen() {
                Screen::Start => "start",
                Screen::Play => "play",
                Screen::SetUp => "setUp",
                _ => "menu",
            },
            players: preferences.into(),
            top_levels: [Game::Chess, Game::Gomoku].map(top_level),
            title,
            moves,
            result: called_result(console.ending()).or(result),
            fen: fen::format(&positions[on_view]),
            pgn: records.pgn().to_string(),
            psq: records.psq().to_string(),
        }
    }
}

fn role_name(role: Role) -> String {
    format!("{role:?}").to_lowercase()
}

fn spoken(before: &Chess, played: Move, after: &Chess) -> String {
    let mut words = match played.castling_side() {
        Some(CastlingSide::KingSide) => "castles short".to_owned(),
        Some(CastlingSide::QueenSide) => "castles long".to_owned(),
        None => {
            let from = played.from().unwrap_or(played.to());
            format!("{} {from} to {}", role_name(played.role()), played.to())
        }
    };
    words.extend(played.capture().map(|role| format!(", takes {}", role_name(role))));
    words.extend(played.is_en_passant().then_some(" en passant"));
    words.extend(played.promotion().map(|role| format!(", promotes to {}", role_name(role))));
    words.extend(after.is_check().then_some(", check"));
    format!("{}: {words}", before.turn().fold_wb("White", "Black"))
}

fn chess_moves(records: &Records) -> Vec<Entry> {
    let game = records.chess_game();
    let plies = game.positions().windows(2).zip(game.moves()).zip(&records.pgn().main.plies);
    let entries = plies.map(|((positions, &played), ply)| {
        let (before, after) = (&positions[0], &positions[1]);
        let dots = before.turn().fold_wb(".", "...");
        // A comment of commands, such as a clock's time, is for programs.
        let comments = ply.comments.iter().filter(|comment| {
            !comment.split_inclusive(']').all(|part| part.trim_start().starts_with("[%"))
        });
        Entry {
            written: format!("{}{dots} {}", before.fullmoves(), notation::san(before, played)),
            spoken: spoken(before, played, after),
            comments: comments.cloned().collect(),
        }
    });
    entries.collect()
}

fn gomoku_moves(records: &Records) -> Vec<Entry> {
    let game = &records.psq().game;
    let entries = (1..).zip(game.cells()).map(|(number, cell)| Entry {
        written: format!("{number}. {cell}"),
        spoken: format!("{}: {cell}", ["White", "Black"][number % 2]),
        comments: Vec::new(),
    });
    entries.collect()
}

fn called_result(ending: Ending) -> Option<&'static str> {
    Some(match ending {
        Ending::Agreed => "Drawn by agreement",
        Ending::WhiteResigned => "White resigns",
        Ending::BlackResigned => "Black resigns",
        Ending::WhiteFlagged => "White loses on time",
        Ending::BlackFlagged => "Black loses on time",
        Ending::FlagDrawn => "Drawn on time",
        _ => return None,
    })
}

fn chess_result(records: &Records) -> Option<&'static str> {
    let game = records.chess_game();
    Some(match game.outcome() {
        chess::Outcome::Checkmate => {
            game.position().turn().fold_wb("Black wins by checkmate", "White wins by checkmate")
        }
        chess::Outcome::Stalemate => "Drawn by stalemate",
        chess::Outcome::InsufficientMaterial => "Drawn, as neither side can mate",
        chess::Outcome::FiftyMoves => "Drawn by fifty moves",
        chess::Outcome::Repetition => "Drawn by repetition",
        chess::Outcome::Ongoing => match records.pgn().outcome {
            Outcome::Known(KnownOutcome::Decisive { winner: Color::White }) => "White won",
            Outcome::Known(KnownOutcome::Decisive { winner: Color::Black }) => "Black won",
            Outcome::Known(KnownOutcome::Draw) => "Drawn",
            Outcome::Unknown => return None,
        },
    })
}

fn gomoku_result(records: &Records) -> Option<&'static str> {
    let record = records.psq();
    let mut board = Board::new(record.game.size, record.rule);
    record.game.cells().try_for_each(|cell| board.place(cell)).ok()?;
    match board.outcome() {
        gomoku::Outcome::Ongoing => None,
        gomoku::Outcome::BlackWins => Some("Black wins with five in a row"),
        gomoku::Outcome::WhiteWins => Some("White wins with five in a row"),
        gomoku::Outcome::Draw => Some("Drawn, as the board is full"),
    }
}
