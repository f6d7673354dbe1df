//! What a terminal can do.

use super::reader::Answer;
use super::{BlockSet, Dialect, ImageSupport, X11Releases};
use crate::support::ColorDepth;

/// What was detected about one player's terminal, before their own settings.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Capabilities {
    /// [`ColorDepth::None`] under `NO_COLOR`.
    pub color: ColorDepth,
    pub blocks: BlockSet,
    pub images: ImageSupport,
    /// Whether letting go of a key is reported.
    pub key_releases: bool,
    /// Whether those reports come from the X server.
    pub x11_releases: X11Releases,
    /// False when the locale is set and is not UTF-8.
    pub utf8: bool,
    /// Whether `NO_COLOR` is set.
    pub no_color: bool,
    /// Whether the player is at the far end of an SSH connection.
    pub remote: bool,
    /// Whether tmux, screen or zellij stands between the game and the terminal.
    pub multiplexer: bool,
    /// Whether it is GNU screen, which garbles truecolor and hands on the `COLORTERM` of the terminal outside.
    pub gnu_screen: bool,
    /// The value of `TERM`, in printable ASCII.
    pub term: String,
}

impl Capabilities {
    /// The environment variables that [`Capabilities::from_environment`] reads.
    pub const VARIABLES: [&str; 6] = ["TERM", "COLORTERM", "NO_COLOR", "LC_ALL", "LC_CTYPE", "LANG"];

    /// What can be told without asking the terminal.
    pub fn from_environment(variable: impl Fn(&str) -> Option<String>, remote: bool) -> Self {
        let [term, color_term, no_color, locales @ ..] =
            Self::VARIABLES.map(|name| variable(name).filter(|value| !value.is_empty()));
        let term = term.unwrap_or_default();
        let term: String = term.chars().filter(char::is_ascii_graphic).take(64).collect();
        let locale = locales.into_iter().flatten().next();
        let in_tmux = term.starts_with("tmux") || variable("TMUX").is_some();
        let gnu_screen = !in_tmux && (term.starts_with("screen") || variable("STY").is_some());
        let says_truecolor = color_term.is_some_and(|it| matches!(it.to_lowercase().as_str(), "truecolor" | "24bit"));
        let depth = if says_truecolor && Dialect::of(&term) == Dialect::Xterm {
            ColorDepth::TrueColor
        } else {
            depth_of(&term)
        };
        Self {
            color: match depth {
                _ if no_color.is_some() => ColorDepth::None,
                ColorDepth::TrueColor if gnu_screen => ColorDepth::Ansi256,
                depth => depth,
            },
            blocks: BlockSet::Halves,
            images: ImageSupport::default(),
            key_releases: false,
            x11_releases: X11Releases::No,
            utf8: locale.is_none_or(|name| super::locale::is_utf8(&name)),
            no_color: no_color.is_some(),
            remote,
            multiplexer: in_tmux || gnu_screen || variable("ZELLIJ").is_some(),
            gnu_screen,
            term,
        }
    }

    pub fn set_x11_releases(&mut self, state: X11Releases) {
        (self.x11_releases, self.key_releases) = (state, state == X11Releases::InUse);
    }

    pub fn dialect(&self) -> Dialect {
        Dialect::of(&self.term)
    }

    /// Whether it is worth asking. GNU screen would print the question.
    pub(super) fn may_have_truecolor(&self) -> bool {
        self.color == ColorDepth::Ansi256 && self.dialect() == Dialect::Xterm && !self.gnu_screen
    }

    /// Whether it is worth asking. tmux and GNU screen would take the question for a title.
    pub(super) fn may_have_images(&self) -> bool {
        self.dialect() == Dialect::Xterm && !self.multiplexer
    }

    /// Takes in what the terminal says about itself.
    pub(super) fn learn(&mut self, answer: &Answer) {
        match answer {
            Answer::KeyFlags(_) => self.key_releases = answer.promises_releases(),
            Answer::Style(style) if style.replace(';', ":").ends_with(":1:2:3") => {
                self.color = ColorDepth::TrueColor;
            }
            Answer::Identity(identity) if !self.multiplexer => {
                self.blocks = BlockSet::of(identity);
                self.images.learn_identity(identity);
            }
            Answer::ShowsImages => self.images.has_protocol = !self.multiplexer,
            Answer::CellSize(cell) => self.images.cell = Some(*cell),
            _ => {}
        }
    }
}

