//! What is wrong with a file, and where.

use std::path::Path;
use std::{fmt, io};

use annotate_snippets::{AnnotationKind, Level, Renderer, Snippet};

use super::{Expected, Source, printable};
use crate::sim::{Setting, Value};

/// Byte offsets into a [`Source`]'s text.
pub type Span = std::ops::Range<usize>;

/// A kebab-case name for a kind of problem. Scripts depend on these, and `docs/solver.md` lists them.
pub type ProblemCode = &'static str;

#[derive(Clone, Debug, PartialEq)]
pub struct Problem {
    pub code: ProblemCode,
    pub message: String,
    /// `None` if it concerns the file as a whole.
    pub span: Option<Span>,
    /// A warning does not stop the file from being used.
    pub is_warning: bool,
    pub wanted: Option<Box<Expected>>,
    /// The purpose and the default of the setting that it concerns.
    pub about: Option<Box<(&'static str, Value)>>,
}

impl Problem {
    pub fn at(span: Span, message: impl AsRef<str>) -> Self {
        Self { span: Some(span), ..Self::whole(message) }
    }

    pub fn whole(message: impl AsRef<str>) -> Self {
        let message = printable(message.as_ref());
        Self { code: "invalid", message, span: None, is_warning: false, wanted: None, about: None }
    }

    pub fn coded(self, code: ProblemCode) -> Self {
        Self { code, ..self }
    }

    pub fn warning(self) -> Self {
        Self { is_warning: true, ..self }
    }

    pub fn wanting(self, wanted: Expected) -> Self {
        Self { wanted: Some(wanted.into()), ..self }
    }

    pub fn about(self, setting: &Setting) -> Self {
        // Of a setting inside another, the inner is the one that was wrong.
        Self { about: self.about.or_else(|| Some((setting.summary, setting.default_value()).into())), ..self }
    }

    /// `file:line:column: cause`.
    pub fn one_line(&self, source: &Source) -> String {
        match self.span.as_ref().map(|span| source.position(span.start)) {
            Some((line, column)) => format!("{}:{line}:{column}: {}", source.name(), self.message),
            None => format!("{}: {}", source.name(), self.message),
        }
    }

    /// The cause and the place, over the line of the file with a mark under it.
    pub fn render(&self, source: &Source) -> String {
        let (level, word) = if self.is_warning { (Level::WARNING, "warning") } else { (Level::ERROR, "error") };
        let Some(span) = &self.span else { return format!("{word}: {}", self.one_line(source)) };
        let text = source.text();
        let start = text.floor_char_boundary(span.start);
        let (line_start, line_end) = (
            text[..start].rfind('\n').map_or(0, |at| at + 1),
            text[start..].find('\n').map_or(text.len(), |at| start + at),
        );
        let end = text.floor_char_boundary(span.end.clamp(start, line_end));
        // Each piece is cleaned on its own, because cleaning changes lengths in bytes.
        let [before, marked, after] = [line_start..start, start..end, end..line_end].map(|part| printable(&text[part]));
        let mark = AnnotationKind::Primary.span(before.len()..before.len() + marked.len());
        let snippet = Snippet::source(before + &marked + &after).line_start(source.position(start).0);
        let report = level.primary_title(&self.message).element(snippet.path(source.name()).annotation(mark));
        Renderer::plain().term_width(100).render(&[report])
    }
}

impl From<toml::de::Error> for Problem {
    fn from(error: toml::de::Error) -> Self {
        Self { span: error.span(), ..Self::whole(error.message()) }
    }
}

/// Why a file cannot be used. It displays as a full report, each problem headed `error:`.
#[derive(Clone, Debug, PartialEq)]
pub struct FileError {
    pub source: Source,
    /// At least one.
    pub problems: Vec<Problem>,
}

impl FileError {
    /// A problem with the file as a whole.
    pub fn whole(path: &Path, message: impl AsRef<str>) -> Self {
        Source::new(&path.to_string_lossy(), "").error(Problem::whole(message))
    }

    pub fn unreadable(path: &Path, error: &io::Error) -> Self {
        Self::whole(path, format!("cannot be read: {error}")).coded("unreadable")
    }

    /// Makes every problem a warning.
    pub fn warning(mut self) -> Self {
        self.problems.iter_mut().for_each(|problem| problem.is_warning = true);
        self
    }

    /// Gives every problem this code.
    pub fn coded(mut self, code: ProblemCode) -> Self {
        self.problems.iter_mut().for_each(|problem| problem.code = code);
        self
    }

    /// The first problem, for where there is no room for more.
    pub fn one_line(&self) -> String {
        self.problems.first().map(|problem| problem.one_line(&self.source)).unwrap_or_default()
    }
}

impl fmt::Display for FileError {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let reports: Vec<String> = self.problems.iter().map(|problem| problem.render(&self.source)).collect();
        f.write_str(&reports.join("\n"))
    }
}

impl std::error::Error for FileError {}
