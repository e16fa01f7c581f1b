//! The console through the page's calls, with the twins answering at once.

use serde_json::{Value, json};

use crate::Worker;

const TODAY: [u64; 3] = [2030, 2, 3];

fn call(worker: &mut Worker, call: Value) -> Result<Value, String> {
    let mut reply = worker.call(call.to_string().as_bytes());
    reply["error"].as_str().map(str::to_owned).map_or(Ok(reply["value"].take()), Err)
}

#[derive(Default)]
struct Page {
    console: Worker,
    cores: [Worker; 2],
    saved: String,
    closed: String,
    transcript: Value,
}

impl Page {
    fn visit(saved: Option<&str>) -> Result<Self, String> {
        let mut page = Self::default();
        for (core, game) in page.cores.iter_mut().zip(["chess", "gomoku"]) {
            call(core, json!({"call": "startCore", "game": game, "backend": "twin"}))?;
        }
        page.tell(json!({"call": "startConsole", "saved": saved, "today": TODAY}))?;
        Ok(page)
    }

    fn with_two_players() -> Self {
        let mut page = Self::visit(None).unwrap();
        let players = json!({"game": "chess", "mode": "two", "levels": [0, 0]});
        page.tell(json!({"call": "newGame", "players": players})).unwrap();
        page
    }

    /// Makes a call, and runs until the console has done all that follows from it.
    fn tell(&mut self, message: Value) -> Result<Value, String> {
        let reply = call(&mut self.console, message)?;
        for _ in 0..200 {
            self.frame();
            let live = &mut self.console.console().unwrap().live;
            if live.has_heard_all() && !live.console.is_busy() {
                return Ok(reply);
            }
        }
        panic!("the console does not settle");
    }

    fn frame(&mut self) {
        let console = &mut self.console;
        loop {
            let scan = call(console, json!({"call": "scan"})).unwrap();
            for (core, game) in self.cores.iter_mut().zip(["chess", "gomoku"]) {
                let work = call(core, json!({"call": "work", "requests": scan[game]})).unwrap();
                let answer =
                    json!({"call": "respond", "game": game, "responses": work["responses"]});
                call(console, answer).unwrap();
            }
            if scan["complete"] == true {
                break;
            }
        }
        let end = json!({"call": "endFrame", "milliseconds": 500, "today": TODAY});
        let news = call(console, end).unwrap();
        news["saved"].as_str().inspect(|&saved| saved.clone_into(&mut self.saved));
        self.closed += news["closed"].as_str().unwrap();
        if !news["transcript"].is_null() {
            self.transcript = news["transcript"].clone();
        }
    }

    fn act(&mut self, gesture: Value) -> Result<Value, String> {
        self.tell(json!({"call": "act", "gesture": gesture}))
    }

    fn open(&mut self, text: &str) -> Result<Value, String> {
        self.tell(json!({"call": "open", "name": "text", "bytes": text.as_bytes()}))
    }

    fn spoken(&self) -> Vec<&str> {
        let moves = self.transcript["moves"].as_array().unwrap();
        moves.iter().map(|entry| entry["spoken"].as_str().unwrap()).collect()
    }
}

#[test]
fn typed_moves_go_through_the_mouse_and_are_spoken() {
    let mut page = Page::with_two_players();
    page.open("r3k3/6P1/8/8/3p4/8/2P4p/4K3 w q -").unwrap();
    page.act(json!({"button": "Flip"})).unwrap();
    for text in ["c4", "dxc3", "g8=N", "O-O-O", "Ne7+", "Kb8", "Nf5", "h1=B"] {
        page.act(json!({"move": text})).unwrap();
    }
    let expected = [
        "White: pawn c2 to c4",
        "Black: pawn d4 to c3, takes pawn en passant",
        "White: pawn g7 to g8, promotes to knight",
        "Black: castles long",
        "White: knight g8 to e7, check",
        "Black: king c8 to b8",
        "White: knight e7 to f5",
        "Black: pawn h2 to h1, promotes to bishop",
    ];
    assert_eq!(page.spoken(), expected);
    assert_eq!(page.act(json!({"move": "Qh5"})).unwrap_err(), "Qh5 is illegal");
}

#[test]
fn the_position_on_view_follows_a_look_back() {
    let mut page = Page::with_two_players();
    page.open("1. e4 e5 2. Nf3 *").unwrap();
    page.act(json!({"wheel": -2})).unwrap();
    let after_e4 = "rnbqkbnr/pppppppp/8/8/4P3/8/PPPP1PPP/RNBQKBNR b KQkq - 0 1";
    assert_eq!(page.transcript["fen"], after_e4);
    page.act(json!({"move": "Nc6"})).unwrap();
    assert!(page.transcript["fen"].as_str().unwrap().starts_with("r1bqkbnr/pppp1ppp/2n5/4p3/"));
}

#[test]
fn a_game_that_is_left_or_loses_a_note_is_handed_over() {
    let mut page = Page::with_two_players();
    page.act(json!({"move": "d4"})).unwrap();
    page.open("1. e4 { mine } *").unwrap();
    assert!(page.closed.contains("2030.02.03") && page.closed.ends_with("1. d4 *\n\n"));
    page.act(json!({"button": "Undo"})).unwrap();
    assert!(page.closed.ends_with("1. e4 { mine } *\n\n"), "{}", page.closed);
    assert_eq!(page.closed.matches(" *\n\n").count(), 2);
}

#[test]
fn bad_text_is_refused_with_its_cause_and_changes_nothing() {
    let mut page = Page::with_two_players();
    page.act(json!({"move": "d4"})).unwrap();
    let saved = page.saved.clone();
    for (text, cause) in [
        ("", "text: there is no game or position in it"),
        ("1. e4 e5 2. Ke3", "text:1: game 1: Ke3 is illegal at move 2"),
        ("1. e4 -- 2. d4", "text: a game with a null move cannot go on"),
        ("8/8/8/8/8/8/8/4K3 w - -", "text: black has no king"),
        ("Piskvorky 20x20, 11:11, 0\n-1", "text: the console's board is 15x15, not 20x20"),
    ] {
        assert_eq!(page.open(text).unwrap_err(), cause);
    }
    page.frame();
    assert_eq!((&page.saved, page.closed.as_str()), (&saved, ""));
}

/// Written by the first version, and never to be edited.
const STORED: &str = r#"{"version":1,"settings":{"players":{"game":"chess","mode":"two","levels":[3,1]},
"colours":[1,2,3],"turned":true,"score_hidden":true,"clock":"300+3"},"clocks":[200000,100000,3000],
"playing":true,"pgn":"1. e4 { mine } *\n\n","psq":"Piskvorky 15x15, 11:11, 0\n8,8,0\n-1\n"}"#;

#[test]
fn a_stored_sitting_goes_on_whole() {
    let page = Page::visit(Some(STORED)).unwrap();
    let [mut before, after] =
        [STORED, &page.saved].map(|s| serde_json::from_str::<Value>(s).unwrap());
    before["settings"]["chess960"] = false.into();
    before["settings"]["exact_five"] = false.into();
    for key in ["version", "settings", "playing", "psq"] {
        assert_eq!(after[key], before[key]);
    }
    assert_eq!(after["clocks"][0], 200_000);
    assert!((90_000..=100_000).contains(&after["clocks"][1].as_u64().unwrap()));
    assert_eq!(page.transcript["moves"][0]["comments"], json!(["mine"]));

    let newer = Page::visit(Some(&STORED.replace(r#""version":1"#, r#""version":2"#)));
    assert_eq!(newer.err().unwrap(), "its version is 2, and this page reads 1");
}
