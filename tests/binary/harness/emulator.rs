//! Alacritty's terminal without its window, made to answer as other terminals do.

use std::sync::mpsc;

use alacritty_terminal::event::{Event, EventListener};
use alacritty_terminal::grid::Dimensions;
use alacritty_terminal::index::{Column, Line};
use alacritty_terminal::term::cell::{Cell, Flags};
use alacritty_terminal::term::test::TermSize;
use alacritty_terminal::term::{Config, Term, TermMode};
use alacritty_terminal::vte::ansi::Processor;

use super::images::Model;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    /// Reports key releases and has truecolor.
    Kitty,
    /// The same, and it says that it is kitty, and shows images.
    KittyWithImages,
    /// Reports no releases and has 256 colours.
    Xterm,
    /// Answers no question at all.
    Silent,
}

impl Kind {
    pub fn term(self) -> &'static str {
        match self {
            Self::Kitty | Self::KittyWithImages => "xterm-kitty",
            Self::Xterm | Self::Silent => "xterm-256color",
        }
    }

    pub fn has_releases(self) -> bool {
        matches!(self, Self::Kitty | Self::KittyWithImages)
    }
}

struct Answers(mpsc::Sender<Event>);

impl EventListener for Answers {
    fn send_event(&self, event: Event) {
        self.0.send(event).ok();
    }
}

pub struct Emulator {
    pub kind: Kind,
    term: Term<Answers>,
    parser: Processor,
    answers: mpsc::Receiver<Event>,
    frames: usize,
    reply: Option<(&'static [u8], &'static str)>,
    pub images: Model,
    /// Everything that the program has written.
    pub received: Vec<u8>,
}

impl Emulator {
    pub fn new(kind: Kind, (columns, rows): (u16, u16)) -> Self {
        let config = Config { kitty_keyboard: kind.has_releases(), scrolling_history: 0, ..Config::default() };
        let (sender, answers) = mpsc::channel();
        let size = TermSize::new(columns.into(), rows.into());
        Self {
            kind,
            term: Term::new(config, &size, Answers(sender)),
            parser: Processor::new(),
            answers,
            frames: 0,
            reply: None,
            images: Model::new((8, 16)),
            received: Vec::new(),
        }
    }

    /// Takes the program's output and returns the terminal's answers to it.
    pub fn feed(&mut self, bytes: &[u8]) -> String {
        const FRAME_END: &[u8] = b"\x1b[?2026l";
        let unread = self.received.len().saturating_sub(FRAME_END.len() - 1);
        self.received.extend(bytes);
        self.frames += self.received[unread..].windows(FRAME_END.len()).filter(|&it| it == FRAME_END).count();
        self.parser.advance(&mut self.term, bytes);
        let answers = Vec::from_iter(self.answers.try_iter().filter_map(|event| self.answer(event)));
        let cued = self.reply.take_if(|(cue, _)| bytes.windows(cue.len()).any(|it| it == *cue));
        let of_images = (self.kind == Kind::KittyWithImages).then(|| self.images.feed(bytes));
        cued.map(|(_, reply)| reply.into()).into_iter().chain(of_images).chain(answers).collect()
    }

    fn answer(&self, event: Event) -> Option<String> {
        match event {
            Event::PtyWrite(answer) if self.kind != Kind::Silent => Some(answer),
            _ => None,
        }
    }

    /// Sends `reply`, ahead of any answers, when the program next writes `cue`.
    pub fn reply_once(&mut self, cue: &'static [u8], reply: &'static str) {
        self.reply = Some((cue, reply));
    }

    pub fn resize(&mut self, (columns, rows): (u16, u16)) {
        self.term.resize(TermSize::new(columns.into(), rows.into()));
    }

    pub fn size(&self) -> (u16, u16) {
        (self.term.columns() as u16, self.term.screen_lines() as u16)
    }

    /// How many whole frames the game has sent.
    pub fn frames(&self) -> usize {
        self.frames
    }

    pub fn mode(&self) -> TermMode {
        *self.term.mode()
    }

    /// Whether every mode is as a shell expects it.
    pub fn is_restored(&self) -> bool {
        let has_own_colors = (0..256).all(|entry| self.term.colors()[entry].is_none());
        has_own_colors && self.mode() == TermMode::default() && self.term.grid().cursor.template == Cell::default()
    }

    pub fn cell(&self, column: u16, row: u16) -> &Cell {
        &self.term.grid()[Line(row.into())][Column(column.into())]
    }

    /// The screen's characters, a line for each row, without the spaces that end a row.
    pub fn text(&self) -> String {
        let row_text = |row| {
            let cells = (0..self.term.columns() as u16).map(|column| self.cell(column, row));
            let shown = cells.filter(|cell| !cell.flags.contains(Flags::WIDE_CHAR_SPACER));
            shown.map(|cell| cell.c).collect::<String>().trim_end().to_owned() + "\n"
        };
        (0..self.term.screen_lines() as u16).map(row_text).collect()
    }
}
