//! The gateware's copy of the numbers that the console shares with a host.

// Depending on the simulator's crate would need Verilator, and the gateware that is generated here.
#[path = "../../../../crates/sim/src/console/numbers.rs"]
#[allow(dead_code)]
mod numbers;

pub use numbers::PRESETS;
use numbers::{Ending, Field, MOST_MINUTES, Motive, OWN_CLOCK, Screen};

use super::{FOLDER, Generated, Package};
use crate::generate::package::named_codes;

fn snake_case(name: &str) -> String {
    let spell = |letter: char| match letter.is_uppercase() {
        true => format!("_{}", letter.to_lowercase()),
        false => letter.to_string(),
    };
    name.chars().map(spell).collect::<String>().split_off(1)
}

fn enumeration<'a>(field: Field, codes: impl Iterator<Item = (&'a str, u8)>) -> String {
    let (prefix, bits) = (field.name(), field.bits());
    let values: Vec<_> =
        codes.map(|(name, code)| format!("    {prefix}{name} = {bits}'d{code}")).collect();
    let (top, values, name) = (bits - 1, values.join(",\n"), snake_case(prefix));
    format!("  typedef enum logic [{top}:0] {{\n{values}\n  }} {name}_e;\n\n")
}

pub fn package() -> Generated {
    let purpose = "What the console shares with a host: its requests' ids, and its snapshot.";
    let source = "crates/sim/src/console/numbers.rs";
    let mut package = Package::new(FOLDER, "cm_snapshot_pkg", purpose, source);
    package.codes("Id", 8, named_codes!(Motive));
    package.verbatim(&enumeration(Field::Screen, named_codes!(Screen)));
    package.verbatim(&enumeration(Field::Ending, named_codes!(Ending)));

    package.verbatim("  typedef struct packed {\n");
    for field in Field::ALL.iter().rev() {
        let name = snake_case(field.name());
        package.verbatim(&format!("    logic [{}:0] {name};\n", field.bits() - 1));
    }
    package.verbatim("  } snapshot_t;\n\n");

    package.constant("logic [9:0]", "MostMinutes", format!("10'd{MOST_MINUTES}"));
    package.constant("logic [3:0]", "OwnClock", format!("4'd{OWN_CLOCK}"));
    let presets = || [(0, 0)].into_iter().chain(PRESETS);
    package.table("PresetMinutes", 10, presets().map(|(minutes, _)| minutes.into()));
    package.table("PresetIncrements", 10, presets().map(|(_, seconds)| seconds.into()));
    package.finish()
}
