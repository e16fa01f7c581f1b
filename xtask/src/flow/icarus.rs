//! Simulates a core's plain Verilog in Icarus, against the model.

use std::{fmt::Write, fs, process::Command};

use anyhow::{Context, Result, bail, ensure};
use cellmate_link::{Core, Identity, Request, Response, chess, gomoku};
use cellmate_model::{chess::ChessModel, gomoku::GomokuModel};

use super::{synth, target::Target, tool, vendor};

const BENCH: &str = include_str!("icarus_bench.v.in");

/// Requests for a core, the first of which asks what it is, and the twin of a core that says so.
struct Trial {
    /// Connections for the inputs beside the command port.
    ties: &'static str,
    requests: Vec<Request>,
    twin: fn(Identity) -> Box<dyn Core>,
}

fn chess_trial() -> Result<Trial> {
    use chess::Command::{Commit, Identify, Search};
    // Icarus manages some ten cycles of this search a second.
    let search = Search { first_depth: 1, last_depth: 1 };
    let commands = [Identify, Commit("e2e4".parse()?), search];
    Ok(Trial {
        ties: ", .from_memory_i(72'd0), .peek_valid_i(1'b0), .peek_ply_i(6'd0)",
        requests: commands.map(|command| command.encode(0)).into(),
        twin: |core| Box::new(ChessModel::of(chess::Build::from_bits(core.configuration))),
    })
}

fn gomoku_trial() -> Result<Trial> {
    use gomoku::Command::{Identify, Place, Search};
    let mut commands = vec![Identify];
    for cell in ["h8", "h9", "j9", "i8", "j7"] {
        commands.push(Place(cell.parse()?));
    }
    commands.push(Search { level: 2 });
    Ok(Trial {
        ties: "",
        requests: commands.iter().map(|command| command.encode(0)).collect(),
        twin: |core| {
            Box::new(GomokuModel::new(gomoku::Configuration::from_bits(core.configuration)))
        },
    })
}

/// Statements that do what configuration does: they clear all that has no initial value.
fn clearing(verilog: &str) -> String {
    let mut statements = String::new();
    for declared in verilog.lines().filter_map(|line| line.strip_prefix("  reg ")) {
        let words = declared.trim_end_matches(';').split(' ').filter(|word| !word.is_empty());
        let mut words = words.skip_while(|word| word.starts_with('['));
        let name = words.next().unwrap_or_default();
        let depth = words.next().and_then(|range| range.strip_prefix('[')?.split_once(':'));
        let (head, place) = match depth {
            Some((last, _)) => (format!("for (at = 0; at <= {last}; at = at + 1) "), "[at]"),
            None => Default::default(),
        };
        let _ = writeln!(
            statements,
            "    {head}if (^core.{name} {place} === 1'bx) core.{name} {place} = 0;"
        );
    }
    statements
}

fn simulate(target: &Target, trial: &Trial) -> Result<Vec<Response>> {
    let verilog = vendor::write_verilog(target)?;
    // Yosys's own reader must take it too, and find the hints.
    let hinted = format!("read_verilog {verilog}\nselect -assert-min 1 a:ramstyle\n");
    synth::yosys(target, "read_verilog", &hinted, false)?;
    let ask = |request: &Request| {
        let digits = request.to_bytes().into_iter().rev().map(|byte| format!("{byte:02x}"));
        format!("    ask(96'h{});\n", String::from_iter(digits))
    };
    let bench = BENCH
        .replace("@TOP@", &target.top)
        .replace("@TIES@", trial.ties)
        .replace("@CLEARING@\n", &clearing(&fs::read_to_string(&verilog)?))
        .replace("@REQUESTS@\n", &String::from_iter(trial.requests.iter().map(ask)));
    let (source, program) = (target.output("bench.v")?, target.output("bench.vvp")?);
    fs::write(&source, bench)?;
    let mut compile = Command::new("iverilog");
    compile.args(["-g2005", "-o", &program, &source, &verilog]);
    tool::run(compile, &target.output("iverilog.log")?, |_| None)?;
    let (mut run, log) = (Command::new("vvp"), target.output("vvp.log")?);
    run.args(["-n", &program]);
    tool::run(run, &log, |_| None)?;
    let response = |digits: &str| {
        let bits = u128::from_str_radix(digits, 16).with_context(|| format!("it gave {digits}"))?;
        Ok(Response::from_bytes(bits.to_le_bytes()[..12].try_into()?))
    };
    let log = fs::read_to_string(log)?;
    log.lines().filter_map(|line| line.strip_prefix("response ")).map(response).collect()
}

pub fn check(target: &Target) -> Result<()> {
    let trial = match target.top.as_str() {
        "cm_chess_core_full" => chess_trial()?,
        "cm_gomoku_core" => gomoku_trial()?,
        _ => bail!("only the targets `core` and `gomoku` can be checked"),
    };
    let found = simulate(target, &trial)?;
    let identity =
        found.first().copied().and_then(Identity::decode).context("it gave no identity")?;
    let (mut twin, mut expected) = ((trial.twin)(identity), Vec::<Response>::new());
    trial.requests.iter().for_each(|&request| twin.execute(request, &mut expected));
    ensure!(found == expected, "Icarus {found:x?}\nmodel  {expected:x?}");
    println!("{}: in Icarus all {} responses are the model's", target.name, found.len());
    Ok(())
}
