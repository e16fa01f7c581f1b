//! Writes a suite's results as they come, as a table or as JSON.

use std::io::{self, Write};

use cellmate_formats::excerpt;

use super::verdict::{Answer, Verdict};

const JSON_VERSION: u32 = 1;

pub struct Report<W> {
    out: W,
    json: bool,
    solved: u64,
    total: u64,
}

impl<W: Write> Report<W> {
    pub fn new(out: W, json: bool) -> Self {
        Self { out, json, solved: 0, total: 0 }
    }

    pub fn is_empty(&self) -> bool {
        self.total == 0
    }

    pub fn add(&mut self, verdict: &Verdict) -> io::Result<()> {
        if self.json {
            match self.total {
                0 => writeln!(self.out, "{{\"version\":{JSON_VERSION},\"rows\":[")?,
                _ => writeln!(self.out, ",")?,
            }
            self.out.write_all(&serde_json::to_vec(verdict)?)?;
        } else {
            writeln!(self.out, "{}", table_row(self.total + 1, verdict))?;
        }
        self.total += 1;
        self.solved += u64::from(verdict.solved);
        self.out.flush()
    }

    pub fn finish(mut self) -> io::Result<()> {
        let Self { solved, total, .. } = self;
        match self.json {
            true => writeln!(self.out, "\n],\"solved\":{solved},\"total\":{total}}}"),
            false => writeln!(self.out, "solved {solved} of {total}"),
        }
    }
}

fn table_row(number: u64, verdict: &Verdict) -> String {
    let id = excerpt(verdict.id.as_deref().unwrap_or("-"));
    let Some(answer) = &verdict.answer else {
        return format!("{number:>4}  {id:<12} refused");
    };
    let Answer { chosen, depth, nodes, .. } = answer;
    let result = if verdict.solved { "solved" } else { "missed" };
    let score = match answer.mate {
        Some(moves) => format!("#{moves}"),
        None => format!("{:+.2}", f64::from(answer.centipawns.unwrap_or(0)) / 100.0),
    };
    let mate = Vec::from_iter(answer.dm.map(|moves| moves.to_string()));
    let wanted: Vec<String> = [("bm", &answer.bm), ("am", &answer.am), ("dm", &mate)]
        .iter()
        .filter(|(_, operands)| !operands.is_empty())
        .map(|(opcode, operands)| format!("{opcode} {}", operands.join(" ")))
        .collect();
    let wanted = wanted.join("; ");
    format!(
        "{number:>4}  {id:<12} {result}  {chosen:<7} {score:>6}  depth {depth:>2} {nodes:>10} nodes  {wanted}"
    )
}
