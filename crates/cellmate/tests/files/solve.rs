use serde_json::{Value, json};

use crate::{Desk, SUITE, finish, shared_data};

fn results(table: &str) -> Vec<&str> {
    let words = table.split_whitespace();
    words.filter(|word| ["solved", "missed", "refused"].contains(word)).collect()
}

#[test]
fn moves_and_mates_are_judged() {
    let too_quick = "k7/8/2K5/8/8/8/8/7R w - - dm 1;\nk7/8/1K6/8/8/8/8/7R b - - dm 1;";
    let run = Desk::with(&[("a.epd", &format!("{SUITE}{too_quick}"))]).run("solve a.epd --depth 7");
    let (rows, total) = run.out.trim_end().rsplit_once('\n').unwrap();
    assert_eq!(results(rows), [&["solved"; 4][..], &["missed"; 3]].concat(), "{rows}");
    assert_eq!((total, run.status, run.err.as_str()), ("solved 4 of 7", 0, ""));
}

#[test]
fn refused_rows_count_and_set_the_status() {
    let bad = "8/8/8/8/8/8/8/4K3 w - - bm Ke2;\n4k3/8/8/8/8/8/8/4K3 w - -\n";
    let run = Desk::with(&[("a.epd", &format!("{bad}{SUITE}"))]).run("solve a.epd --nodes 5000");
    assert_eq!(results(&run.out)[..3], ["refused", "refused", "solved"]);
    assert!(run.out.ends_with("solved 4 of 7\n") && run.status == 1, "{run:?}");
    let causes = "error: a.epd:1: black has no king\nerror: a.epd:2: there is no `bm`, `am` or `dm` to solve\n";
    assert_eq!(run.err, causes);
}

#[test]
fn json_is_one_document() {
    let suite = "k7/8/1K6/8/8/8/8/7R w - - bm h1h8; id \"a\\ \t<b>\";\nk7/8/8/8/8/8/8 w";
    let run = Desk::with(&[("a.epd", suite)]).run("solve a.epd --time 50ms --json");
    let document: Value = serde_json::from_str(&run.out).unwrap();
    assert_eq!(
        ["version", "solved", "total"].map(|key| document[key].clone()),
        [1, 1, 2].map(Value::from)
    );
    let first = ["id", "move", "mate", "solved"].map(|key| &document["rows"][0][key]);
    assert_eq!(json!(first), json!(["a\\ \t<b>", "Rh8#", 1, true]));
    assert!(document["rows"][1]["error"].as_str().unwrap().starts_with("a.epd:2: "));
}

#[test]
fn settings_reach_the_search() {
    let settings = "version = 1\n[tunables]\ntempo = 60\n";
    let desk = Desk::with(&[("a.epd", "4k3/p7/8/8/8/8/P7/4K3 w - - bm a4;"), ("a.toml", settings)]);
    let score = |flags: &str| {
        let run = desk.run(&format!("solve a.epd --depth 2 --json{flags}"));
        serde_json::from_str::<Value>(&run.out).unwrap()["rows"][0]["centipawns"].as_i64().unwrap()
    };
    assert_eq!(score(" --settings a.toml"), score(" --set Tempo=60"));
    assert_ne!(score(" --settings a.toml"), score(""));
}

#[test]
#[ignore = "needs the public test data"]
fn shared_data_suites_have_no_refused_row() {
    for (name, total) in [("wac", 300), ("bratko-kopec-loose", 24), ("mates2000", 2000)] {
        let suite = shared_data(&format!("suites/{name}.epd"));
        let run = finish(Desk::with(&[]).command("solve --nodes 500").arg(suite));
        assert!(run.status == 0 && run.out.ends_with(&format!(" of {total}\n")), "{}", run.err);
    }
}
