//! One game between two players, by the rules library's judgement.

use cellmate_engine::chess::Game;
use cellmate_engine::tablebase::Tablebase;
use cellmate_formats::pgn;
use cellmate_link::chess::Outcome;
use shakmaty::{ByColor, Color, KnownOutcome, Position};

use super::adjudication::Adjudicator;
use super::player::{Choice, Failure, Player};
use crate::contest::Timer;
use crate::{Result, contest};

/// A player at the board.
pub(super) struct Seat<'a> {
    pub name: &'a str,
    pub player: &'a mut dyn Player,
    pub timer: Timer,
}

/// A finished game.
pub(super) struct Played {
    pub record: pgn::Game,
    outcome: KnownOutcome,
    pub forfeit: Option<String>,
}

impl Played {
    pub fn outcome_for(&self, side: Color) -> contest::Outcome {
        match self.outcome.winner() {
            Some(winner) if winner == side => contest::Outcome::Win,
            Some(_) => contest::Outcome::Loss,
            None => contest::Outcome::Draw,
        }
    }
}

struct Ending {
    outcome: KnownOutcome,
    /// The value of PGN's `Termination` tag.
    termination: &'static str,
    reason: String,
    forfeited: bool,
}

/// The result of a game that is over, and the rule that ended it.
pub(super) fn ending_by_rule(game: &Game) -> (KnownOutcome, &'static str) {
    let winner = !game.position().turn();
    let draw = |rule| (KnownOutcome::Draw, rule);
    match game.outcome() {
        Outcome::Checkmate => (KnownOutcome::Decisive { winner }, "Checkmate"),
        Outcome::Stalemate => draw("Stalemate"),
        Outcome::InsufficientMaterial => draw("Draw by insufficient material"),
        Outcome::FiftyMoves => draw("Draw by the fifty-move rule"),
        Outcome::Repetition | Outcome::Ongoing => draw("Draw by threefold repetition"),
    }
}

/// Plays on from an opening. `seed` is for players that use chance.
pub(super) fn play(
    mut game: Game,
    mut seats: ByColor<Seat>,
    adjudicate: bool,
    tables: &Tablebase,
    seed: u32,
) -> Result<Played> {
    let mut record = pgn::Game::new(game.positions()[0].clone(), game.moves().iter().copied());
    record.main.plies.iter_mut().for_each(|ply| ply.comments.push("book".into()));
    let mut adjudicator = adjudicate.then(Adjudicator::default);

    let unready = Color::ALL.into_iter().find_map(|side| {
        let Seat { player, timer, .. } = &mut seats[side];
        Some((side, player.new_game(&game, timer, seed ^ side as u32).err()?))
    });
    let ending = match unready {
        Some((side, failure)) => lose(&game, &mut seats[side], side, failure)?,
        None => loop {
            if game.outcome() != Outcome::Ongoing {
                let (outcome, rule) = ending_by_rule(&game);
                break Ending {
                    outcome,
                    termination: "normal",
                    reason: rule.into(),
                    forfeited: false,
                };
            }
            if let Some(outcome) = tables.outcome(game.position()) {
                let reason = "Adjudicated by the endgame tables".into();
                break Ending { outcome, termination: "adjudication", reason, forfeited: false };
            }
            let mover = game.position().turn();
            let choice = match think(&game, &mut seats) {
                Ok(choice) => choice,
                Err(failure) => break lose(&game, &mut seats[mover], mover, failure)?,
            };
            game.play(choice.played);
            let comments = Vec::from_iter(choice.comment());
            record.main.plies.push(pgn::Ply { comments, ..pgn::Ply::new(choice.played) });
            if let Some(outcome) = adjudicator.as_mut().and_then(|a| a.judge(mover, choice.score))
                && game.outcome() == Outcome::Ongoing
            {
                let reason = "Adjudicated by both sides' scores".into();
                break Ending { outcome, termination: "adjudication", reason, forfeited: false };
            }
        },
    };

    let Ending { outcome, termination, reason, forfeited } = ending;
    record.outcome = shakmaty::Outcome::Known(outcome);
    record.set_tag("White", seats.white.name);
    record.set_tag("Black", seats.black.name);
    record.set_tag("Termination", termination);
    match record.main.plies.last_mut() {
        Some(last) => last.comments.push(reason.clone()),
        None => record.main.comments.push(reason.clone()),
    }
    Ok(Played { record, outcome, forfeit: forfeited.then_some(reason) })
}

fn think(game: &Game, seats: &mut ByColor<Seat>) -> Result<Choice, Failure> {
    let timers = seats.as_ref().map(|seat| seat.timer);
    let Seat { player, timer, .. } = &mut seats[game.position().turn()];
    let choice = player.think(game, &timers)?;
    let spent = choice.spent.unwrap_or_default();
    if spent > timer.allowance() {
        return Err(Failure::Late);
    }
    timer.charge(spent);
    Ok(choice)
}

fn lose(game: &Game, seat: &mut Seat, side: Color, failure: Failure) -> Result<Ending> {
    let (termination, deed) = match failure {
        Failure::Broken(error) => return Err(error),
        Failure::Resigned => ("normal", "resigned".to_owned()),
        Failure::Late => ("time forfeit", "hung or ran out of time".to_owned()),
        Failure::Crashed(status) => ("abandoned", format!("crashed ({status})")),
        Failure::Misbehaved(deed) => ("rules infraction", deed),
    };
    let forfeited = termination != "normal";
    if forfeited {
        seat.player.abandon();
    }
    let (outcome, reason) = match forfeited && game.position().has_insufficient_material(!side) {
        true => (KnownOutcome::Draw, format!("{} {deed}, but cannot be mated", seat.name)),
        false => (KnownOutcome::Decisive { winner: !side }, format!("{} {deed}", seat.name)),
    };
    Ok(Ending { outcome, termination, reason, forfeited })
}
