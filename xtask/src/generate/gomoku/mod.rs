//! The Gomoku core's generated sources.

mod weights;

use cellmate_link::gomoku::{self, Direction, Kind, Opcode, Outcome, Register, Rule, Score};

use super::{
    Generated,
    package::{Package, named_codes},
};

const TYPES: &str = "
  typedef logic signed [15:0] score_t;

  // h8 is row 7, column 7. All ones is no cell.
  typedef struct packed {
    logic [4:0] row;
    logic [4:0] column;
  } cell_t;

  // A length of 0 is no line.
  typedef struct packed {
    logic [3:0] length;
    logic [1:0] direction;
    cell_t      first;
  } line_t;

  // The data of a Row reply: bit c of each mask is column c.
  typedef struct packed {
    logic [3:0]  unused;
    logic [19:0] winning;
    logic [19:0] white;
    logic [19:0] black;
  } row_reply_t;

  // The data of a Status reply. Its arg holds the outcome in bits 0-1 and White's turn in bit 2.
  typedef struct packed {
    logic [15:0] unused;
    line_t       winning;
    logic [15:0] last;
    logic [15:0] plies;
  } status_reply_t;

  localparam cell_t NoCell = '1;
";

fn link_package() -> Generated {
    let purpose = "The Gomoku core's codes, registers and limits.";
    let mut package =
        Package::new("hw/gomoku/generated", "cm_gomoku_link_pkg", purpose, "crates/link");
    package.constant("int", "StackPlies", gomoku::STACK_PLIES);
    package.constant("int", "MaxDepth", gomoku::MAX_DEPTH);
    package.constant("int", "LogPlies", gomoku::LOG_PLIES);
    package.constant("int", "MaxLevel", gomoku::MAX_LEVEL);
    let depths = gomoku::LEVEL_DEPTHS.map(|depth| depth.to_string()).join(", ");
    package.constant("int", "LevelDepths[MaxLevel+1]", format!("'{{{depths}}}"));
    package.verbatim(TYPES);
    package.constant("score_t", "Win", format!("16'sd{}", Score::WIN));
    package.constant("score_t", "WinBound", format!("16'sd{}", Score::WIN_BOUND));
    package.verbatim("\n");
    package.codes("Op", 8, named_codes!(Opcode));
    package.codes("Kind", 7, named_codes!(Kind));
    package.codes("Rule", 1, named_codes!(Rule));
    package.codes("Outcome", 2, named_codes!(Outcome));
    package.codes("Direction", 2, named_codes!(Direction));
    package.codes("Register", 16, named_codes!(Register));
    package.constant("logic [15:0]", "RegisterRule", gomoku::RULE_ADDRESS);
    package.constant("logic [15:0]", "RegisterSeed", gomoku::SEED_ADDRESS);
    package.finish()
}

pub fn files() -> anyhow::Result<Vec<Generated>> {
    Ok(vec![link_package(), weights::package()])
}
