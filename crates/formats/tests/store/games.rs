//! Games that are saved move by move.

use std::{fs, io::Write, path::Path};

use cellmate_formats::{
    Dialect, Language,
    store::{Kind, Scoresheet, Store},
};

use crate::{act, file_with, new_game, resume};

fn play(sheet: &mut Scoresheet, words: &str) {
    for word in words.split_whitespace() {
        sheet.change(|game| act(game, word)).unwrap();
    }
}

fn begin(path: &Path) -> Scoresheet {
    Scoresheet::new(Store::default().game_file(path, Kind::PGN).unwrap(), new_game("new"))
}

fn read(path: &Path) -> String {
    fs::read_to_string(path).unwrap()
}

fn text(event: &str, moves: &str) -> String {
    let result = moves.rsplit(' ').next().unwrap();
    format!("[Event \"{event}\"]\n[Result \"{result}\"]\n\n{moves}\n\n")
}

#[test]
fn a_game_that_had_ended_is_only_looked_at_until_a_branch_begins_a_copy() {
    let ended = "[Event \"a\"]\n[Result \"1-0\"]\n[Termination \"time\"]\n\n1.d4  d5 1-0\n\n";
    let (_folder, path) = file_with(ended);
    let mut sheet = resume(Store::default(), &path).unwrap();
    for words in ["back back d4", "d5 c4 back", "back e5 back"] {
        play(&mut sheet, words);
        assert_eq!(read(&path), ended, "{words}");
    }
    play(&mut sheet, "Nf6 resign back c5");
    assert_eq!(
        read(&path),
        [ended, &text("a", "1. d4 Nf6 1-0"), &text("a", "1. d4 c5 *")].concat()
    );
}

#[test]
fn notes_survive_a_resumed_game_and_a_take_back() {
    for (original, words, added) in [
        ("[Event \"a\"]\n\n1. e4\n% seen by the arbiter\ne5 *\n\n", "Nf3", "1. e4 e5 2. Nf3 *"),
        ("[Event \"a\"]\n\n1. e4 e5 *\n; adjourned\n\n", "Nf3", "1. e4 e5 2. Nf3 *"),
        ("[Event \"a\"]\n\n1. e4 e5 {solid} *\n\n", "back c5", "1. e4 c5 *"),
        ("[Event \"a\"]\n[Result \"0-0\"]\n\n1. e4 0-0\n\n", "e5", "1. e4 e5 *"),
    ] {
        let (_folder, path) = file_with(original);
        play(&mut resume(Store::default(), &path).unwrap(), words);
        assert_eq!(read(&path), original.to_owned() + &text("a", added));
    }
    let (_folder, path) = file_with("% club\r\n[Event \"a\"]\r\n1. e4 e5 {[%clk 0:01:00]} *\r\n");
    play(&mut resume(Store::default(), &path).unwrap(), "back c5");
    assert_eq!(read(&path), "% club\r\n".to_owned() + &text("a", "1. e4 c5 *"));
}

#[test]
fn a_game_is_added_in_the_encoding_of_its_file() {
    let cyrillic = b"[Event \"\xca\xeb\xf3\xe1\"]\n[Result \"*\"]\n\n1. e4 *\n\n";
    let (_folder, path) = file_with(cyrillic);
    play(&mut resume(Store::default(), &path).unwrap(), "e5");
    assert!(fs::read(&path).unwrap().starts_with(cyrillic));

    let mut store = Store::default();
    store.dialect = Dialect::new("windows-1251".parse().ok(), Language::default());
    fs::write(&path, cyrillic).unwrap();
    play(&mut resume(store, &path).unwrap(), "e5");
    assert_eq!(fs::read(&path).unwrap(), [&cyrillic[..cyrillic.len() - 3], b"e5 *\n\n"].concat());

    let wide = |text: &str| Vec::from_iter(text.encode_utf16().flat_map(u16::to_le_bytes));
    let earlier = "\u{feff}".to_owned() + &text("Клуб", "1. d4 1-0").repeat(2000);
    fs::write(&path, wide(&(earlier.clone() + &text("Клуб", "1. e4 *")))).unwrap();
    play(&mut resume(Store::default(), &path).unwrap(), "e5");
    assert!(fs::read(&path).unwrap() == wide(&(earlier + &text("Клуб", "1. e4 e5 *"))));
}

#[test]
fn the_last_game_of_a_long_file_is_found_with_its_own_line_numbers() {
    let earlier = text("a", "1. d4 1-0").repeat(5000);
    let long = text("long", &format!("1. e4 {{ {}}} *", "wordy ".repeat(20_000)));
    let (_folder, path) = file_with(earlier.clone() + &long);
    let last = Store::default().last_game(&path).unwrap().unwrap();
    assert_eq!(last.game.tag("Event"), Some("long"));

    fs::write(&path, earlier + &text("b", "1. e5 *")).unwrap();
    let problem = Store::default().last_game(&path).unwrap_err().to_string();
    assert!(problem.ends_with("games.pgn:25004: e5 is illegal at move 1"), "{problem}");
}

#[test]
fn what_another_program_writes_in_the_meantime_is_kept() {
    let (folder, path) = file_with("");
    let mut sheet = begin(&path);
    play(&mut sheet, "e4");
    let (ours, theirs) = (text("new", "1. e4 *"), text("theirs", "1. d4 *"));
    fs::File::options().append(true).open(&path).unwrap().write_all(theirs.as_bytes()).unwrap();
    play(&mut sheet, "e5");
    assert_eq!(read(&path), [ours, theirs.clone(), text("new", "1. e4 e5 *")].concat());

    // As an editor saves.
    let draft = folder.path().join("draft");
    fs::write(&draft, theirs.clone() + &text("new", "1. e4 e5 *")).unwrap();
    fs::rename(&draft, &path).unwrap();
    play(&mut sheet, "f4");
    assert_eq!(read(&path), theirs + &text("new", "1. e4 e5 2. f4 *"));
    assert!(Store::default().game_file(&path, Kind::PGN).is_err());

    fs::remove_file(&path).unwrap();
    play(&mut sheet, "d5");
    assert_eq!(read(&path), text("new", "1. e4 e5 2. f4 d5 *"));
}

#[test]
fn games_are_added_only_to_pgn() {
    for (contents, is_pgn) in [
        ("% to come\n", true),
        ("Club night\n\n[White \"A\"]\n\n1. e5 *\n", true),
        ("1. e4 e5\n", true),
        ("Dear diary,\n", false),
        ("[package]\nname = \"a\"\n", false),
        ("cellmate-book 1\n255 e2e4\n", false),
        ("Piskvorky 15x15, 11:11, 0\n8,8,0\n-1\n", false),
    ] {
        let (_folder, path) = file_with(contents);
        assert_eq!(Store::default().game_file(&path, Kind::PGN).is_ok(), is_pgn, "{contents}");
    }
    let refusal = Store::default().game_file("games.pgn.gz".as_ref(), Kind::PGN).err().unwrap();
    assert!(refusal.to_string().contains("compressed"));
}
