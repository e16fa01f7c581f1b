//! Counts what the gateware's cycles are spent on over the bench, with one search and with all.

use cellmate_engine::chess::{bench, convert::position_to_link};
use cellmate_formats::fen;
use cellmate_link::chess::{Build, Command, Knob, Reply};
use cellmate_sim::chess::{ChessCore, SPENT_ON};

fn profile(core: &mut ChessCore, searches: u8) -> Result<(), fen::FenError> {
    let address = Knob::SEARCHES.address();
    let start = [Command::NewGame, Command::WriteRegister { address, value: searches.into() }];
    let (mut cycles, mut responses) = ([0u64; SPENT_ON.len()], Vec::new());
    for text in bench::POSITIONS {
        let (planes, state) = position_to_link(&fen::parse(text)?.position);
        for command in start.into_iter().chain(planes.commands(state)) {
            core.execute_watched(command.encode(0), &mut responses, |_| {});
        }
        let search = Command::Search { first_depth: 1, last_depth: bench::DEPTH };
        core.execute_watched(search.encode(0), &mut responses, |design| {
            cycles[usize::from(design.spent_o())] += 1;
        });
    }
    let searched = |response| match Reply::decode(response) {
        Some(Reply::Best { nodes, .. }) => nodes,
        _ => 0,
    };
    let nodes: u64 = responses.into_iter().map(searched).sum();
    let total: u64 = cycles.iter().sum();
    println!("Searches={searches}: {total} cycles {nodes} nodes");
    for (name, count) in SPENT_ON.into_iter().zip(cycles).chain([("all", total)]) {
        println!("  {name:12}{:6.2} cycles a node", count as f64 / nodes as f64);
    }
    Ok(())
}

fn main() -> Result<(), fen::FenError> {
    let mut core = ChessCore::default();
    [1, Build::ENGINE.searches].into_iter().try_for_each(|searches| profile(&mut core, searches))
}
