//! The program as a chess engine, and its commands `perft` and `bench`.

use std::{
    io::{self, BufRead, BufReader, Write},
    process::{Command, Output, Stdio},
};

fn cellmate(arguments: &[&str]) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_cellmate"));
    command.args(arguments).env_remove("CELLMATE_BACKEND");
    command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
    command
}

fn run(command: &mut Command, input: &str) -> Output {
    let mut child = command.spawn().unwrap();
    child.stdin.take().unwrap().write_all(input.as_bytes()).unwrap();
    child.wait_with_output().unwrap()
}

#[track_caller]
fn printed(command: &mut Command, input: &str) -> String {
    let output = run(command, input);
    assert!(output.status.success(), "{output:?}");
    String::from_utf8(output.stdout).unwrap()
}

/// The output of one search, with the input kept open until its end.
fn search(command: &mut Command, input: &str) -> Vec<String> {
    let mut child = command.spawn().unwrap();
    let mut stdin = child.stdin.take().unwrap();
    stdin.write_all(input.as_bytes()).unwrap();
    let lines = BufReader::new(child.stdout.take().unwrap()).lines().map(Result::unwrap);
    let lines = lines.take_while(|line| !line.starts_with("bestmove")).collect();
    stdin.write_all(b"quit\n").unwrap();
    assert!(child.wait().unwrap().success(), "`quit` must end it while the input is open");
    lines
}

#[test]
fn the_flag_overrides_the_variable_and_the_option_overrides_both() {
    let said = |command: &mut Command, input| printed(command, input).contains("backend model:");
    assert!(said(cellmate(&[]).env("CELLMATE_BACKEND", "model"), "go\n"));
    assert!(said(cellmate(&["--backend", "model"]).env("CELLMATE_BACKEND", "sim"), "go\n"));
    let option = "setoption name Backend value model\ngo\n";
    assert!(said(&mut cellmate(&["--backend", "sim"]), option));
}

#[test]
fn the_end_of_input_ends_an_endless_search() {
    let text = printed(&mut cellmate(&["--backend", "model"]), "go infinite\n");
    assert!(text.lines().last().unwrap().starts_with("bestmove"), "{text}");
}

#[test]
fn a_search_reports_depth_score_nodes_and_speed() {
    let lines = search(&mut cellmate(&["--backend", "model"]), "go depth 3\n");
    let names: Vec<_> =
        lines.last().unwrap().split(' ').filter(|w| w.parse::<i64>().is_err()).collect();
    assert_eq!(
        names[..11].join(" "),
        "info depth seldepth multipv score cp nodes nps hashfull time pv"
    );
}

#[test]
fn a_closed_pipe_is_a_quiet_exit() {
    for (arguments, input) in [(&[][..], "go infinite\n"), (&["perft", "3"], ""), (&["bench"], "")]
    {
        let (_, closed) = io::pipe().unwrap();
        let mut command = cellmate(arguments);
        let output = run(command.env("CELLMATE_BACKEND", "model").stdout(closed), input);
        assert!(output.status.success() && output.stderr.is_empty(), "{output:?}");
    }
}

#[test]
fn perft_counts_from_a_fen() {
    let fen = "4k3/8/8/8/8/8/8/4K2R w K -";
    let text = printed(&mut cellmate(&["perft", "3", "--fen", fen, "--backend", "model"]), "");
    assert!(text.contains("e1g1: ") && text.ends_with("\nNodes searched: 1197\n"), "{text}");
}

#[test]
fn bad_arguments_name_their_cause() {
    for (arguments, cause) in [
        (&["perft", "1", "--fen", "8/8/8/8/8/8/8/k7 w - -"][..], "white has no king"),
        (&["perft", "1", "--fen", "k6R/8/8/8/8/8/8/K7 w - -"], "not to move is in check"),
        (&["perft", "1", "--variant", "atomic"], "`atomic` is not supported"),
        (&["perft", "61"], "0..=60"),
        (&["bench", "--backend", "modle"], "`modle` is no backend"),
        (&["bench", "--backend", "./no such port"], "./no such port"),
        (&["bench", "--backend", "model", "--trace", "x.vcd"], "needs the backend sim"),
    ] {
        let output = run(&mut cellmate(arguments), "");
        let message = String::from_utf8_lossy(&output.stderr);
        assert!(!output.status.success() && message.contains(cause), "{message}");
    }
}

/// The words of `bench`'s last two lines.
fn bench(backend: &str) -> [Vec<String>; 2] {
    let text = printed(&mut cellmate(&["bench", "--depth", "3", "--backend", backend]), "");
    let mut lines = text.lines().rev().map(|line| line.split(' ').map(String::from).collect());
    std::array::from_fn(|_| lines.next().unwrap())
}

#[test]
fn bench_ends_with_nodes_and_speed_and_the_model_claims_no_cycles() {
    let [last, before] = bench("model");
    assert_eq!([&last[1], &last[3]], ["nodes", "nps"]);
    assert!(last[0].parse::<u64>().unwrap() > 1000 && last[2].parse::<u64>().is_ok());
    assert_eq!(before[0], "estimated");
}

#[test]
fn bench_runs_as_many_searches_as_the_core_has_and_refuses_more() {
    let command =
        |threads| cellmate(&["bench", "--depth", "6", "--backend", "model", "--threads", threads]);
    let [one, four] = ["1", "4"].map(|threads| {
        let text = printed(&mut command(threads), "");
        let estimate = text.lines().find_map(|line| line.strip_prefix("estimated cycles a node: "));
        estimate.unwrap().parse::<f64>().unwrap()
    });
    assert!(one > 3.5 * four, "{one} and {four} cycles a node");
    let refused = run(&mut command("5"), "");
    assert!(!refused.status.success());
    assert!(String::from_utf8_lossy(&refused.stderr).contains("this core runs at most 4"));
}

#[cfg(feature = "sim")]
mod gateware {
    use super::*;

    #[test]
    fn it_plays_by_default() {
        let lines =
            search(&mut cellmate(&[]), "position startpos moves f2f3 e7e5 g2g4\ngo movetime 50\n");
        assert!(lines[0].starts_with("info string backend sim:"), "{lines:?}");
        assert!(lines.last().unwrap().ends_with("pv d8h4"), "{lines:?}");
    }

    #[test]
    fn its_bench_has_the_models_nodes_and_counts_cycles() {
        let [last, before] = bench("sim");
        assert_eq!(last[0], bench("model")[0][0]);
        assert_eq!(before[1], "cycles");
        assert!(before[0].parse::<u64>().unwrap() > last[0].parse().unwrap());
    }

    #[test]
    fn a_waveform_is_written_or_the_missing_feature_named() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("core.vcd");
        let output = run(cellmate(&["perft", "1", "--trace"]).arg(&path), "");
        if cfg!(feature = "trace") {
            assert!(std::fs::read_to_string(path).unwrap().contains("request_valid_i"));
        } else {
            assert!(String::from_utf8_lossy(&output.stderr).contains("--features trace"));
        }
    }
}
