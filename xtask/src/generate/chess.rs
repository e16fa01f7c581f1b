//! The chess core's weights.

use super::Generated;

pub fn files() -> Vec<Generated> {
    Vec::new()
}
