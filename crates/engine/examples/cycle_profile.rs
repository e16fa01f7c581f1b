//! Counts the gateware's cycles in each state of the sequencer over the bench.

use cellmate_engine::chess::{bench, convert::position_to_link};
use cellmate_formats::fen;
use cellmate_link::{
    Host, Request, Response,
    chess::{Command, Reply},
};
use cellmate_sim::chess::{BEATS, ChessCore};

#[derive(Default)]
struct NodeCounter(u64);

impl Host for NodeCounter {
    fn respond(&mut self, response: Response) {
        if let Some(Reply::Best { nodes, .. }) = Reply::decode(response) {
            self.0 += nodes;
        }
    }

    fn waiting(&mut self) -> Option<Request> {
        None
    }
}

fn main() -> Result<(), fen::FenError> {
    let (mut core, mut nodes) = (ChessCore::default(), NodeCounter::default());
    let mut cycles = [0u64; BEATS.len()];
    for text in bench::POSITIONS {
        let (planes, state) = position_to_link(&fen::parse(text)?.position);
        for command in [Command::NewGame].into_iter().chain(planes.commands(state)) {
            core.execute_watched(command.encode(0), &mut nodes, |_| {});
        }
        let search = Command::Search { first_depth: 1, last_depth: bench::DEPTH };
        core.execute_watched(search.encode(0), &mut nodes, |design| {
            cycles[design.beat_o().ilog2() as usize] += 1;
        });
    }
    let total: u64 = cycles.iter().sum();
    for (name, count) in BEATS.into_iter().zip(cycles).chain([("all", total)]) {
        println!("{name:8}{:6.2} cycles a node", count as f64 / nodes.0 as f64);
    }
    println!("{total} cycles {} nodes", nodes.0);
    Ok(())
}
