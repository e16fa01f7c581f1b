//! The chess core's tables and built-in weights, from the model.

use cellmate_model::chess::{
    BLACK_KEY, FINISHING_DEPTH, LEVELS, LOG_TABLE, Network, VICTIM_VALUES, WINNING_SCORE, Weights,
    middle_share, row_key, row_key_extension,
};

use super::{Generated, package::Package};

pub fn files() -> Vec<Generated> {
    vec![tables(), weights()]
}

fn tables() -> Generated {
    let purpose = "The chess core's constant tables; the model's source explains each.";
    let mut package = Package::new("hw/chess", "cm_chess_tables_pkg", purpose, "crates/model");
    package.table("SkillDepths", 6, LEVELS.iter().map(|level| level.depth.into()));
    package.table("SkillNoticed", 4, LEVELS.iter().map(|level| level.noticed.into()));
    package.table("SkillMargins", 8, LEVELS.iter().map(|level| level.margin.into()));
    package.constant("logic [5:0]", "FinishingDepth", FINISHING_DEPTH);
    package.constant("logic signed [15:0]", "WinningScore", WINNING_SCORE);
    package.table("VictimValues", 16, VICTIM_VALUES.iter().map(|&value| value as u64));
    package.table("LogTable", 7, LOG_TABLE.iter().map(|&log| log.into()));
    package.table("MiddleShares", 10, (0..32).map(|phase| middle_share(phase) as u64));
    package.constant("logic [35:0]", "BlackKey", format!("36'h{BLACK_KEY:x}"));
    package.table("RowKeys", 36, (0..1024).map(row_key));
    package.table("RowKeyExtensions", 4, (0..1024).map(row_key_extension));
    package.finish()
}

fn weights() -> Generated {
    let purpose = "The evaluation's weights when the core is loaded.";
    let mut package =
        Package::new("hw/chess", "cm_chess_weights_pkg", purpose, "crates/model/networks");
    for (name, network) in [("BuiltIn", Network::built_in()), ("Narrow", Network::narrow())] {
        let (width, weights) = (network.width, Weights::of(&network));
        package.constant("int", &format!("{name}Width"), width);
        package.table(&format!("{name}PieceSquare"), 24, weights.piece_square_words());
        package.columns(&format!("{name}Outputs"), width / 4, weights.output_words());
        package.columns(&format!("{name}Features"), width / 8, weights.feature_words());
    }
    package.finish()
}
