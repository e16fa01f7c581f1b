//! The commands that Yixin-Board adds to the protocol.
//!
//! It takes a line for a move unless it knows the first word, so many of them get no answer.

use super::{Answer, Brain, numbers};

/// Commands that we lack, and that are followed by lines up to `DONE`.
const LISTS: [&str; 12] = [
    "YXBLOCK",
    "YXBLOCKUNDO",
    "YXBLOCKPATH",
    "YXBLOCKPATHUNDO",
    "YXQUERYDATABASEONE",
    "YXSETBESTMOVEDATABASE",
    "YXCLEARBESTMOVEDATABASE",
    "YXEDITLABELDATABASE",
    "YXEDITTVDDATABASE",
    "YXDELETEDATABASEONE",
    "YXDELETEDATABASEALL",
    "YXSOOSORVSTEP",
];

impl Brain<'_> {
    /// `name` is in capitals. `None` if the input ends inside the command.
    pub(super) fn yixin(&mut self, name: &str, rest: &str) -> Option<Answer> {
        let silence = String::new();
        Some(match name {
            "YXBOARD" => self.read_board()?.map(|position| {
                self.position = Some(position);
                silence
            }),
            // The search that it was meant for has seen it already.
            "YXSTOP" => Ok(silence),
            "YXBLOCKRESET" | "YXBLOCKPATHRESET" => Ok(silence),
            "YXHASHCLEAR" => {
                self.driver.iter_mut().for_each(|driver| driver.new_game());
                Ok(silence)
            }
            "YXSHOWINFO" => {
                self.settings.detail = true;
                Ok("MESSAGE INFO MAX_THREAD_NUM 1".into())
            }
            // Only Renju forbids any cell.
            "YXSHOWFORBID" => Ok("FORBID .".into()),
            "YXNBEST" => self.several_best(rest),
            "YXSWAP2STEP1" => self.offer_opening().map(|stones| {
                let lines = (1..).zip(stones).map(|(number, cell)| {
                    format!("MESSAGE SWAP2 MOVE{number} {} {}", cell.column(), cell.row())
                });
                Vec::from_iter(lines).join("\n")
            }),
            "YXSWAP2STEP2" => self.choose_colour("SWAP1"),
            "YXSWAP2STEP3" => self.choose_colour("SWAP2"),
            // It asks this after every move, and there is no database.
            "YXQUERYDATABASEALL" => self.read_list(|_| Ok(()))?.map(|()| silence),
            _ => {
                let is_list = LISTS.contains(&name.trim_end_matches(['2', '3', '4', '5', '6']));
                let skipped = if is_list { self.read_list(|_| Ok(()))? } else { Ok(()) };
                skipped.map(|()| super::unknown(name))
            }
        })
    }

    fn several_best(&mut self, count: &str) -> Answer {
        let ([count], position) = (numbers(count, "a number of moves")?, self.position()?);
        if count > 1 {
            self.output.say(&format!("MESSAGE the core finds one best move, not {count}"));
        }
        self.think(position)
    }

    /// The move of an engine that stays White is asked for afterwards.
    fn choose_colour(&mut self, step: &str) -> Answer {
        let stays = self.move_as_white(&self.position()?)?.is_some();
        Ok(format!("MESSAGE SWAP2 {step} {}", if stays { "NO" } else { "YES" }))
    }
}
