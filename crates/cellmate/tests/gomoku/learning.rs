//! Self-play and training, from the command line.

use std::{fs, path::Path, process::Command};

use serde_json::Value;

/// The last line of standard output as JSON or null, and standard error.
fn lab(folder: &Path, words: &str) -> (Value, String) {
    let mut program = Command::new(env!("CARGO_BIN_EXE_cellmate"));
    let output = program.current_dir(folder).arg("lab").args(words.split(' ')).arg("--json");
    let output = output.output().unwrap();
    let result: Value = serde_json::from_slice(&output.stdout).unwrap_or_default();
    assert_eq!(output.status.success(), !result.is_null(), "{output:?}");
    (result, String::from_utf8(output.stderr).unwrap())
}

#[test]
fn shards_of_self_play_merge_into_the_games_of_the_whole() {
    let folder = tempfile::tempdir().unwrap();
    let play = |more| {
        let words = "selfplay --game gomoku --size 20 --rule standard --nodes 50 --games 6";
        lab(folder.path(), &format!("{words} {more}")).0
    };
    let whole = play("--out whole");
    play("--out first --shard 1/2");
    play("--out second --shard 2/2 --threads 1");
    assert_eq!(lab(folder.path(), "merge first second --out merged").0, whole);
    let read = |name| fs::read_to_string(folder.path().join(name)).unwrap();
    assert_eq!((read("merged").lines().count(), read("merged")), (6, read("whole")));
}

#[test]
fn training_lowers_the_held_out_loss_and_writes_settings_that_play() {
    let folder = tempfile::tempdir().unwrap();
    let lab = |words| lab(folder.path(), words);
    lab("selfplay --game gomoku --nodes 60 --games 400 --out games");
    let games = fs::read_to_string(folder.path().join("games")).unwrap();
    fs::write(folder.path().join("games"), games + "{\"torn").unwrap();
    let (losses, warnings) = lab("train --game gomoku games --epochs 30 --out new.toml");
    assert!(warnings.contains("games:401") && warnings.contains("left out"), "{warnings}");
    for part in ["evaluation", "priorities"] {
        let [before, after] = [0, 1].map(|at| losses[part][at].as_f64().unwrap());
        assert!(after < 0.97 * before, "{losses}");
    }
    assert_eq!(lab("match --game gomoku --settings new.toml --nodes 50 --games 2").0["games"], 2);

    for (words, cause) in [
        ("train --game gomoku games --out new.toml", "exists already"),
        ("train --game gomoku new.toml --out other", "new.toml:1: this is no game"),
        ("train --game gomoku games --width 8 --out other", "--width is for chess"),
        ("selfplay --game gomoku --random-plies 4 --out other", "--random-plies is for chess"),
    ] {
        let (result, error) = lab(words);
        assert!(result.is_null() && error.contains(cause), "{error}");
    }
}
