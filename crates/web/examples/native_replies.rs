//! What the native cores say about a position, in JSON, for the page's tests to compare with.
//!
//! Usage: `native_replies FEN DEPTH`

use anyhow::{Context, bail};
use cellmate_engine::chess::{Game, convert};
use cellmate_formats::fen;
use cellmate_link::{
    Core, Request, Response,
    chess::{Command, Reply, Square},
};
use cellmate_model::chess::ChessModel;
use cellmate_sim::chess::ChessCore;
use cellmate_sitting::record::chess_requests;
use serde_json::json;
use shakmaty::{Position, Role};

fn ask(core: &mut impl Core, requests: &[Request]) -> Vec<Response> {
    let mut responses = Vec::new();
    requests.iter().for_each(|&request| core.execute(request, &mut responses));
    responses
}

/// The squares that the model lets the pieces of a role go to.
fn targets(model: &mut ChessModel, game: &Game, role: Role) -> Vec<String> {
    let mut plane = 0;
    for from in game.position().our(role) {
        if let [Reply::Value(more)] = model.ask(Command::Targets(convert::square_to_link(from)))[..]
        {
            plane |= more;
        }
    }
    let squares = (0..64).map(Square::from_bits).filter(|square| plane & square.plane() != 0);
    squares.map(|square| square.to_string()).collect()
}

fn main() -> anyhow::Result<()> {
    let [_, position, depth] = &std::env::args().collect::<Vec<_>>()[..] else {
        bail!("expected a FEN and a depth");
    };
    let game = Game::new(fen::parse(position)?.position);
    let mut requests = chess_requests(&game);
    let mut model = ChessModel::default();
    ask(&mut model, &requests);

    requests.push(Command::Search { first_depth: 1, last_depth: depth.parse()? }.encode(1));
    let responses = ask(&mut ChessCore::default(), &requests);
    let last = responses.last().copied().and_then(Reply::decode).context("no answer")?;
    let Reply::Best { best, score, nodes } = last else { bail!("the core answered {last:?}") };
    let replies = json!({
        "modelTargets": Role::ALL.map(|role| targets(&mut model, &game, role)),
        "requests": requests.into_iter().map(Request::to_bytes).collect::<Vec<_>>(),
        "responses": responses.into_iter().map(Response::to_bytes).collect::<Vec<_>>(),
        "best": best.to_string(),
        "score": score.0,
        "nodes": nodes,
    });
    println!("{replies}");
    Ok(())
}
