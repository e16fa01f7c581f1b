//! Files that are written whole.

use std::fs;

use cellmate_formats::store::{Kind, Store};

use crate::file_with;

const GAME: &str = "1. e4 *\n";

fn forcing() -> Store {
    let mut store = Store::default();
    store.force = true;
    store
}

#[test]
fn an_output_replaces_only_its_own_kind_unless_forced() {
    let (_folder, path) = file_with(GAME);
    let refusal = Store::default().output(&path, Kind::SVG).unwrap_err().to_string();
    assert!(
        refusal.ends_with(
            "games.pgn: it is not an SVG picture, and is left alone; --force replaces it"
        )
    );
    forcing().output(&path, Kind::SVG).unwrap().write("<?xml version=\"1.0\"?>\n<svg/>").unwrap();
    Store::default().output(&path, Kind::SVG).unwrap().write("<svg/>").unwrap();
    assert_eq!(fs::read_to_string(&path).unwrap(), "<svg/>");
}

#[test]
fn a_file_that_appears_during_the_work_is_kept() {
    let (_folder, path) = file_with("");
    let mut output = Store::default().output(&path, Kind::SVG).unwrap();
    fs::write(&path, GAME).unwrap();
    assert!(output.write("<svg/>").unwrap_err().to_string().contains("changed during the work"));
    assert_eq!(fs::read_to_string(&path).unwrap(), GAME);
}

#[test]
fn not_even_force_writes_a_file_that_is_in_use_or_read_only() {
    let (_folder, path) = file_with(GAME);
    let refusals = || {
        let refusals =
            [forcing().output(&path, Kind::SVG).err(), forcing().game_file(&path, Kind::PGN).err()];
        refusals.map(|refusal| refusal.unwrap().to_string().rsplit(": ").next().unwrap().to_owned())
    };
    let held = Store::default().game_file(&path, Kind::PGN).unwrap();
    assert_eq!(refusals(), ["another program is using it"; 2]);
    drop(held);
    let mut permissions = path.metadata().unwrap().permissions();
    permissions.set_readonly(true);
    fs::set_permissions(&path, permissions).unwrap();
    assert_eq!(refusals(), ["it is read-only"; 2]);
}

#[test]
fn a_dead_programs_draft_is_cleared_and_a_living_ones_is_not() {
    let (folder, path) = file_with("");
    let dead = folder.path().join(".cellmate-draft-a1b2c3");
    fs::write(&dead, "half").unwrap();
    let mut output = Store::default().output(&path, Kind::SVG).unwrap();
    assert!(!dead.exists());
    let other = folder.path().join("other.svg");
    output
        .write_with(|out| Store::default().output(&other, Kind::SVG).and(out.write_all(b"<svg/>")))
        .unwrap();
    assert_eq!(fs::read_dir(&folder).unwrap().count(), 1);
}
