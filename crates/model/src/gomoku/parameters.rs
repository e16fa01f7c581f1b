//! The weights and the search's constants. The gateware is built with those in parameters.toml.

use std::{fmt, sync::LazyLock};

const FORMAT_VERSION: i64 = 1;

/// A named list of parameters with one range.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Group {
    pub name: &'static str,
    pub purpose: &'static str,
    pub min: i16,
    pub max: i16,
    /// A change that makes a small difference to play.
    pub step: i16,
}

impl Group {
    /// Whether training finds its values.
    pub fn is_learned(&self) -> bool {
        self.purpose.starts_with("Learned:")
    }

    /// The name of one of a group's `length` values: `tempo`, or `value_line.3` for the third.
    pub fn value_name(&self, index: usize, length: usize) -> String {
        if length == 1 { self.name.to_owned() } else { format!("{}.{}", self.name, index + 1) }
    }
}

macro_rules! parameters {
    ($(#[doc = $doc:literal] $name:ident[$length:literal]: $min:literal..=$max:literal by $step:literal,)+) => {
        /// Everything that decides how the search plays.
        #[derive(Clone, Debug, PartialEq, Eq)]
        pub struct Parameters {
            $(#[doc = $doc] pub(super) $name: [i16; $length],)+
        }

        impl Parameters {
            const ZERO: Self = Self { $($name: [0; $length],)+ };
            const GROUPS: &[Group] = &[$(Group {
                name: stringify!($name),
                purpose: $doc.trim_ascii(),
                min: $min,
                max: $max,
                step: $step,
            },)+];

            pub fn groups(&self) -> impl Iterator<Item = (Group, &[i16])> {
                Self::GROUPS.iter().copied().zip([$(&self.$name[..],)+])
            }

            fn groups_mut(&mut self) -> impl Iterator<Item = (Group, &mut [i16])> {
                Self::GROUPS.iter().copied().zip([$(&mut self.$name[..],)+])
            }
        }
    };
}

parameters! {
    /// A cell's value for each of its three best patterns, from a closed two to five.
    value_line[10]: -128..=127 by 2,
    /// More value for its two best together: (1,1), (2,1), (2,2), (3,1) and so on to two fours.
    value_pair[28]: -128..=127 by 3,
    /// The priority of a cell for the mover's own patterns there.
    attack_line[10]: -31..=31 by 1,
    /// More for the mover's two best together.
    attack_pair[28]: -31..=31 by 1,
    /// The priority of a cell for the other side's patterns there.
    defence_line[10]: -31..=31 by 1,
    /// More for the other side's two best together.
    defence_pair[28]: -31..=31 by 1,
    /// Sixteenths of the mover's values that are added, and of the other side's that are taken off.
    scale[2]: 1..=63 by 1,
    /// The bonus for having the move.
    tempo[1]: -500..=500 by 10,
    /// For 1, 2, and 3 or more cells where the mover makes a four, a promising four, a fork.
    own_threats[9]: -1000..=1000 by 15,
    /// The same for the other side, and then for its cells that make an open four.
    other_threats[12]: -1000..=1000 by 15,
    /// A node this far above beta for each ply left is cut off.
    futility_margin[1]: 0..=500 by 10,
    /// A node this far below alpha for each ply left tries only fours.
    razor_margin[1]: 0..=500 by 10,
    /// The moves tried at a node: a base, and quarters of a move for each ply left.
    move_limit[2]: 1..=31 by 1,
    /// Late moves lose this many sixteenths of log2(move) * log2(plies) quarter plies.
    reduction[1]: 0..=63 by 3,
    /// The quarter plies that an answer to an open three takes.
    defence_cost[1]: 0..=4 by 1,
    /// The fours tried at a leaf, and at each later step of a run of fours.
    four_width[2]: 1..=7 by 1,
    /// The most fours in a run.
    four_depth[1]: 0..=15 by 1,
    /// What is added to the margins for futility and for razoring.
    margin_base[2]: -200..=500 by 15,
    /// The quarter plies that every move but the first loses besides.
    reduction_base[1]: 0..=15 by 1,
    /// Below this priority, such a move loses so many sixteenths of a quarter ply for each step.
    policy_reduction[2]: 0..=63 by 3,
    /// The quarter plies that a node of three plies or more loses when the table has no move for it.
    unhinted_reduction[1]: 0..=11 by 1,
    /// Learned: added to each shape's value.
    learned_value[227]: -255..=255 by 2,
    /// Learned: each shape's two features.
    shape_features[454]: -16..=15 by 1,
    /// Learned: added to each shape's priority for the mover.
    learned_attack[227]: -31..=31 by 1,
    /// Learned: added to each shape's priority for the other side.
    learned_defence[227]: -31..=31 by 1,
    /// Learned: added to `scale`.
    learned_scale[2]: -63..=63 by 1,
    /// Learned: added to `tempo`.
    learned_tempo[1]: -1000..=1000 by 10,
    /// Learned: added to `own_threats`, and then to `other_threats`.
    learned_threats[21]: -1000..=1000 by 15,
    /// Learned: each neuron's six weights. 1 to 4 stand for 1, 2, 4 and 8.
    hidden_weights[72]: -4..=4 by 1,
    /// Learned: each neuron's bias.
    hidden_biases[12]: -4096..=4095 by 20,
    /// Learned: the 128ths of each neuron that are added to the evaluation.
    output_weights[12]: -255..=255 by 4,
}

/// What is wrong with a file of parameters.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum ParameterError {
    #[error("{0}")]
    Syntax(String),
    #[error("Gomoku's parameters need the line `version = {FORMAT_VERSION}`")]
    Version,
    #[error("Gomoku has no parameter `{}`", .0.escape_debug())]
    Unknown(String),
    #[error("`{}` must be a list of {length} whole numbers from {} to {}", group.name, group.min, group.max)]
    Values { group: Group, length: usize },
}

impl Default for Parameters {
    fn default() -> Self {
        static BUILT_IN: LazyLock<Parameters> = LazyLock::new(|| {
            Parameters::ZERO.with(include_str!("parameters.toml")).expect("a test reads this file")
        });
        BUILT_IN.clone()
    }
}

impl Parameters {
    /// These parameters, with those that a TOML file names replaced.
    pub fn with(mut self, text: &str) -> Result<Self, ParameterError> {
        let syntax = |error: toml::de::Error| ParameterError::Syntax(error.to_string());
        let mut table: toml::Table = text.parse().map_err(syntax)?;
        if table.remove("version") != Some(FORMAT_VERSION.into()) {
            return Err(ParameterError::Version);
        }
        for (name, list) in table {
            let number = |value: &toml::Value| i32::try_from(value.as_integer()?).ok();
            let values = list.as_array().and_then(|list| list.iter().map(number).collect());
            let values: Vec<i32> = values.unwrap_or_default();
            self.set(&name, &values)?;
        }
        Ok(self)
    }

    /// These parameters without what training has added.
    pub fn unlearned(&self) -> Self {
        let mut parameters = self.clone();
        let learned = parameters.groups_mut().filter(|(group, _)| group.is_learned());
        learned.for_each(|(_, values)| values.fill(0));
        parameters
    }

    /// Replaces one value, by its [`value_name`](Group::value_name).
    pub fn set_one(&mut self, name: &str, value: i32) -> Result<(), ParameterError> {
        let unknown = || ParameterError::Unknown(name.to_owned());
        let list = name.split('.').next();
        let (group, slots) =
            self.groups().find(|(g, _)| Some(g.name) == list).ok_or_else(unknown)?;
        let index = (0..slots.len()).find(|&index| group.value_name(index, slots.len()) == name);
        let mut values = Vec::from_iter(slots.iter().map(|&slot| i32::from(slot)));
        values[index.ok_or_else(unknown)?] = value;
        self.set(group.name, &values)
    }

    /// Replaces one group's values.
    pub fn set(&mut self, name: &str, values: &[i32]) -> Result<(), ParameterError> {
        let found = self.groups_mut().find(|(group, _)| group.name == name);
        let (group, slots) = found.ok_or_else(|| ParameterError::Unknown(name.to_owned()))?;
        let range = i32::from(group.min)..=i32::from(group.max);
        if values.len() != slots.len() || !values.iter().all(|value| range.contains(value)) {
            return Err(ParameterError::Values { group, length: slots.len() });
        }
        slots.iter_mut().zip(values).for_each(|(slot, &value)| *slot = value as i16);
        Ok(())
    }
}

impl fmt::Display for Parameters {
    /// The form of parameters.toml.
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(f, "version = {FORMAT_VERSION}")?;
        self.groups().try_for_each(|(Group { name, purpose, .. }, values)| {
            writeln!(f, "\n# {purpose}\n{name} = {values:?}")
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_built_in_file_is_whole_and_in_the_written_form() {
        assert_eq!(Parameters::default().to_string(), include_str!("parameters.toml"));
    }

    #[test]
    fn a_fault_in_a_file_is_named() {
        for (text, cause) in [
            ("tempo = [1]", "version = 1"),
            ("version = 1\ntempi = [1]", "no parameter `tempi`"),
            ("version = 1\ntempo = [501]", "from -500 to 500"),
            ("version = 1\nscale = [1]", "a list of 2"),
            ("version = 1\nscale = [1, 2.5]", "whole numbers"),
            ("version = 1\nscale = [", "line 2"),
        ] {
            let error = Parameters::default().with(text).unwrap_err().to_string();
            assert!(error.contains(cause), "{error}");
        }
    }
}
