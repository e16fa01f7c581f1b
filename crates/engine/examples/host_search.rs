//! A search of your own: alpha-beta on the host, with the core as move generator and evaluator.
//!
//! `cargo run -p cellmate-engine --example host_search -- [BACKEND [DEPTH [FEN]]]`

use cellmate_engine::chess::{Driver, Error, Game};
use cellmate_formats::fen;
use cellmate_link::chess::{Command, Move, Outcome, Reply, Score};

/// The score of the core's position for the side to move, and the move that earns it.
fn search(
    core: &mut Driver,
    depth: u8,
    ply: i16,
    mut alpha: i16,
    beta: i16,
) -> Result<(i16, Move), Error> {
    let mut best = Move::NONE;
    match core.call_all(&[Command::Status, Command::Evaluate])?[..] {
        [Reply::Status(status), _] if status.outcome == Outcome::Checkmate => {
            return Ok((ply - Score::MATE, best));
        }
        [Reply::Status(status), _] if status.outcome != Outcome::Ongoing => return Ok((0, best)),
        // In place of a quiescence search, assume that the best capture is made and answered.
        [_, Reply::Evaluation(Score(score))] if depth == 0 => {
            return Ok(match core.call(Command::BestCapture)? {
                Reply::Capture { gain, .. } => (score + 100 * i16::from(gain.max(0)), best),
                _ => (score, best),
            });
        }
        _ => {}
    }
    while alpha < beta
        && let Reply::Played(made) = core.call(Command::MakeNext)?
    {
        let score = -search(core, depth - 1, ply + 1, -beta, -alpha)?.0;
        core.call(Command::Unmake)?;
        if score > alpha {
            (alpha, best) = (score, made.played);
        }
    }
    Ok((alpha, best))
}

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let mut arguments = std::env::args().skip(1);
    let backend = arguments.next().map(|text| text.parse()).transpose()?.unwrap_or_default();
    let depth = arguments.next().map_or(Ok(3), |text| text.parse())?;
    let position = arguments.next().map(|text| fen::parse(&text)).transpose()?;

    let mut core = Driver::open(&backend)?;
    core.set_game(&position.map(|parsed| Game::new(parsed.position)).unwrap_or_default())?;
    let (score, best) = search(&mut core, depth, 0, -Score::MATE, Score::MATE)?;
    println!("{best} scores {score}");
    Ok(())
}

#[test]
fn it_finds_a_mate_in_two() {
    let mut core = Driver::direct(cellmate_model::chess::ChessModel::default()).unwrap();
    let position = fen::parse("kbK5/pp6/1P6/8/8/8/8/R7 w - -").unwrap().position;
    core.set_game(&Game::new(position)).unwrap();
    let found = search(&mut core, 3, 0, -Score::MATE, Score::MATE).unwrap();
    assert_eq!(found, (Score::MATE - 3, "a1a6".parse().unwrap()));
}
