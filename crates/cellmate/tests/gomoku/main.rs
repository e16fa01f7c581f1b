//! The program as a Gomocup engine.
#![cfg(unix)]

mod learning;

use std::{
    io::{Seek, Write},
    process::Command,
};

#[test]
fn under_a_pbrain_name_it_plays_a_match_against_the_lab() {
    let program = env!("CARGO_BIN_EXE_cellmate");
    let folder = tempfile::tempdir().unwrap();
    let brain = folder.path().join("pbrain-cellmate");
    std::os::unix::fs::symlink(program, &brain).unwrap();
    for (size, rule) in [("15", "freestyle"), ("20", "standard")] {
        let output = Command::new(program)
            .args(["lab", "match", "--game", "gomoku", "--size", size, "--rule", rule])
            .args(["--skill", "0", "--movetime", "1", "--grace", "120", "--games", "2", "--json"])
            .arg("--opponent")
            .arg(&brain)
            .env_remove("CELLMATE_BACKEND")
            .output()
            .unwrap();
        assert!(output.status.success(), "{output:?}");
        let summary: serde_json::Value = serde_json::from_slice(&output.stdout).unwrap();
        assert_eq!(summary["games"], 2);
        assert_eq!(summary["forfeits"], serde_json::json!({}));
        assert!(summary["opponent"].as_str().unwrap().starts_with("Cellmate 0."), "{summary}");
    }
}

#[test]
fn under_any_name_the_first_command_can_choose_gomoku() {
    for first in ["info show_detail 1\n", "\r\n"] {
        let mut script = tempfile::tempfile().unwrap();
        write!(script, "{first}start 15 15\nyxboard\n7,7,2\ndone\nturn 7,7\n").unwrap();
        script.rewind().unwrap();
        let mut program = Command::new(env!("CARGO_BIN_EXE_cellmate"));
        let output = program.env("CELLMATE_BACKEND", "model").stdin(script).output().unwrap();
        assert_eq!(String::from_utf8_lossy(&output.stdout), "OK\nERROR 7,7 is occupied\n");
    }
}

#[test]
fn games_differ_unless_the_seed_is_the_same() {
    let replies = |flags: &[&str]| {
        let mut script = tempfile::tempfile().unwrap();
        write!(script, "INFO max_node 300\n{}", "START 15\nTURN 7,7\n".repeat(40)).unwrap();
        script.rewind().unwrap();
        let mut program = Command::new(env!("CARGO_BIN_EXE_cellmate"));
        program.args(["gomoku", "--backend", "model"]).args(flags);
        program.stdin(script).output().unwrap().stdout
    };
    assert_eq!(replies(&["--seed", "1"]), replies(&["--seed", "1"]));
    assert_ne!(replies(&["--seed", "1"]), replies(&["--seed", "2"]));
    assert_ne!(replies(&[]), replies(&[]));
}
