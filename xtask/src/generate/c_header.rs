//! The C driver's copy of the link's numbers.
//!
//! A field's mask is what the link's own encoder writes when that field is all ones.

use cellmate_link::{
    CommonKind, CommonOpcode, Game, Identity, LINK_VERSION, Refusal, Response,
    chess::{
        self, Command, Configuration, Kind, Knob, Move, Opcode, Outcome, Register, Reply, Report,
        Role, Score, Square, State,
    },
};

use super::{Generated, package::named_codes};

const OPENING: &str = "\
// The numbers of the chess core's link and of its registers on a bus. docs/link.md explains them.
// Generated from crates/link by `cargo xtask generate`: do not edit.
#ifndef CELLMATE_LINK_H
#define CELLMATE_LINK_H

// Reads a field of a word by its mask, and puts a value in a field's place.
#define CELLMATE_GET(word, mask) (((word) & (mask)) / ((mask) & -(mask)))
#define CELLMATE_PUT(value, mask) ((value) * ((mask) & -(mask)) & (mask))
";

/// As in `cm_wishbone`, against which the tests in soc/ run.
const BUS_OFFSETS: [(&str, u8); 11] = [
    ("Signature", 0x00),
    ("Status", 0x04),
    ("Control", 0x08),
    ("RequestHead", 0x10),
    ("RequestLow", 0x14),
    ("RequestHigh", 0x18),
    ("Send", 0x1c),
    ("ResponseHead", 0x20),
    ("ResponseLow", 0x24),
    ("ResponseHigh", 0x28),
    ("Take", 0x2c),
];

const BUS_VALUES: [(&str, u32); 5] = [
    ("Signature", u32::from_be_bytes(*b"CMW\x01")),
    ("StatusRequestWaits", 1),
    ("StatusResponseWaits", 2),
    ("StatusError", 4),
    ("ControlInterrupt", 1),
];

pub fn file() -> Generated {
    let mut header = Header(OPENING.to_owned());
    bus(&mut header);
    codes(&mut header);
    values(&mut header);
    messages(&mut header);
    Generated { path: "soc/generated/cellmate_link.h".into(), text: header.0 + "\n#endif\n" }
}

fn bus(header: &mut Header) {
    header.section("Byte offsets from the core's base address.", "At", BUS_OFFSETS);
    header.section("What those registers hold.", "", BUS_VALUES);
    let head = |response: Response| {
        let [id, code, arg_low, arg_high, ..] = response.to_bytes();
        u32::from_le_bytes([id, code, arg_low, arg_high])
    };
    let blank = Response::default();
    let last = head(Response { last: true, ..blank });
    let code = head(Response { kind: u8::MAX, ..blank });
    let fields = [
        ("Id", head(Response { id: u8::MAX, ..blank })),
        ("Opcode", code),
        ("Kind", code & !last),
        ("Last", last),
        ("Arg", head(Response { arg: u16::MAX, ..blank })),
    ];
    header.section("Fields of a message's first word.", "Head", fields);
}

fn codes(header: &mut Header) {
    header.section("Opcodes.", "Op", named_codes!(CommonOpcode).chain(named_codes!(Opcode)));
    header.section("Kinds of reply.", "Kind", named_codes!(CommonKind).chain(named_codes!(Kind)));
    header.section("Causes of a refusal.", "Refusal", named_codes!(Refusal));
    header.0 += "\n// Applies X to each cause and its text.\n#define CELLMATE_REFUSALS(X)";
    for refusal in Refusal::ALL {
        header.0 += &format!(" \\\n    X({}, \"{refusal}\")", c_name("Refusal", refusal.name()));
    }
    header.0 += "\n";
    header.section("Games.", "Game", named_codes!(Game));
    header.section("Outcomes.", "Outcome", named_codes!(Outcome));
    let registers = Register::ALL.iter().map(|register| (register.name(), register.address()));
    let later = [("MemoryBits", chess::MEMORY_BITS_ADDRESS), ("CanMate", chess::CAN_MATE_ADDRESS)];
    header.section("The core's registers.", "Register", registers.chain(later));
    let tunables = Knob::all().map(|knob| (knob.name(), knob.address()));
    header.section("The registers of the search's constants.", "Tunable", tunables);
}