/// A local terminal that can do everything.
impl Default for Capabilities {
    fn default() -> Self {
        Self {
            color: ColorDepth::TrueColor,
            blocks: BlockSet::Halves,
            images: ImageSupport::default(),
            key_releases: true,
            x11_releases: X11Releases::No,
            utf8: true,
            no_color: false,
            remote: false,
            multiplexer: false,
            gnu_screen: false,
            term: String::new(),
        }
    }
}

/// `COLORTERM` does not cross SSH, so the name of the terminal is often all there is to go on.
fn depth_of(term: &str) -> ColorDepth {
    const TRUECOLOR: [&str; 8] = ["direct", "truecolor", "kitty", "alacritty", "foot", "wezterm", "ghostty", "rio"];
    let has = |words: &[&str]| term.split(['-', '.']).any(|word| words.contains(&word));
    if has(&TRUECOLOR) {
        ColorDepth::TrueColor
    } else if has(&["256color"]) {
        ColorDepth::Ansi256
    } else if has(&["mono", "m"]) || Dialect::of(term) == Dialect::Vt100 {
        ColorDepth::None
    } else if has(&["linux", "ansi", "cons25", "color", "16color", "rxvt"]) || term == "screen" {
        ColorDepth::Ansi16
    } else {
        ColorDepth::Ansi256
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn detect(environment: &str) -> Capabilities {
        let variable = |name: &str| {
            let mut pairs = environment.split(' ').filter_map(|pair| pair.split_once('='));
            pairs.find(|pair| pair.0 == name).map(|pair| pair.1.into())
        };
        Capabilities::from_environment(variable, false)
    }

    #[test]
    fn colour_depth_follows_the_environment() {
        for (environment, depth) in [
            ("", ColorDepth::Ansi256),
            ("TERM=xterm-256color", ColorDepth::Ansi256),
            ("TERM=rxvt-unicode-256color", ColorDepth::Ansi256),
            ("TERM=xterm-kitty", ColorDepth::TrueColor),
            ("TERM=tmux-256color COLORTERM=truecolor", ColorDepth::TrueColor),
            ("TERM=screen-256color COLORTERM=truecolor TMUX=1", ColorDepth::TrueColor),
            ("TERM=screen COLORTERM=truecolor", ColorDepth::Ansi256),
            ("TERM=screen.xterm-kitty", ColorDepth::Ansi256),
            ("TERM=xterm-256color COLORTERM=truecolor STY=1", ColorDepth::Ansi256),
            ("TERM=linux", ColorDepth::Ansi16),
            ("TERM=linux COLORTERM=truecolor", ColorDepth::Ansi16),
            ("TERM=xterm-16color", ColorDepth::Ansi16),
            ("TERM=vt100", ColorDepth::None),
            ("TERM=xterm-kitty NO_COLOR=1", ColorDepth::None),
            ("TERM=xterm-kitty NO_COLOR=", ColorDepth::TrueColor),
        ] {
            assert_eq!(detect(environment).color, depth, "{environment}");
        }
    }

    #[test]
    fn only_a_locale_that_is_set_rules_out_utf8() {
        for (environment, utf8) in [
            ("", true),
            ("LANG=en_GB.utf8", true),
            ("LANG=en_IN", true),
            ("LC_CTYPE=UTF-8 LANG=C", true),
            ("LC_ALL= LANG=C.UTF-8", true),
            ("LC_ALL=C LANG=C.UTF-8", false),
            ("LANG=de_DE.ISO-8859-1", false),
        ] {
            assert_eq!(detect(environment).utf8, utf8, "{environment}");
        }
    }

    #[test]
    fn answers_add_releases_and_truecolor() {
        let mut found = detect("TERM=xterm-256color");
        found.learn(&Answer::KeyFlags(1));
        found.learn(&Answer::Style("0;48:5:16".into()));
        assert_eq!(found, detect("TERM=xterm-256color"));
        found.learn(&Answer::KeyFlags(11));
        found.learn(&Answer::Style("0;48:2::1:2:3".into()));
        assert!(found.key_releases);
        assert_eq!(found.color, ColorDepth::TrueColor);
    }

    #[test]
    fn finer_blocks_are_not_trusted_to_pass_a_multiplexer() {
        for (environment, blocks) in [("TERM=xterm-kitty", BlockSet::Octants), ("ZELLIJ=0", BlockSet::Halves)] {
            let mut found = detect(environment);
            found.learn(&Answer::Identity("kitty(0.42.1)".into()));
            assert_eq!(found.blocks, blocks);
        }
    }

    #[test]
    fn the_terminals_name_is_plain_text() {
        assert_eq!(detect("TERM=a\x1b[2Jb").term, "a[2Jb");
    }
}
