//! Simulates the netlist that Yosys makes for the ECP5, cell by cell, against the model.
//!
//! Yosys's own cell library has no behaviour for the block RAM or the multiplier, and compiling a
//! netlist of this size takes far longer than interpreting it.

mod block_ram;
mod cell;
mod circuit;
mod memory;

use anyhow::{Result, bail, ensure};
use cellmate_link::{
    Request, Response,
    chess::{Build, Command, Knob, Reply},
};
use cellmate_model::chess::ChessModel;

use super::{device::Device, netlist, synth, target::Target};
use circuit::Circuit;
use memory::Memory;

/// Far more than a reset, or any command of the script, takes.
const CYCLE_LIMIT: u64 = 2_000_000;

/// After these, the side to move can castle and take en passant.
const OPENING: &str = "e2e4 g8f6 g1f3 b8c6 f1b5 a7a6 e4e5 d7d5";

fn script(depth: u8) -> Result<Vec<Command>> {
    let mut script = vec![Command::Perft { depth }];
    for text in OPENING.split(' ') {
        script.push(Command::Commit(text.parse()?));
    }
    let all_searches = Command::WriteRegister {
        address: Knob::SEARCHES.address(),
        value: Build::MAX_SEARCHES.into(),
    };
    let search = |last_depth| Command::Search { first_depth: 1, last_depth };
    script.extend([Command::Perft { depth: 2 }, search(4), all_searches, search(10)]);
    Ok(script)
}

/// Returns the replies, and the cycles that they took.
fn ask(circuit: &mut Circuit, memory: &mut Memory, request: Request) -> Result<(Vec<Reply>, u64)> {
    circuit.set("request_i", &request.to_bytes())?;
    circuit.set("request_valid_i", &[1])?;
    let mut replies = Vec::new();
    for cycle in 1..CYCLE_LIMIT {
        memory.serve(circuit)?;
        circuit.settle();
        let ([ready], [valid]) =
            (circuit.get("request_ready_o")?, circuit.get("response_valid_o")?);
        let response = Response::from_bytes(circuit.get("response_o")?);
        circuit.clock();
        if ready == 1 {
            circuit.set("request_valid_i", &[0])?;
        }
        if valid == 1 {
            let Some(reply) = Reply::decode(response) else { bail!("no such reply: {response:?}") };
            replies.push(reply);
            if response.last {
                return Ok((replies, cycle));
            }
        }
    }
    bail!("no last reply to {request:?} in {CYCLE_LIMIT} cycles")
}

pub fn check_chess(target: &Target, depth: u8) -> Result<()> {
    ensure!(
        target.top == "cm_chess_core_full" && target.device == Device::Ecp5,
        "{} is not the chess core on the ECP5",
        target.name
    );
    let mut circuit =
        Circuit::new(&netlist::read_top(&synth::synthesize(target, true)?, &target.top)?)?;
    circuit.set("response_ready_i", &[1])?;
    let mut memory = Memory::new();
    for reset in [1, 1, 0] {
        memory.serve(&mut circuit)?;
        circuit.set("rst_i", &[reset])?;
        circuit.settle();
        circuit.clock();
    }
    let (replies, _) = ask(&mut circuit, &mut memory, Command::Identify.encode(0))?;
    let [Reply::Identity(identity)] = replies[..] else { bail!("Identify gave {replies:?}") };
    let mut model = ChessModel::of(Build::from_bits(identity.configuration));

    for command in script(depth)? {
        let (replies, cycles) = ask(&mut circuit, &mut memory, command.encode(0))?;
        let expected = model.ask(command);
        ensure!(replies == expected, "{command:?}:\nnetlist {replies:?}\nmodel   {expected:?}");
        if let (Command::Perft { .. } | Command::Search { .. }, Some(last)) =
            (command, replies.last())
        {
            println!("{command:?}: {last:?} in {cycles} cycles");
        }
    }
    println!("the netlist agrees with the model");
    Ok(())
}
