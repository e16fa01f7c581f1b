//! The chess core's tables and built-in weights, from the model.

use cellmate_model::chess::{
    BLACK_KEY, LOG_TABLE, Network, SKILL_LEVELS, VICTIM_VALUES, Weights, middle_share, row_key,
};

use super::{Generated, package::Package};

pub fn files() -> Vec<Generated> {
    vec![tables(), weights()]
}

fn tables() -> Generated {
    let purpose = "The chess core's constant tables; the model's source explains each.";
    let mut package = Package::new("hw/chess", "cm_chess_tables_pkg", purpose, "crates/model");
    package.table("SkillDepths", 6, SKILL_LEVELS.iter().map(|level| level.depth.into()));
    package.table("NoiseShifts", 3, SKILL_LEVELS.iter().map(|level| level.noise_shift.into()));
    package.table("VictimValues", 16, VICTIM_VALUES.iter().map(|&value| value as u64));
    package.table("LogTable", 7, LOG_TABLE.iter().map(|&log| log.into()));
    package.table("MiddleShares", 10, (0..32).map(|phase| middle_share(phase) as u64));
    package.constant("logic [35:0]", "BlackKey", format!("36'h{BLACK_KEY:x}"));
    package.table("RowKeys", 36, (0..1024).map(row_key));
    package.finish()
}

fn weights() -> Generated {
    let network = Network::built_in();
    let (built_in, first_guess) = (Weights::of(&network), Weights::of(&Network::first_guess(16)));
    let purpose = "The evaluation's weights when the core is loaded.";
    let source = "crates/model/networks/built-in.cmnw";
    let mut package = Package::new("hw/chess", "cm_chess_weights_pkg", purpose, source);
    package.constant("int", "BuiltInWidth", network.width);
    package.table("FirstGuessWords", 24, first_guess.piece_square_words());
    package.table("PieceSquareWords", 24, built_in.piece_square_words());
    package.columns("OutputWords", network.width / 4, built_in.output_words());
    package.columns("FeatureWords", network.width / 8, built_in.feature_words());
    package.finish()
}
