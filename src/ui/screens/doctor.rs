//! `tilehop doctor`: what was detected about the terminal and sound, the keys as they arrive, and advice.

use std::collections::VecDeque;
use std::time::Duration;

use crossterm::event::{KeyEvent, KeyEventKind, KeyModifiers};
use ratatui::layout::Margin;
use ratatui::style::{Color, Stylize};

use crate::platform::keyboard::latin;
use crate::platform::terminal::{Application, Capabilities, CellSize, KeyReports, X11Releases};
use crate::render::{Art, Samples};
use crate::support::ColorDepth;
use crate::ui::painters;
use crate::ui::prelude::*;
use crate::ui::screens::sound_check::SoundCheck;

const KEYS_SHOWN: usize = 3;
/// The smallest window that the game is laid out for.
const COMFORTABLE: Size = Size::new(80, 24);

/// What is known about a terminal.
pub struct Diagnosis {
    pub capabilities: Capabilities,
    /// `None` when there is no terminal to ask, and only the environment was read.
    pub size: Option<Size>,
    sound: SoundCheck,
}

impl Diagnosis {
    pub fn new(capabilities: Capabilities) -> Self {
        Self { sound: SoundCheck::run(&capabilities), capabilities, size: None }
    }

    /// One finding a line.
    pub fn findings(&self) -> Vec<String> {
        let found = &self.capabilities;
        let mut terminal = if found.term.is_empty() { "TERM is not set" } else { &found.term }.to_owned();
        if let Some(Size { width, height }) = self.size {
            terminal += &format!(", {width} x {height}");
        }
        if found.remote {
            terminal += ", over SSH";
        }
        let colour = match found.color {
            ColorDepth::TrueColor => "truecolor",
            ColorDepth::Ansi256 => "256 colours",
            ColorDepth::Ansi16 => "16 colours",
            ColorDepth::None => "none",
        };
        let picture = Samples::caption(painters::automatic(found, found.color));
        let releases = match (self.size, found.key_releases) {
            (None, _) => "unknown: input or output is not a terminal",
            _ if found.x11_releases == X11Releases::InUse => "from the X server (key mode: release)",
            (_, false) if found.x11_releases == X11Releases::Untried => "not reported; tap a key to try the X server",
            (_, true) => "reported by the terminal (key mode: release)",
            (_, false) => "not reported (key mode: hold)",
        };
        let sound = &*self.sound.finding();
        [
            ("Terminal", &*terminal),
            ("Colour", colour),
            ("Picture", picture),
            ("Key releases", releases),
            ("Sound", sound),
        ]
        .map(|(name, value)| format!("{name:14}{value}"))
        .into()
    }

    /// What would improve things, one sentence or two each.
    pub fn advice(&self) -> Vec<&'static str> {
        let found = &self.capabilities;
        let no_releases = self.size.is_some() && !found.key_releases && found.x11_releases != X11Releases::Untried;
        let cramped = |size: Size| size.width < COMFORTABLE.width || size.height < COMFORTABLE.height;
        let advice = [
            (self.size.is_none(), "Run this straight in a terminal to test its keys and colours."),
            (
                no_releases && found.multiplexer,
                "tmux, screen and zellij hide key releases. Play outside them for exact control.",
            ),
            (
                no_releases,
                "For exact control use a terminal that reports key releases: kitty, foot, Alacritty, \
                 Ghostty, iTerm2, a recent Konsole, VS Code or Warp, or WezTerm with enable_kitty_keyboard. \
                 Here, shorten the key repeat delay or try --keys latch.",
            ),
            (
                found.x11_releases == X11Releases::Untried,
                "Tap any key but Q, to see whether the X server can tell when it is let go.",
            ),
            (
                !found.images.is_proven && painters::shows_pixels(found, found.color),
                "This terminal may show real pixels. If that sample is whole, try --render pixels.",
            ),
            (found.no_color, "NO_COLOR is set. Unset it, or pass --color, for pixel art."),
            (
                !found.no_color && found.color != ColorDepth::TrueColor,
                "If this terminal has more colours, set COLORTERM=truecolor or pass --color.",
            ),
            (!found.utf8, "The locale is not UTF-8. Set LANG or LC_ALL to C.UTF-8 for pixel art."),
            (self.size.is_some_and(cramped), "Make the window at least 80 x 24."),
            (found.remote, "With OpenSSH 9.5 or later, `ssh -o ObscureKeystrokeTiming=no` sends keys sooner."),
        ];
        let mut advice: Vec<_> = advice.into_iter().filter(|it| it.0).map(|it| it.1).collect();
        advice.extend(self.sound.advice());
        if advice.is_empty() {
            advice.push("Nothing to improve: this terminal has all that the game can use.");
        }
        advice
    }
}

pub struct Doctor {
    pub diagnosis: Diagnosis,
    art: Art,
    /// The newest is first.
    keys: VecDeque<String>,
    last_key: Option<Duration>,
    changed: bool,
    finished: bool,
}

impl Doctor {
    pub fn new(capabilities: Capabilities) -> Self {
        let mut diagnosis = Diagnosis::new(capabilities);
        diagnosis.sound.play_test();
        Self { diagnosis, art: Art::load(), keys: VecDeque::new(), last_key: None, changed: true, finished: false }
    }

