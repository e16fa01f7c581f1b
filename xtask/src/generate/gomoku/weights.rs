//! The weight ROMs, the network, the stones' keys and the search's constants, from the model's parameters.

use cellmate_model::gomoku::{
    Parameters, Shape, Weight,
    network::{NEURONS, Network, OUTPUT_SHIFT},
    stone_key,
};

use crate::generate::{Generated, package::Package};

/// Enough for both colours on 20x20.
const STONE_KEYS: usize = 1024;

/// The parameters that the gateware takes as they are.
const SEARCH: [&str; 8] = [
    "futility_margin",
    "razor_margin",
    "move_limit",
    "defence_cost",
    "four_width",
    "four_depth",
    "margin_base",
    "unhinted_reduction",
];

/// Declares an array, `per_line` items to a line.
fn array(package: &mut Package, kind: &str, name: &str, items: &[String], per_line: usize) {
    let lines: Vec<String> = items.chunks(per_line).map(|line| line.join(", ")).collect();
    let value = match &lines[..] {
        [line] => format!("'{{{line}}}"),
        _ => format!("'{{\n    {}\n  }}", lines.join(",\n    ")),
    };
    package.constant(kind, &format!("{name}[{}]", items.len()), value);
}

fn camel_case(name: &str) -> String {
    name.split('_').map(|word| word[..1].to_uppercase() + &word[1..]).collect()
}

fn network(package: &mut Package, network: &Network) {
    package.verbatim("\n  // The evaluator's.\n");
    package.constant("int", "Neurons", NEURONS);
    package.constant("int", "OutputShift", OUTPUT_SHIFT);
    package.constant("int", "Tempo", network.tempo);
    let hidden = (0..NEURONS).flat_map(|neuron| network.hidden.map(|weights| weights[neuron]));
    for (name, values) in [
        ("Scale", &network.scale[..]),
        ("ThreatTerms", network.threats.as_flattened()),
        ("HiddenWeights", &Vec::from_iter(hidden)),
        ("Biases", &network.biases),
        ("OutputWeights", &network.outputs),
    ] {
        array(package, "int", name, &Vec::from_iter(values.iter().map(i32::to_string)), 12);
    }
}

pub fn package() -> Generated {
    let purpose = "The Gomoku core's weights, keys and search constants.";
    let source = "crates/model/src/gomoku";
    let mut package = Package::new("hw/gomoku/generated", "cm_gomoku_weights_pkg", purpose, source);
    let parameters = Parameters::default();
    for (group, values) in parameters.groups().filter(|(group, _)| SEARCH.contains(&group.name)) {
        package.verbatim(&format!("  // {}\n", group.purpose));
        let values: Vec<String> = values.iter().map(i16::to_string).collect();
        match &values[..] {
            [value] => package.constant("int", &camel_case(group.name), value),
            _ => array(&mut package, "int", &camel_case(group.name), &values, 16),
        }
    }

    package.verbatim("\n  // The quarter plies that a late move loses, by {plies, moves tried}.\n");
    let reduction =
        |code: u8| format!("5'd{}", parameters.late_move_reduction(code >> 4, code & 15));
    let reductions: Vec<String> = (0..=255).map(reduction).collect();
    array(&mut package, "logic [4:0]", "Reductions", &reductions, 16);

    package.verbatim("  // And besides, by its urgency.\n");
    let by_priority = (0..64).map(|priority| parameters.priority_reduction(priority).into());
    package.table("UrgencyReductions", 5, by_priority);

    network(&mut package, &Network::of(&parameters));

    package.verbatim("\n  // A vector_t and a weight_t for each shape_t.\n");
    let shapes = || (0..Shape::CODES as u16).map(Shape);
    let vector = |shape: Shape| {
        let [value, first, second] = shape.vector(&parameters).map(|part| u64::from(part as u8));
        (second & 31) << 13 | (first & 31) << 8 | value
    };
    package.table("Vectors", 18, shapes().map(vector));
    let weight = |shape: Shape| {
        let Weight { attack, defence, threats, .. } = Weight::of(shape, &parameters);
        u64::from(threats) << 10 | u64::from(attack) << 5 | u64::from(defence)
    };
    package.table("Weights", 16, shapes().map(weight));

    package.verbatim("\n  // By {the cell's number, White}.\n");
    let key = |stone: usize| format!("32'h{:08x}", stone_key(stone / 2, stone % 2));
    let keys: Vec<String> = (0..STONE_KEYS).map(key).collect();
    array(&mut package, "logic [31:0]", "StoneKeys", &keys, 8);
    package.finish()
}
