//! Finds assignments such as `{word, word.field} <= ...`. The language leaves the field's value open:
//! Verilator takes the later part and Yosys the earlier, and neither warns.

/// The first concatenation that is assigned to, and in which one part lies within another.
pub fn first_in(source: &str) -> Option<&str> {
    let mut assigned = source.match_indices('}').filter_map(|(end, _)| {
        let rest = source[end + 1..].trim_start();
        let assigns = rest.starts_with("<=") || rest.starts_with('=') && !rest.starts_with("==");
        source[..end].rsplit_once('{').map(|(_, parts)| parts).filter(|_| assigns)
    });
    assigned.find(|parts| overlaps(parts))
}

fn overlaps(parts: &str) -> bool {
    let parts = Vec::from_iter(parts.split(',').map(str::trim));
    let within = |inner: &str, outer| {
        inner.strip_prefix(outer).is_some_and(|rest: &str| rest.starts_with(['.', '[']))
    };
    parts.iter().any(|inner| parts.iter().any(|&outer| within(inner, outer)))
}

#[test]
fn only_a_part_within_another_is_found() {
    assert_eq!(first_in("if (e) {lap, lap.fresh} <= {next, 1'b0};"), Some("lap, lap.fresh"));
    assert_eq!(first_in("{q[1], q} = '0;"), Some("q[1], q"));
    assert_eq!(first_in("{lap, lap_q, a.b, a.c} <= {q, q[1]}; x = {q, q[1]} == '0;"), None);
}
