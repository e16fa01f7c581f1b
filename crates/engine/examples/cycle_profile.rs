//! Counts the gateware's cycles in each state of the sequencer over the bench.

use cellmate_engine::chess::{bench, convert::position_to_link};
use cellmate_formats::fen;
use cellmate_link::chess::{Command, Reply};
use cellmate_sim::chess::{BEATS, ChessCore};

fn main() -> Result<(), fen::FenError> {
    let (mut core, mut responses) = (ChessCore::default(), Vec::new());
    let mut cycles = [0u64; BEATS.len()];
    for text in bench::POSITIONS {
        let (planes, state) = position_to_link(&fen::parse(text)?.position);
        for command in [Command::NewGame].into_iter().chain(planes.commands(state)) {
            core.execute_watched(command.encode(0), &mut responses, |_| {});
        }
        let search = Command::Search { first_depth: 1, last_depth: bench::DEPTH };
        core.execute_watched(search.encode(0), &mut responses, |design| {
            cycles[design.beat_o().ilog2() as usize] += 1;
        });
    }
    let searched = |response| match Reply::decode(response) {
        Some(Reply::Best { nodes, .. }) => nodes,
        _ => 0,
    };
    let nodes: u64 = responses.into_iter().map(searched).sum();
    let total: u64 = cycles.iter().sum();
    for (name, count) in BEATS.into_iter().zip(cycles).chain([("all", total)]) {
        println!("{name:8}{:6.2} cycles a node", count as f64 / nodes as f64);
    }
    println!("{total} cycles {} nodes", nodes);
    Ok(())
}