fn values(header: &mut Header) {
    header.0 += "\n// Versions and limits.\n";
    for (name, value) in [
        ("LinkVersion", i32::from(LINK_VERSION)),
        ("MaxDepth", chess::MAX_DEPTH.into()),
        ("MaxSkill", chess::MAX_SKILL.into()),
        ("LogPlies", chess::LOG_PLIES.into()),
        ("Mate", Score::MATE.into()),
        ("MateBound", Score::MATE_BOUND.into()),
    ] {
        header.0 += &format!("#define {} {value}\n", c_name("", name));
    }

    header.section("Roles, which planes 0 to 2 spell.", "Role", named_codes!(Role));
    let letters: String = Role::ALL.iter().map(|role| role.letter()).collect();
    header.0 += &format!("#define CELLMATE_ROLE_LETTERS \"{letters}\"\n");
    let planes = [("Black", 3), ("Castling", chess::CASTLING_PLANE)];
    header.section("The other planes.", "Plane", planes);

    let (a1, h8) = (Square::from_bits(0), Square::from_bits(63));
    let promotions = Role::ALL.iter().map(|&role| Move::new(a1, a1, Some(role)).bits());
    let fields = [
        ("From", Move::new(h8, a1, None).bits()),
        ("To", Move::new(a1, h8, None).bits()),
        ("Promotion", promotions.fold(0, |all, bits| all | bits)),
    ];
    header.section("Fields of a move. a1 is 0, b1 is 1, h8 is 63.", "Move", fields);

    let blank = State::default();
    let en_passant = |file| State { en_passant_file: Some(file), ..blank }.to_bits();
    let fields = [
        ("BlackToMove", State { black_to_move: true, ..blank }.to_bits()),
        ("Castling", State { castling: u8::MAX, ..blank }.to_bits()),
        ("EnPassantFile", en_passant(7) ^ en_passant(0)),
        ("EnPassant", en_passant(0)),
        ("HalfmoveClock", State { halfmove_clock: u8::MAX, ..blank }.to_bits()),
    ];
    header.section("Fields of a state. Castling is h1, a1, h8, a8 from bit 0.", "State", fields);
}

fn messages(header: &mut Header) {
    let search = |first_depth, last_depth| Command::Search { first_depth, last_depth }.encode(0);
    let fields = [("FirstDepth", search(u8::MAX, 0).arg), ("LastDepth", search(0, u8::MAX).arg)];
    header.section("Fields of a search's arg.", "Search", fields);

    let blank = Report::default();
    let report = |report| Reply::Report(report).encode(0);
    let fields = [
        ("Depth", report(Report { depth: u8::MAX, ..blank }).arg),
        ("Complete", report(Report { complete: true, ..blank }).arg),
    ];
    header.section("Fields of a report's arg.", "Report", fields);
    let fields = [
        ("Score", report(Report { score: Score(-1), ..blank }).data),
        ("Nodes", report(Report { nodes: u64::MAX, ..blank }).data),
    ];
    header.section("Fields of the data of a report or a best move.", "Report", fields);

    let version = Identity { version: u8::MAX, game: Game::Chess, configuration: 0 }.encode(0).arg;
    let fields = [("Version", version), ("Game", !version)];
    header.section("Fields of an identity's arg.", "Identity", fields);
    let sizes = |table_bits, network_width| Configuration { table_bits, network_width }.to_bits();
    let fields = [("TableBits", sizes(u8::MAX, 0)), ("NetworkWidth", sizes(0, u16::MAX))];
    header.section("Fields of an identity's data.", "Identity", fields);
}

struct Header(String);

impl Header {
    /// Adds unsigned constants, each with as many digits as its type has.
    fn section<'a, Number: Into<u64>>(
        &mut self,
        comment: &str,
        prefix: &str,
        constants: impl IntoIterator<Item = (&'a str, Number)>,
    ) {
        let digits = 2 * size_of::<Number>();
        let suffix = if digits > 8 { "ull" } else { "u" };
        self.0 += &format!("\n// {comment}\n");
        for (name, value) in constants {
            let (name, value) = (c_name(prefix, name), value.into());
            self.0 += &format!("#define {name} 0x{value:0digits$x}{suffix}\n");
        }
    }
}

/// `Op` and `NewGame` give `CELLMATE_OP_NEW_GAME`.
fn c_name(prefix: &str, name: &str) -> String {
    let mut text = "CELLMATE".to_owned();
    for letter in prefix.chars().chain(name.chars()) {
        if letter.is_ascii_uppercase() {
            text.push('_');
        }
        text.push(letter.to_ascii_uppercase());
    }
    text
}
