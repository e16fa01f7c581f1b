//! A job replaces only what it wrote itself.

use crate::Lab;

impl Lab {
    #[track_caller]
    fn refuses(&self, arguments: &str, file: &str, cause: &str) {
        let before = self.read(file);
        let output = self.command(arguments).output().unwrap();
        let error = String::from_utf8_lossy(&output.stderr);
        let is_named = error.contains(&format!("{file}: {cause}")) && error.contains("--force");
        assert!(!output.status.success() && is_named, "{arguments}: {error}");
        assert!(self.read(file) == before);
        self.run(&format!("{arguments} --force"));
        assert!(self.read(file) != before);
    }
}

#[test]
fn a_game_added_to_a_matchs_file_stops_its_extension() {
    let lab = Lab::new();
    lab.run("match --depth 1 --games 2 --pgn m.pgn");
    lab.write("m.pgn", &(lab.text("m.pgn") + "1. e4 *\n"));
    lab.refuses("match --depth 1 --games 4 --pgn m.pgn", "m.pgn", "it exists already");
}

#[test]
fn a_smaller_job_keeps_the_games_of_the_larger() {
    let lab = Lab::new();
    for (job, file) in [("selfplay --nodes 30 -o data", "data"), ("match --depth 1 -o m", "m")] {
        lab.run(&format!("{job} --games 4"));
        let whole = lab.read(file);
        lab.run(&format!("{job} --games 2"));
        assert!(lab.read(file) == whole);
        lab.run(&format!("{job} --games 2 --force"));
        assert!(lab.read(file).len() < whole.len());
    }
}

#[test]
fn evolution_leaves_another_picture_and_edited_settings() {
    let lab = Lab::new();
    let job =
        "evolve --tune Tempo=0:60:9 --nodes 30 --population 4 --rate 1 -o t.toml --generations";
    lab.write("t.svg", "<svg>mine</svg>");
    lab.refuses(&format!("{job} 1"), "t.svg", "it exists already");
    lab.run(&format!("{job} 2"));
    lab.write("t.toml", &(lab.text("t.toml") + "# my note\n"));
    lab.refuses(&format!("{job} 2"), "t.toml", "it exists already");
}

#[test]
fn training_replaces_its_own_network_and_no_other() {
    let lab = Lab::new();
    lab.run("selfplay --nodes 30 --games 4 -o data");
    lab.run("train data --epochs 1 -o net");
    lab.run("train data --epochs 1 -o net");
    lab.refuses("train data --epochs 1 --seed 2 -o net", "net", "it is another job's network");
}
