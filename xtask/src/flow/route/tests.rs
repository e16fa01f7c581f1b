use std::collections::BTreeMap;

use super::*;
use crate::flow::part::Part;

/// Counts a layout's settings and RAM contents, without what depends on the cells' sites.
fn census(layout: &str) -> BTreeMap<String, usize> {
    let mut counts = BTreeMap::new();
    for line in layout.lines() {
        let entry = match line.split(' ').collect::<Vec<_>>()[..] {
            ["enum:" | "word:", name, value] => match name.split_once('.') {
                // An input tied to a constant. A clock's or a reset's wire has one way to say 1.
                Some(("CIB", wire)) if wire.contains("CLK") || wire.contains("LSR") => {
                    "tie 1".into()
                }
                Some(("CIB", _)) => format!("tie {value}"),
                Some((site, setting)) => {
                    let kind = site.split(|c: char| c.is_ascii_digit() || c == '_').next().unwrap();
                    let is_logic = kind.starts_with("SLICE") || ["CLK", "LSR"].contains(&kind);
                    // Only the first multiplier of a pair has the second of these.
                    if is_logic || ["WID", "REG_OUTPUT_RST"].contains(&setting) {
                        continue;
                    }
                    format!("{kind} {setting} {value}")
                }
                None => line.to_owned(),
            },
            [first, ..] if u16::from_str_radix(first, 16).is_ok() => line.to_owned(),
            _ => continue,
        };
        *counts.entry(entry).or_default() += 1;
    }
    counts
}

/// With our placer nextpnr saves the design and reads it again, which must lose nothing.
#[test]
#[ignore = "needs the FPGA tools: `make test-flow`"]
fn our_placer_leaves_the_settings_that_nextpnr_alone_gives() {
    std::env::set_current_dir(crate::root()).unwrap();
    let mut target = Target::named("flow-sample").unwrap();
    for device in ["ecp5-85k", "ecp5-45k", "ecp5-um5g-25k"] {
        (_, target.part) = Part::find(device, None, None).unwrap();
        let [alone, with_ours] = [false, true].map(|own_placer| {
            target.own_placer = own_placer;
            run(&target, None, &[]).unwrap();
            census(&fs::read_to_string(target.output("layout.txt").unwrap()).unwrap())
        });
        for kind in ["tie", "EBR", "MULT", "PIO", "IOLOGIC", "CLKOS_DIV"] {
            assert!(alone.keys().any(|entry| entry.contains(kind)), "the sample has no {kind}");
        }
        for entry in alone.keys().chain(with_ours.keys()) {
            assert_eq!(with_ours.get(entry), alone.get(entry), "{device}: {entry}");
        }
    }
}
