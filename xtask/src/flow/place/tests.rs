use serde_json::{Map, json};

use super::{chip::Tile, *};

const CLOCK: u64 = 1;

#[derive(Default)]
struct Design(Map<String, Value>);

impl Design {
    fn add(&mut self, name: String, kind: &str, mode: &str, pins: &[(&str, u64)]) {
        let mut cell = json!({"type": kind, "parameters": {"MODE": mode}, "attributes": {}});
        for &(port, net) in pins {
            let output = ["F", "Q", "FCO", "DOA0"].contains(&port);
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
        let mut module = json!({"cells": self.0, "netnames": {"clock": {"bits": [CLOCK]}}});
        run(&mut module, &[("clock".into(), 40.0)].into(), 1, |_, _| {})?;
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
    // Scattered at random, they would be 70 tiles apart.
    let length: usize = sites.windows(2).map(|pair| distance(pair[0].0, pair[1].0)).sum();
    assert!(length < 300 * 6, "{length}");
    assert!(distance(site("ram".into()).0, sites[149].0) < 15);
}

#[test]
fn a_design_that_cannot_be_placed_is_refused() {
    let mut crowded = Design::ring(1);
    (0..209).for_each(|ram| crowded.add(format!("ram{ram}"), "DP16KD", "", &[]));
    let mut looped = Design::ring(1);
    looped.add("loop".into(), "TRELLIS_COMB", "", &[("A", 50), ("F", 50)]);
    let mut wide = Design::ring(1);
    wide.add("mux".into(), "TRELLIS_COMB", "", &[("OFX", 50)]);
    for (design, cause) in [(crowded, "than the chip"), (looped, "loop"), (wide, "joined")] {
        let error = design.place().err().unwrap().to_string();
        assert!(error.contains(cause), "{error}");
    }
}
