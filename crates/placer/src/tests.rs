//! Places made-up designs on a made-up chip.

use anyhow::Result;
use serde_json::{Map, Value, json};

use super::{
    chip::{Chip, Tile},
    database, stages,
};

const CLOCK: u64 = 1;

/// Sixty tiles by forty, with a row of twelve multipliers and two rows of twelve RAMs.
fn chip() -> Chip {
    let mut grid = Map::new();
    for (x, y) in (0..60).flat_map(|x| (0..40).map(move |y| (x, y))) {
        let block = [(10, "MULT18_0"), (20, "EBR0"), (30, "EBR0")].into_iter().find(|b| b.0 == y);
        let sites = block.iter().filter(|_| x % 5 == 2);
        let sites = Vec::from_iter(sites.map(|b| json!({"name": b.1, "pos_col": x.to_string()})));
        let is_logic = block.is_none() && (2..58).contains(&x) && (2..38).contains(&y);
        let kind = if is_logic { "PLC2" } else { "CIB" };
        grid.insert(format!("R{y}C{x}:{kind}"), json!({"type": kind, "sites": sites}));
    }
    database::parse(Value::from(grid).to_string().as_bytes()).unwrap()
}

#[derive(Default)]
struct Design(Map<String, Value>);

impl Design {
    fn add(&mut self, name: String, kind: &str, mode: &str, pins: &[(&str, u64)]) {
        let mut cell = json!({"type": kind, "parameters": {"MODE": mode}, "attributes": {}});
        for &(port, net) in pins {
            let output =
                ["F", "Q", "FCO", "DOA0", "OFX", "P0"].contains(&port) || port.starts_with("WDO");
            cell["port_directions"][port] = if output { "output" } else { "input" }.into();
            cell["connections"][port] = json!([net]);
        }
        self.0.insert(name, cell);
    }

    /// A ring of stages, each a LUT with its flip-flop; they have three enables and two resets.
    fn ring(stages: u64) -> Self {
        let mut design = Self::default();
        for stage in 0..stages {
            let [from, data, to] = [100 + stage, 1000 + stage, 100 + (stage + 1) % stages];
            design.add(format!("lut{stage}"), "TRELLIS_COMB", "", &[("A", from), ("F", data)]);
            let pins = [
                ("DI", data),
                ("Q", to),
                ("CLK", CLOCK),
                ("CE", 2 + stage % 3),
                ("LSR", 5 + stage % 2),
            ];
            design.add(format!("ff{stage}"), "TRELLIS_FF", "", &pins);
        }
        design
    }

    fn place(self) -> Result<impl Fn(String) -> (Tile, usize)> {
        let mut module = json!({"cells": self.0});
        stages::run(&mut module, &chip(), &[(CLOCK, 40.0)].into(), 1, |_, _| {})?;
        Ok(move |name: String| {
            let site = module["cells"][name]["attributes"]["BEL"].as_str().unwrap();
            let slice = site.split_once("SLICE").map_or(0, |(_, rest)| rest.as_bytes()[0] - b'A');
            (
                Tile::of_site(site).unwrap(),
                usize::from(2 * slice) + usize::from(site.ends_with('1')),
            )
        })
    }
}

#[test]
fn a_placement_is_legal_and_keeps_neighbours_near() {
    let mut design = Design::ring(300);
    for link in 0..20 {
        let carries = [("A", 100 + link), ("FCO", 2001 + link), ("FCI", 2000 + link)];
        design.add(
            format!("carry{link}"),
            "TRELLIS_COMB",
            "CCU2",
            &carries[..2 + usize::from(link > 0)],
        );
    }
    design.add("ram".into(), "DP16KD", "", &[("ADA0", 250), ("CLKA", CLOCK)]);
    let site = design.place().unwrap();

    let distance = |a: Tile, b: Tile| usize::from(a.x.abs_diff(b.x) + a.y.abs_diff(b.y));
    let sites = Vec::from_iter((0..300).map(|stage| site(format!("ff{stage}"))));
    for (stage, &(tile, lane)) in sites.iter().enumerate() {
        assert_eq!(site(format!("lut{stage}")), (tile, lane));
        for (other, &(_, other_lane)) in
            sites[..stage].iter().enumerate().filter(|(_, at)| at.0 == tile)
        {
            assert!(
                lane != other_lane && stage % 2 == other % 2,
                "{stage} and {other} share a tile"
            );
            assert!(
                lane / 2 != other_lane / 2 || stage % 3 == other % 3,
                "{stage} and {other} share a slice"
            );
        }
    }
    let (first, _) = site("carry0".into());
    for link in 0..20 {
        assert_eq!(
            site(format!("carry{link}")),
            (Tile { x: first.x + link as u8 / 8, ..first }, link % 8)
        );
    }
    // Scattered at random, they would be 30 tiles apart.
    let length: usize = sites.windows(2).map(|pair| distance(pair[0].0, pair[1].0)).sum();
    assert!(length < 300 * 6, "{length}");
    assert!(distance(site("ram".into()).0, sites[149].0) < 15);
}

