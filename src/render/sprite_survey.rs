//! What must be known of every sprite before any is drawn. Skimming a file is much quicker than decoding it.

use super::sprite_heading::TILE_PIXELS;
use super::sprite_png::split_sheet_line;
use crate::support::Folder;

#[derive(Debug, Default, PartialEq, Eq)]
pub struct Survey {
    /// The PNGs that it cuts up.
    pub sheets: Vec<String>,
    /// The sprites that it is `like`.
    pub likes: Vec<String>,
    /// The most pixels to a tile that any of its headings gives.
    pub finest_size: Option<u8>,
}

impl Survey {
    pub fn of(text: &str) -> Self {
        let mut survey = Self::default();
        for line in text.lines().map(str::trim) {
            if let Some(heading) = line.strip_prefix('[') {
                let size = heading.split_whitespace().next().and_then(|size| size.parse().ok());
                survey.finest_size = survey.finest_size.max(size.filter(|size| TILE_PIXELS.contains(size)));
            }
            survey.sheets.extend(name_after("sheet", line));
            survey.likes.extend(name_after("like", line));
        }
        survey
    }
}

fn name_after(word: &str, line: &str) -> Option<String> {
    let rest = line.strip_prefix(word)?.strip_prefix(char::is_whitespace)?;
    Some(Folder::stem(split_sheet_line(rest.trim()).0))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn it_finds_what_a_sprite_names_and_its_finest_size() {
        let survey = Survey::of("like Walker\n  sheet\tBats.png\nlikes\n[16 idle]\n[8 idle]\n[99 idle]\n[text idle]\n");
        assert_eq!(survey, Survey { sheets: vec!["bats".into()], likes: vec!["walker".into()], finest_size: Some(16) });
    }
}
