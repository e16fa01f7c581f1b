//! The pieces' outlines, as distances in a square of side 100 whose y runs downwards.

use shakmaty::Role;

type Point = (f32, f32);

fn disc((x, y): Point, centre: Point, radius: f32) -> f32 {
    (x - centre.0).hypot(y - centre.1) - radius
}

fn polygon((x, y): Point, corners: &[(u8, u8)]) -> f32 {
    let corner = |index: usize| {
        let (x, y) = corners[index % corners.len()];
        (f32::from(x), f32::from(y))
    };
    let (mut nearest, mut inside) = (f32::MAX, false);
    for (a, b) in (0..corners.len()).map(|index| (corner(index), corner(index + 1))) {
        let (dx, dy) = (b.0 - a.0, b.1 - a.1);
        let along = (((x - a.0) * dx + (y - a.1) * dy) / (dx * dx + dy * dy)).clamp(0.0, 1.0);
        nearest = nearest.min(disc((x, y), (a.0 + along * dx, a.1 + along * dy), 0.0));
        inside ^= (a.1 > y) != (b.1 > y) && x < a.0 + (y - a.1) * dx / dy;
    }
    if inside { -nearest } else { nearest }
}

/// How far a point lies outside a piece; inside, it is negative.
pub fn distance(role: Role, point: Point) -> f32 {
    // Most shapes are drawn as their right half.
    let half = (50.0 + (point.0 - 50.0).abs(), point.1);
    let base = polygon(half, &[(30, 75), (69, 75), (73, 84), (30, 84)]);
    let body = match role {
        Role::Pawn => disc(half, (50.0, 37.0), 11.0)
            .min(polygon(half, &[(40, 42), (54, 42), (64, 80), (40, 80)])),
        Role::Knight => polygon(
            point,
            &[
                (34, 80),
                (38, 64),
                (49, 48),
                (39, 52),
                (30, 57),
                (23, 48),
                (40, 26),
                (44, 16),
                (52, 24),
                (65, 34),
                (71, 54),
                (69, 80),
            ],
        ),
        Role::Bishop => {
            let mitre = disc(half, (50.0, 43.0), 13.0)
                .min(polygon(half, &[(45, 24), (50, 21), (61, 36), (45, 40)]));
            let slit = polygon(point, &[(49, 42), (61, 28), (62, 30), (50, 43)]);
            let stem = polygon(half, &[(40, 50), (55, 50), (63, 80), (40, 80)]);
            mitre.max(-slit).min(stem).min(disc(half, (50.0, 19.0), 4.0))
        }
        Role::Rook => polygon(
            half,
            &[
                (40, 22),
                (54, 22),
                (54, 30),
                (61, 30),
                (61, 22),
                (69, 22),
                (69, 37),
                (62, 43),
                (65, 80),
                (40, 80),
            ],
        ),
        Role::Queen => {
            let crown = polygon(
                half,
                &[(45, 40), (50, 18), (55, 44), (64, 22), (64, 48), (77, 30), (64, 80), (40, 80)],
            );
            let pearls = [(50.0, 18.0), (64.0, 22.0), (77.0, 30.0)].map(|at| disc(half, at, 3.5));
            pearls.into_iter().fold(crown, f32::min)
        }
        Role::King => {
            let cross =
                [(40, 10), (53, 10), (53, 17), (60, 17), (60, 23), (53, 23), (53, 40), (40, 40)];
            let body = polygon(half, &[(40, 36), (55, 33), (71, 39), (61, 62), (65, 80), (40, 80)]);
            polygon(half, &cross).min(body)
        }
    };
    body.min(base)
}