#[test]
fn a_wide_lut_keeps_its_order_and_its_select_inputs() {
    let mut design = Design::ring(20);
    for wide in 0..20 {
        let (input, net) = (100 + wide, 3000 + 10 * wide);
        let lanes: [&[(&str, u64)]; 4] = [
            &[("M", input), ("F1", net), ("OFX", net + 1)],
            &[("M", input), ("F", net), ("FXB", net + 1), ("FXA", net + 3), ("OFX", net + 4)],
            &[("M", input), ("F1", net + 2), ("OFX", net + 3)],
            &[("A", input), ("F", net + 2)],
        ];
        for (lane, pins) in lanes.into_iter().enumerate() {
            design.add(format!("wide{wide}.{lane}"), "TRELLIS_COMB", "", pins);
            let pins = [("M", net + 4), ("CLK", CLOCK)];
            design.add(format!("taker{wide}.{lane}"), "TRELLIS_FF", "", &pins);
        }
    }
    let site = design.place().unwrap();

    let takers = Vec::from_iter((0..80).map(|n| site(format!("taker{}.{}", n / 4, n % 4))));
    for wide in 0..20 {
        let (tile, first) = site(format!("wide{wide}.0"));
        assert_eq!(first % 4, 0);
        for lane in 0..4 {
            assert_eq!(site(format!("wide{wide}.{lane}")), (tile, first + lane));
            assert!(lane == 3 || !takers.contains(&(tile, first + lane)), "two cells share an M");
        }
    }
}

#[test]
fn a_ram_of_luts_shares_no_tile_with_flip_flops_on_the_other_edge() {
    let mut design = Design::default();
    design.add(
        "port".into(),
        "TRELLIS_RAMW",
        "",
        &[("WDO0", 10), ("WDO1", 11), ("WDO2", 12), ("WDO3", 13)],
    );
    for bit in 0..4 {
        design.add(
            format!("bit{bit}"),
            "TRELLIS_COMB",
            "DPRAM",
            &[("WD", 10 + bit), ("F", 20 + bit)],
        );
        design.add(format!("block{}", bit / 2), "TRELLIS_COMB", "RAMW_BLOCK", &[]);
        design.add(format!("taker{bit}"), "TRELLIS_FF", "", &[("M", 20 + bit), ("CLK", CLOCK)]);
        design.0[&format!("taker{bit}")]["parameters"]["CLKMUX"] = "INV".into();
    }
    let site = design.place().unwrap();
    assert!((0..4).all(|bit| site(format!("taker{bit}")).0 != site("port".into()).0));
}

#[test]
fn a_loop_through_a_registered_multiplier_is_no_fault() {
    let mut design = Design::ring(1);
    design.add("product".into(), "MULT18X18D", "", &[("A0", 50), ("P0", 50), ("CLK0", CLOCK)]);
    design.0["product"]["parameters"]["REG_OUTPUT_CLK"] = "CLK0".into();
    assert_eq!(design.place().unwrap()("product".into()).0.y, 10);
}

#[test]
fn a_design_with_no_logic_is_placed() {
    assert!(Design::default().place().is_ok());
}

#[test]
fn a_design_that_cannot_be_placed_is_refused() {
    let with = |kind, pins: &[(&str, u64)]| {
        let mut design = Design::ring(1);
        design.add("odd".into(), kind, "", pins);
        design
    };
    let mut crowded = Design::ring(1);
    (0..25).for_each(|ram| crowded.add(format!("ram{ram}"), "DP16KD", "", &[]));
    let mut pinned = with("TRELLIS_FF", &[]);
    pinned.0["odd"]["attributes"]["BEL"] = "X5/Y5/SLICEA.FF0".into();
    for (design, cause) in [
        (crowded, "25 block RAMs, and the chip 24"),
        (pinned, "odd already has a site"),
        (with("TRELLIS_COMB", &[("A", 50), ("F", 50)]), "loop leads to odd"),
        (with("TRELLIS_COMB", &[("OFX", 50)]), "odd is joined"),
        (with("ALU54B", &[]), "odd is an ALU54B"),
    ] {
        let error = design.place().err().unwrap().to_string();
        assert!(error.contains(cause), "{error}");
    }
}

#[test]
fn a_file_that_nextpnr_has_not_packed_is_refused() {
    for file in [json!([]), json!({"modules": {"top": {"cells": {}}}})] {
        let error = crate::Design::of(file, "").err().unwrap().to_string();
        assert!(error.contains("has not packed it"), "{error}");
    }
}
