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
    let mut package =
        Package::new("hw/chess/generated", "cm_chess_tables_pkg", purpose, "crates/model");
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
    let mut package = Package::new(
        "hw/chess/generated",
        "cm_chess_weights_pkg",
        purpose,
        "crates/model/networks",
    );
    package.constant("int", "PooledBits", Network::POOLED_BITS);
    let built_in = Network::preloaded(Network::POOLED_WIDTH);
    for (name, network) in
        [("BuiltIn", built_in), ("Medium", Network::medium()), ("Narrow", Network::narrow())]
    {
        let (width, weights) = (network.width, Weights::of(&network));
        let (words, leaders) = (width / 8, Network::pools(width) / 8);
        package.constant("int", &format!("{name}Width"), width);
        package.table(&format!("{name}PieceSquare"), 24, weights.piece_square_words());
        package.columns(&format!("{name}Outputs"), 64, 2 * leaders, weights.output_words());
        let (first, pooled): (Vec<_>, Vec<_>) =
            weights.feature_words().enumerate().partition(|(index, _)| index % words < leaders);
        let first = first.into_iter().map(|(_, word)| word);
        package.columns(&format!("{name}Features"), 64, leaders, first);
        if !pooled.is_empty() {
            let (name, bits) = (format!("{name}PooledFeatures"), 8 * Network::POOLED_BITS as usize);
            let pooled = pooled.into_iter().map(|(_, word)| packed(word));
            package.columns(&name, bits, words - leaders, pooled);
        }
    }
    package.finish()
}

/// Eight bytes as the memory of pooled neurons holds them.
fn packed(word: u64) -> u64 {
    let bits = Network::POOLED_BITS;
    word.to_be_bytes().iter().fold(0, |all, &byte| all << bits | u64::from(byte % (1 << bits)))
}
