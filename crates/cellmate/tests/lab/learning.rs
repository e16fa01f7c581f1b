//! Self-play, training and evolution.

use cellmate_engine::chess::Settings;
use cellmate_link::chess::Tunable;
use cellmate_model::chess::Network;

use crate::Lab;

#[test]
fn self_play_is_the_same_whole_killed_or_in_shards() {
    let lab = Lab::new();
    let job = "selfplay --nodes 50 --seed 7";
    let kept = lab.kill(&format!("{job} --games 99999 -o killed"), "killed.checkpoint", 3);
    assert!(lab.read("killed").is_empty());
    let whole = lab.run(&format!("{job} --games 8 --threads 1 -o whole"));
    assert_eq!(whole["games"], 8);
    assert_eq!(whole["positions"], lab.read("whole").len() / 32);
    assert!(whole["positions"].as_u64() > Some(100));

    lab.run(&format!("{job} --games 8 --threads 3 -o killed"));
    assert!(lab.text("killed.checkpoint").starts_with(&kept));
    for piece in 1..=2 {
        assert_eq!(lab.run(&format!("{job} --games 8 --shard {piece}/2 -o {piece}"))["games"], 4);
    }
    assert_eq!(lab.run("merge 2 1.checkpoint -o merged"), whole);
    assert!(lab.read("killed") == lab.read("whole") && lab.read("merged") == lab.read("whole"));

    assert_eq!(lab.run("merge 1 2 --hindsight 0.7 -o revised"), whole);
    assert!(lab.read("revised") != lab.read("whole"));

    lab.run("selfplay --nodes 50 --seed 8 --games 8 -o other");
    assert!(lab.read("other") != lab.read("whole"));
}

#[test]
fn the_curve_of_chances_is_fitted_to_self_play() {
    let lab = Lab::new();
    lab.run("selfplay --nodes 30 --games 60 -o data");
    let fit = lab.run("wdl data");
    let held_out = lab.read("data").len() / 32 - fit["positions"].as_u64().unwrap() as usize;
    assert!(held_out > 0 && fit["margin"][3].as_f64() > Some(0.0), "{fit}");
}

/// A network that thinks all pieces worth a pawn.
fn naive_network() -> Network {
    let mut network = Network::first_guess(16);
    for value in network.piece_square.as_flattened_mut() {
        (value.middle, value.end) = (100, 100);
    }
    network
}

#[test]
fn training_learns_and_is_the_same_on_any_threads_and_after_a_kill() {
    let lab = Lab::new();
    std::fs::write(lab.0.path().join("guess"), Network::first_guess(16).to_bytes()).unwrap();
    lab.run("selfplay --network guess --nodes 30 --games 60 -o data");
    std::fs::write(lab.0.path().join("naive"), naive_network().to_bytes()).unwrap();
    let job = "train data --start naive --epochs 40 --rate 2 --result-weight 0";
    let epochs = lab.reports(&format!("{job} --threads 1 -o whole"));
    let loss = |epoch: usize, kind: &str| epochs[epoch][kind].as_f64().unwrap();
    assert!(loss(40, "held_out_loss") < loss(0, "held_out_loss"), "{epochs:?}");
    assert!(loss(40, "training_loss") < loss(1, "training_loss") / 2.0, "{epochs:?}");

    lab.kill(&format!("{job} -o killed"), "killed.checkpoint", 2);
    let resumed = lab.reports(&format!("{job} --threads 3 -o killed"));
    assert_ne!(resumed[0]["epoch"], 0);
    assert!(lab.read("killed") == lab.read("whole"));

    let result = lab.run("match --network whole --opponent-network naive --nodes 200 --games 20");
    assert!(result["score"].as_f64() > Some(0.6), "{result}");

    lab.run(&format!("{job} --piece-square-only -o plain"));
    let plain = Network::from_bytes(&lab.read("plain")).unwrap();
    assert!(plain.output_weights.iter().all(|&weight| weight == 0));
    let [pawn, .., queen, _] = plain.piece_square.map(|squares| squares[27].end);
    assert!(queen > 2 * pawn, "{queen} against {pawn}");
}

#[test]
fn a_killed_evolution_ends_as_a_whole_one_and_its_settings_load() {
    let lab = Lab::new();
    let job = "evolve --set Tempo=30 --tune tempo=0:60:9,FutilityMargin --nodes 60 --population 4 --rate 1";
    let whole = lab.run(&format!("{job} --generations 3 -o whole.toml"));
    lab.kill(&format!("{job} --generations 9999 -o killed.toml"), "killed.toml.checkpoint", 4);
    assert_eq!(lab.run(&format!("{job} --generations 3 --threads 1 -o killed.toml")), whole);

    let settings: Settings = lab.text("killed.toml").parse().unwrap();
    assert_eq!(whole["values"]["Tempo"], settings.get(Tunable::Tempo));
    assert!(lab.text("whole.svg").contains(&format!("Tempo: 30 to {}", whole["values"]["Tempo"])));
}

#[test]
fn evolved_gomoku_weights_load_into_a_match() {
    let lab = Lab::new();
    lab.run("evolve --game gomoku --generations 1 --population 2 --nodes 50 -o weights.toml");
    let games = "--games 4 --nodes 300 --size 20 --rule standard --out games.psq";
    let result =
        lab.run(&format!("match --game gomoku --settings weights.toml --opponent-skill 0 {games}"));
    assert!(result["games"] == 4 && result["score"].as_f64() > Some(0.5), "{result}");
    assert_eq!(lab.text("games.psq").matches("20x20").count(), 4);
}
