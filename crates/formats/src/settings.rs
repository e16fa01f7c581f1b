//! The text of a settings file.

use std::io::Read;

use crate::{Problem, text::Lines};

impl<R: Read> Lines<R> {
    /// The whole of a settings file, which is ASCII but for its comments after `#`. A pasted no-break
    /// space or curly quote looks right, so it is named by its number.
    pub fn read_settings(self) -> Result<String, Problem> {
        let file = self.name().into();
        let (text, _encoding_of_comments) = self.read_all()?;
        for (number, line) in (1..).zip(text.lines()) {
            if let Some(odd) = line.chars().take_while(|&c| c != '#').find(|c| !c.is_ascii()) {
                let cause =
                    format!("the character U+{:04X} may stand only in a comment", odd as u32);
                return Err(Problem { file, line: Some(number), game: None, cause });
            }
        }
        Ok(text)
    }
}
