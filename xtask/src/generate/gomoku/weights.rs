//! The weight ROM, the stones' keys and the search's constants, from the model's parameters.

use cellmate_model::gomoku::{Parameters, Shape, Weight, stone_key};

use crate::generate::{Generated, package::Package};

/// Enough for both colours on 20x20.
const STONE_KEYS: usize = 1024;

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

pub fn package() -> Generated {
    let purpose = "The Gomoku core's weights, keys and search constants.";
    let source = "crates/model/src/gomoku";
    let mut package = Package::new("hw/gomoku", "cm_gomoku_weights_pkg", purpose, source);
    let parameters = Parameters::default();
    let in_a_table = |name: &str| ["_line", "_pair", "reduction"].iter().any(|e| name.ends_with(e));
    for (group, values) in parameters.groups().filter(|(group, _)| !in_a_table(group.name)) {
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

    package.verbatim("\n  // A weight_t for each shape_t.\n");
    let weight = |code: usize| {
        let Weight { value, attack, defence, .. } = Weight::of(Shape(code as u16), &parameters);
        let bits = u32::from(value as u8) << 10 | u32::from(attack) << 5 | u32::from(defence);
        format!("18'h{bits:05x}")
    };
    let weights: Vec<String> = (0..Shape::CODES).map(weight).collect();
    array(&mut package, "logic [17:0]", "Weights", &weights, 8);

    package.verbatim("\n  // By {the cell's number, White}.\n");
    let key = |stone: usize| format!("32'h{:08x}", stone_key(stone / 2, stone % 2));
    let keys: Vec<String> = (0..STONE_KEYS).map(key).collect();
    array(&mut package, "logic [31:0]", "StoneKeys", &keys, 8);
    package.finish()
}
