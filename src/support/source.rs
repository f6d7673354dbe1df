//! A text file as it was read, so that messages can point into it.

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;
use std::sync::Arc;

use toml::de::DeTable;

use super::{Fields, FileError, Problem, SizeLimit, printable, syntax};

/// The largest level, pack or config file, in bytes.
pub const LARGEST_FILE: u64 = 8 << 20;

/// A file's text, without its BOM and with every line ending in `\n`. Cheap to clone.
#[derive(Clone, Debug, PartialEq)]
pub struct Source {
    name: Arc<str>,
    text: Arc<str>,
}

impl Source {
    /// `name` is what messages call the file.
    pub fn new(name: &str, text: &str) -> Self {
        let text = text.trim_start_matches('\u{feff}').replace("\r\n", "\n").replace('\r', "\n");
        Self { name: printable(name).into(), text: text.into() }
    }

    pub fn read(path: &Path) -> Result<Self, FileError> {
        Self::read_up_to(path, LARGEST_FILE)
    }

    pub fn read_up_to(path: &Path, limit: u64) -> Result<Self, FileError> {
        Self::from_bytes(path, read_bytes(path, limit))
    }

    /// The text that was read from `path`, or the reason that there is none.
    pub fn from_bytes(path: &Path, bytes: io::Result<Vec<u8>>) -> Result<Self, FileError> {
        let text = bytes.and_then(utf8).map_err(|error| FileError::unreadable(path, &error))?;
        Ok(Self::new(&path.to_string_lossy(), &text))
    }

    pub fn name(&self) -> &str {
        &self.name
    }

    /// The same text, called by its file's name alone. A path would tell others of its owner's folders.
    pub fn without_folder(&self) -> Self {
        let name = Path::new(self.name()).file_name().unwrap_or_default().to_string_lossy();
        Self { name: name.into(), text: self.text.clone() }
    }

    pub fn text(&self) -> &str {
        &self.text
    }

    /// The line and column of a byte offset, both counted from 1.
    pub fn position(&self, offset: usize) -> (usize, usize) {
        let before = &self.text[..self.text.floor_char_boundary(offset)];
        let line = before.rsplit('\n').next().unwrap_or_default();
        (before.matches('\n').count() + 1, line.chars().count() + 1)
    }

    pub fn error(&self, problem: Problem) -> FileError {
        FileError { source: self.clone(), problems: vec![problem] }
    }

    /// Parses the text as TOML and hands its top table to `read`.
    pub fn parse<T>(&self, read: impl FnOnce(Fields) -> Result<T, Problem>) -> Result<T, FileError> {
        self.parse_up_to(SizeLimit::default(), read)
    }

    pub fn parse_up_to<T>(
        &self,
        most: SizeLimit,
        read: impl FnOnce(Fields) -> Result<T, Problem>,
    ) -> Result<T, FileError> {
        read(self.document_up_to(most)?.fields()).map_err(|problem| self.error(problem))
    }

    /// Parses the text as TOML, for a reader that needs the tables of several files at once.
    pub fn document(&self) -> Result<Document<'_>, FileError> {
        self.document_up_to(SizeLimit::default())
    }

    fn document_up_to(&self, most: SizeLimit) -> Result<Document<'_>, FileError> {
        syntax::weigh(&self.text, most).map_err(|problem| self.error(problem.coded("too-large")))?;
        let table = DeTable::parse(&self.text)
            .map_err(|error| self.error(syntax::explain(&self.text, &error).coded("syntax")))?;
        Ok(Document(table.into_inner()))
    }
}

/// A [`Source`] that has been parsed.
pub struct Document<'a>(DeTable<'a>);

impl Document<'_> {
    /// Its top table.
    pub fn fields(&self) -> Fields<'_> {
        Fields::new(&self.0, None)
    }
}

/// A UTF-8 file's text exactly as it is, if it has at most `limit` bytes.
pub fn read_text(path: &Path, limit: u64) -> io::Result<String> {
    utf8(read_bytes(path, limit)?)
}

pub(super) fn read_bytes(path: &Path, limit: u64) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    File::open(path)?.take(limit + 1).read_to_end(&mut bytes)?;
    ensure_size(bytes.len() as u64, limit).map(|()| bytes)
}

pub(super) fn ensure_size(bytes: u64, limit: u64) -> io::Result<()> {
    let shown = if limit >= 1 << 20 { format!("{} MiB", limit >> 20) } else { format!("{} KiB", limit >> 10) };
    if bytes > limit {
        return Err(io::Error::other(format!("it is larger than the limit of {shown}")));
    }
    Ok(())
}

fn utf8(bytes: Vec<u8>) -> io::Result<String> {
    String::from_utf8(bytes).map_err(|error| io::Error::other(format!("it must be saved as UTF-8 ({error})")))
}