    fn note(&mut self, key: KeyEvent, at: Duration) {
        let kind = match key.kind {
            KeyEventKind::Press => "press",
            KeyEventKind::Repeat => "repeat",
            KeyEventKind::Release => "release",
        };
        let name = match key.modifiers {
            KeyModifiers::NONE => key.code.to_string(),
            modifiers => format!("{modifiers}+{}", key.code),
        };
        let gap = self.last_key.replace(at).map(|last| format!("+{} ms", (at - last).as_millis()));
        self.keys.push_front(format!("{kind:8}{name:20}{}", gap.unwrap_or_default()));
        self.keys.truncate(KEYS_SHOWN);
    }

    /// A sweep through the colours that the terminal is thought to have.
    fn draw_colours(&self, area: Rect, buffer: &mut Buffer) {
        for (step, cell) in area.columns().enumerate() {
            let share = |of: usize| (step * of / usize::from(area.width)) as u8;
            let color = match self.diagnosis.capabilities.color {
                ColorDepth::TrueColor => Color::Rgb(255 - share(256), share(256), 160),
                ColorDepth::Ansi256 => Color::Indexed(16 + share(216)),
                ColorDepth::Ansi16 => {
                    use Color::{Blue, Cyan, Green, Magenta, Red, Yellow};
                    [Red, Yellow, Green, Cyan, Blue, Magenta][usize::from(share(6))]
                }
                ColorDepth::None => return,
            };
            buffer.set_style(cell, ratatui::style::Style::new().bg(color));
        }
    }
}

impl Application for Doctor {
    fn handle(&mut self, event: Event, at: Duration) {
        self.changed = true;
        match event {
            Event::Resize(width, height) => self.diagnosis.size = Some(Size::new(width, height)),
            Event::Key(key) => {
                self.diagnosis.capabilities.key_releases |= key.is_release();
                let ctrl_c = key.code == KeyCode::Char('c') && key.modifiers == KeyModifiers::CONTROL;
                let quits =
                    ctrl_c || key.code == KeyCode::Esc || matches!(key.code.as_char().map(latin), Some('q' | 'Q'));
                self.finished |= quits && key.is_press();
                if key.is_press() && matches!(key.code.as_char().map(latin), Some('t' | 'T')) {
                    self.diagnosis.sound.play_test();
                }
                self.note(key, at);
            }
            _ => {}
        }
    }

    fn advance(&mut self, _now: Duration) {}

    fn next_wake(&self) -> Option<Duration> {
        None
    }

    fn needs_redraw(&self) -> bool {
        self.changed
    }

    fn draw(&mut self, surface: &mut dyn Surface) {
        let buffer = surface.buffer();
        self.changed = false;
        let mut findings = vec![Line::from("Tilehop doctor").bold()];
        findings.extend(self.diagnosis.findings().into_iter().map(Line::from));
        let test = if self.diagnosis.sound.has_device() { " T plays the test sound again." } else { "" };
        let mut keys = vec![Line::from(format!("Hold a key and let go.{test} Q quits.")).bold()];
        keys.extend(self.keys.iter().map(|key| Line::from(key.as_str())));
        let advice = self.diagnosis.advice().into_iter().map(|it| Line::from(format!("- {it}")));

        let found = &self.diagnosis.capabilities;
        let chosen = painters::automatic(found, found.color);
        let painters = if found.utf8 { painters::offered(found) } else { vec![chosen] };
        let samples = Samples {
            art: &self.art,
            styles: &Styles::new(found.color, chosen),
            painters: &painters,
            chosen,
            cell: found.images.usable_cell(),
        };

        let heights = [findings.len() as u16, 1, samples.size().height + 2, 1 + KEYS_SHOWN as u16];
        let rows = heights.map(Constraint::Length).into_iter().chain([Constraint::Fill(1)]);
        let [top, colours, pictures, middle, bottom] =
            Layout::vertical(rows).areas(buffer.area.inner(Margin::new(1, 0)));
        Paragraph::new(findings).render(top, buffer);
        self.draw_colours(colours, buffer);
        let [caption, pictures] = Layout::vertical([Constraint::Length(1), Constraint::Fill(1)]).areas(pictures);
        Line::from("Choose the sharpest without boxes or gaps, under Settings or with --render.")
            .bold()
            .render(caption, buffer);
        Paragraph::new(keys).render(middle, buffer);
        Paragraph::new(Vec::from_iter(advice)).wrap(Wrap { trim: true }).render(bottom, buffer);
        samples.draw(pictures, surface);
    }

    fn x11_releases_changed(&mut self, state: X11Releases) {
        self.diagnosis.capabilities.set_x11_releases(state);
        self.changed = true;
    }

    fn set_cell_size(&mut self, cell: CellSize) {
        self.diagnosis.capabilities.images.cell = Some(cell);
    }

    fn key_reports(&self) -> KeyReports {
        KeyReports::Releases
    }

    fn is_finished(&self) -> bool {
        self.finished
    }
}
