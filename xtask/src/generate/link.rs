//! The gateware's copy of the link's numbers.

use cellmate_link::{
    CommonKind, CommonOpcode, Game, LINK_VERSION, Refusal,
    chess::{
        self, Build, Kind, Knob, Opcode, Outcome, Planes, Register, Role, Score, State, Tunable,
    },
};

use super::{
    Generated,
    package::{Package, named_codes, wrapped},
};

const MESSAGES: &str = "
  typedef struct packed {
    logic [63:0] data;
    logic [15:0] arg;
    logic [7:0]  opcode;
    logic [7:0]  id;
  } request_t;

  typedef struct packed {
    logic [63:0] data;
    logic [15:0] arg;
    logic        last;
    logic [6:0]  kind;
    logic [7:0]  id;
  } response_t;

";

const CHESS_TYPES: &str = "
  // a1 is 0, b1 is 1, h8 is 63.
  typedef logic [5:0] square_t;
  typedef logic [2:0] role_t;
  typedef logic signed [15:0] score_t;

  // Castling is the king taking its own rook. All zeros is no move.
  typedef struct packed {
    role_t   promotion;
    square_t to;
    square_t from;
  } move_t;

  typedef struct packed {
    logic       searching;
    // Changes with every new line.
    logic [3:0] revision;
    logic [5:0] depth;
    logic [5:0] line_plies;
    score_t     score;
  } progress_t;

";

const TUNABLE_READER: &str = "
  // The mask tells synthesis which bits are always zero.
  function automatic score_t tunable(tunables_t tunables, logic [$clog2(Tunables)-1:0] index);
    return tunables[index] & TunableMasks[index];
  endfunction
";

pub fn common_package() -> Generated {
    let purpose = "The command port's messages, and the codes that every core shares.";
    let mut package = Package::new("hw/io", "cm_link_pkg", purpose, "crates/link");
    package.constant("logic [7:0]", "LinkVersion", format!("8'd{LINK_VERSION}"));
    package.verbatim(MESSAGES);
    package.codes("Op", 8, named_codes!(CommonOpcode));
    package.codes("Kind", 7, named_codes!(CommonKind));
    package.codes("Refusal", 4, named_codes!(Refusal));
    package.codes("Game", 8, named_codes!(Game));
    package.finish()
}

pub fn chess_package() -> Generated {
    let purpose = "The chess core's codes, registers and limits.";
    let mut package =
        Package::new("hw/chess/generated", "cm_chess_link_pkg", purpose, "crates/link");
    package.constant("int", "StackPlies", chess::STACK_PLIES);
    package.constant("int", "MaxDepth", chess::MAX_DEPTH);
    package.constant("int", "LogPlies", chess::LOG_PLIES);
    package.constant("int", "MaxSkill", chess::MAX_SKILL);
    package.verbatim(CHESS_TYPES);
    package.constant("score_t", "Mate", format!("16'sd{}", Score::MATE));
    package.constant("score_t", "MateBound", format!("16'sd{}", Score::MATE_BOUND));
    for (index, plane) in Planes::START.0.iter().enumerate() {
        package.constant("logic [63:0]", &format!("StartPlane{index}"), format!("64'h{plane:x}"));
    }
    package.constant("logic [15:0]", "StartState", format!("16'h{:x}", State::START.to_bits()));
    package.verbatim("\n");
    package.codes("Role", 3, [("None", 0)].into_iter().chain(named_codes!(Role)));
    package.codes("Op", 8, named_codes!(Opcode));
    package.codes("Kind", 7, named_codes!(Kind));
    package.codes("Outcome", 3, named_codes!(Outcome));
    package.codes("Register", 16, named_codes!(Register));
    package.constant("logic [15:0]", "RegisterMemoryBits", chess::MEMORY_BITS_ADDRESS);
    package.constant("logic [15:0]", "RegisterCanMate", chess::CAN_MATE_ADDRESS);
    package.constant("logic [2:0]", "CastlingPlane", chess::CASTLING_PLANE);
    package.constant("int", "MaxMemoryBits", Build::MAX_MEMORY_BITS);
    package.constant("int", "MinMemoryBits", Build::MIN_MEMORY_BITS);
    package.constant("logic [7:0]", "ReportFill", chess::REPORT_FILL);
    package.constant("logic [7:0]", "ReportRootMoves", chess::RootMove::ASK);
    package.constant("int", "RootMoveQuietBits", chess::RootMove::QUIET_BITS);
    package.constant("int", "TunableBase", Tunable::BASE_ADDRESS);
    package.constant("int", "Tunables", Knob::COUNT);
    for knob in Knob::all() {
        let name = format!("Tunable{}", knob.name());
        package.constant("logic [$clog2(Tunables)-1:0]", &name, knob.index());
    }
    let listed = |value: fn(Knob) -> u16| {
        let values = Knob::all().rev().map(|knob| format!("16'd{}", value(knob)));
        format!("{{\n{}\n  }}", wrapped(values, 10))
    };
    package.verbatim("\n  typedef logic [Tunables-1:0][15:0] tunables_t;\n");
    package.constant("tunables_t", "TunableDefaults", listed(Knob::default_value));
    package.constant("tunables_t", "TunableMasks", listed(Knob::max_value));
    package.verbatim(TUNABLE_READER);
    package.finish()
}
