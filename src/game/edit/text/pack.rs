//! A pack.toml's text, and that text with a draft's edits in it.

use toml_edit::Value;

use super::line_ends;
use super::tables::{Changes, ListEntry, Tables};
use crate::game::edit::pack::Outline;
use crate::game::level::{Pack, PackLevel};
use crate::support::{FileError, Folder, Source};

pub struct PackText {
    /// With its BOM and line ends.
    text: String,
    source: Source,
    pack: Pack,
}

impl PackText {
    pub fn parse(name: &str, text: &str, files: &Folder) -> Result<Self, FileError> {
        let source = Source::new(name, text);
        Ok(Self { text: text.into(), pack: Pack::parse_in(&source, files)?, source })
    }

    pub fn pack(&self) -> &Pack {
        &self.pack
    }

    pub fn rewritten(&self, now: &Outline) -> String {
        let (old, new) = (&self.pack, &now.pack);
        if old == new {
            return self.text.clone();
        }
        let mut tables = Tables::parse(self.source.text());
        tables.change(changes([
            ("title", &old.title, &new.title),
            ("greeting", &old.greeting, &new.greeting),
            ("intro", &old.intro, &new.intro),
            ("ending", &old.ending, &new.ending),
        ]));
        let nothing = PackLevel::default();
        let entry = |(new, &origin): (&PackLevel, &Option<usize>)| {
            let old = origin.map_or(&nothing, |origin| &old.levels[origin]);
            let fields =
                [("file", &old.file, &new.file), ("world", &old.world, &new.world), ("story", &old.story, &new.story)];
            ListEntry { origin, changes: changes(fields) }
        };
        tables.rewrite_list("levels", "file", new.levels.iter().zip(&now.origins).map(entry).collect());
        line_ends::restored(&tables.finish(), &self.text)
    }
}

fn changes<const N: usize>(fields: [(&'static str, &String, &String); N]) -> Changes {
    let changed = fields.into_iter().filter(|(_, old, new)| old != new);
    changed.map(|(name, _, new)| (name, Some(Value::from(new.as_str())))).collect()
}
