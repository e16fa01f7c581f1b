//! What a stone on an empty cell would make: in one direction, and in all four together.

use cellmate_link::{codes, gomoku::Rule};

codes! {
    /// What a stone would make along one line. Gaps are allowed: a three is any three stones in
    /// five cells that can still be filled.
    Pattern {
        Nothing = 0,
        ClosedTwo = 1,
        /// The stones lie inside six cells whose ends are empty.
        OpenTwo = 2,
        /// Open in more than one way.
        WideTwo = 3,
        ClosedThree = 4,
        OpenThree = 5,
        WideThree = 6,
        Four = 7,
        /// A four at the end of an open three: the other side's stone here may stop that three.
        EndFour = 8,
        OpenFour = 9,
        Five = 10,
    }
}

codes! {
    /// What is counted of each side's empty cells. The number is a bit of [`Shape::threats`].
    Threat {
        /// Makes a four or better.
        Four = 0,
        /// Makes a four, and an open two or better in another direction.
        Promising = 1,
        /// Makes an open three or better in each of two directions.
        Fork = 2,
        /// Makes an open four or better: the side has an open three.
        Open = 3,
        Five = 4,
        /// The other side must play one of these cells, or a four, against an open three.
        Stop = 5,
    }
}

/// A bit of every cell's [`Pattern`] along a line, lowest bit first.
pub type Planes = [u32; 4];

/// Classifies a whole line at once. Bit `i` of each argument is the line's cell `i`.
#[inline(always)]
pub fn classify(own: u32, empty: u32, rule: Rule) -> Planes {
    // Bit i of a window is the five cells from i on.
    let all = |cells: u32| cells & cells >> 1 & cells >> 2 & cells >> 3 & cells >> 4;
    let overline = if rule == Rule::Standard { own << 1 | own >> 5 } else { 0 };
    let free = all(own | empty) & !overline;

    let add = |a: u32, b: u32, c: u32| (a ^ b ^ c, a & b | c & (a ^ b));
    let (partial, first_carry) = add(own, own >> 1, own >> 2);
    let (odd, second_carry) = add(partial, own >> 3, own >> 4);
    let (two, four) = (first_carry ^ second_carry, first_carry & second_carry);
    let ones = free & odd & !two & !four;
    let twos = free & !odd & two;
    let threes = free & odd & two;
    let fours = free & four;

    let inside = |windows: u32| windows | windows << 1 | windows << 2 | windows << 3 | windows << 4;
    // Two neighbouring windows with empty outer ends: the four cells between are open.
    let open = |windows: u32| {
        let sixes = windows & windows >> 1 & empty;
        let [a, b, c, d] = [sixes << 1, sixes << 2, sixes << 3, sixes << 4];
        (a | b | c | d, (a | b) & (c | d) | a & b | c & d)
    };
    let (open_two, wide_two) = open(ones);
    let (open_three, wide_three) = open(twos);
    let end_four = threes & empty >> 5 | (threes & empty << 1) << 4;

    // The cells with each pattern or a better one, from which the number's bits follow.
    let five = inside(fours);
    let open_four = five | open(threes).0;
    let end_four = open_four | end_four;
    let four = end_four | inside(threes);
    let wide_three = four | wide_three;
    let open_three = wide_three | open_three;
    let three = open_three | inside(twos);
    let wide_two = three | wide_two;
    let open_two = wide_two | open_two;
    let two = open_two | inside(ones);
    let twos = open_two ^ three ^ wide_three ^ end_four ^ five;
    let odd = twos ^ two ^ wide_two ^ open_three ^ four ^ open_four;
    [odd & empty, twos & empty, (three ^ end_four) & empty, end_four & empty]
}

/// A cell's three best patterns. The second and third count as a `Four` at most.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Shape(pub u16);

impl Shape {
    /// The number of codes: the best pattern in bits 6-9, then the others in three bits each.
    pub const CODES: usize = 1 << 10;

    /// The shape of four patterns, a nibble each.
    pub fn of(nibbles: u16) -> Self {
        let [a, b, c, d] = [0, 4, 8, 12].map(|shift| nibbles >> shift & 15);
        let (high, low) = ([a.max(b), c.max(d)], [a.min(b), c.min(d)]);
        let middle = [high[0].min(high[1]), low[0].max(low[1])];
        let four = Pattern::Four as u16;
        let second = middle[0].max(middle[1]).min(four);
        let third = middle[0].min(middle[1]).min(four);
        Self(high[0].max(high[1]) << 6 | second << 3 | third)
    }

    /// The patterns' numbers, best first.
    pub fn patterns(self) -> [u8; 3] {
        [(self.0 >> 6) as u8, self.0 as u8 >> 3 & 7, self.0 as u8 & 7]
    }

    /// A bit for each [`Threat`].
    pub fn threats(self) -> u8 {
        let [best, second, _] = self.patterns();
        let four = best >= Pattern::Four as u8;
        let bit = |threat: Threat, holds: bool| u8::from(holds) << threat as u8;
        bit(Threat::Four, four)
            | bit(Threat::Promising, four && second >= Pattern::OpenTwo as u8)
            | bit(Threat::Fork, second >= Pattern::OpenThree as u8)
            | bit(Threat::Open, best >= Pattern::OpenFour as u8)
            | bit(Threat::Five, best >= Pattern::Five as u8)
            | bit(Threat::Stop, best >= Pattern::EndFour as u8)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn pattern(own: u32, empty: u32, at: u32, rule: Rule) -> u8 {
        let planes = classify(own, empty, rule);
        (0..4).map(|bit| (planes[bit] >> at & 1) as u8 * (1 << bit)).sum()
    }

    /// The empty cells that make five, by counting stones.
    fn fives(own: u32, empty: u32, rule: Rule) -> u32 {
        let wins = |&at: &u32| {
            let run = (own >> at >> 1).trailing_ones() + (own << (31 - at) << 1).leading_ones();
            empty >> at & 1 != 0 && (run == 4 || run > 4 && rule == Rule::Freestyle)
        };
        (0..11).filter(wins).map(|at| 1 << at).sum()
    }

    /// The search takes some patterns for proof of a win, so each must keep its promise.
    #[test]
    fn every_line_of_eleven_cells_keeps_its_patterns_promises() {
        for (&rule, code) in
            Rule::ALL.iter().flat_map(|rule| (0..3u32.pow(11)).map(move |c| (rule, c)))
        {
            let cells =
                |kind| (0..11).filter(|&i| code / 3u32.pow(i) % 3 == kind).map(|i| 1 << i).sum();
            let (own, empty): (u32, u32) = (cells(0), cells(1));
            let before = fives(own, empty, rule);
            let found = pattern(own, empty, 5, rule);
            assert_eq!(found == Pattern::Five as u8, before & 1 << 5 != 0, "{own:b} {empty:b}");
            if empty & 1 << 5 == 0 {
                assert_eq!(found, 0);
            }
            if empty & 1 << 5 == 0 || before != 0 {
                continue;
            }
            let opens = |own, empty| {
                (0..11).any(|at| pattern(own, empty, at, rule) == Pattern::OpenFour as u8)
            };
            let (played, left) = (own | 1 << 5, empty & !(1 << 5));
            let made = fives(played, left, rule).count_ones();
            assert_eq!(found >= Pattern::Four as u8, made > 0, "{own:b} {empty:b}");
            assert!(found != Pattern::OpenFour as u8 || made >= 2, "{own:b} {empty:b}");
            if found == Pattern::OpenThree as u8 || found == Pattern::WideThree as u8 {
                assert!(opens(played, left), "{own:b} {empty:b}");
            }
            // Every real defence against an open three is among those that the search tries.
            if opens(own, empty) && !opens(own, left) {
                assert!(found >= Pattern::EndFour as u8, "{own:b} {empty:b}");
            }
        }
    }
}
