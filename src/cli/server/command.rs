//! What may follow the host's name in `ssh HOST ...`. It is a fixed list of words, never a shell.

use crate::online::database::Code;
use crate::online::{RoomKind, RoomName};

/// Longer than any word with its argument.
const MAX_BYTES: usize = 256;

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Command {
    /// The game, which needs a terminal.
    Play(Start),
    /// Reads a level from standard input.
    Publish,
    Get(Code),
    Recording(RoomName),
    Help,
}

/// Where a player's game begins.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub enum Start {
    #[default]
    Title,
    Published(Code),
    /// With no name, a public one.
    Room(RoomKind, Option<RoomName>),
    Watch(String),
    Daily,
}

/// One way to use a word.
struct Usage {
    /// The word, and then in capitals a name for each of its arguments.
    words: &'static str,
    about: &'static str,
    /// Is given as many arguments as `words` names, and may say what is wrong with them.
    command: fn(&[&str]) -> Result<Command, String>,
}

const USAGES: &[Usage] = &[
    Usage { words: "play", about: "the game, as with no command", command: |_| Ok(Command::Play(Start::Title)) },
    Usage {
        words: "play CODE",
        about: "a published level or pack",
        command: |arguments| Ok(Command::Play(Start::Published(arguments[0].parse()?))),
    },
    Usage { words: "daily", about: "today's level", command: |_| Ok(Command::Play(Start::Daily)) },
    Usage { words: "race", about: "race anybody", command: |name| room(RoomKind::Race, name) },
    Usage {
        words: "race ROOM",
        about: "race those who know the room's name",
        command: |name| room(RoomKind::Race, name),
    },
    Usage { words: "coop", about: "play in one world with anybody", command: |name| room(RoomKind::Coop, name) },
    Usage {
        words: "coop ROOM",
        about: "the same, with those who know the name",
        command: |name| room(RoomKind::Coop, name),
    },
    Usage {
        words: "watch NAME",
        about: "watch a player or a room",
        command: |arguments| Ok(Command::Play(Start::Watch(arguments[0].into()))),
    },
    Usage {
        words: "recording ROOM",
        about: "print a co-op room's last run",
        command: |arguments| Ok(Command::Recording(arguments[0].parse()?)),
    },
    Usage {
        words: "get CODE",
        about: "print a published level's file, or a pack's zip",
        command: |arguments| Ok(Command::Get(arguments[0].parse()?)),
    },
    Usage {
        words: "publish",
        about: "publish the level or zip on standard input, and print its code",
        command: |_| Ok(Command::Publish),
    },
    Usage { words: "help", about: "this list", command: |_| Ok(Command::Help) },
];

fn room(mode: RoomKind, name: &[&str]) -> Result<Command, String> {
    Ok(Command::Play(Start::Room(mode, name.first().map(|name| name.parse()).transpose()?)))
}

impl Usage {
    fn word(&self) -> &'static str {
        self.words.split(' ').next().unwrap_or_default()
    }

    fn argument_count(&self) -> usize {
        self.words.split(' ').count() - 1
    }
}

impl Command {
    /// The error is for the person who typed `line`.
    pub fn parse(line: &[u8]) -> Result<Self, String> {
        let refuse = |reason: &str| Err(format!("{reason}\n\n{}", list()));
        if line.len() > MAX_BYTES {
            return refuse("that command is too long");
        }
        let line = String::from_utf8_lossy(line);
        let words: Vec<&str> = line.split_whitespace().collect();
        let Some((word, arguments)) = words.split_first() else {
            return Ok(Command::Play(Start::Title));
        };
        let usages: Vec<&Usage> = USAGES.iter().filter(|usage| usage.word().eq_ignore_ascii_case(word)).collect();
        match usages.iter().find(|usage| usage.argument_count() == arguments.len()) {
            Some(usage) => (usage.command)(arguments),
            None if usages.is_empty() => refuse(&format!("there is no command `{}`", word.escape_debug())),
            None => {
                let forms: Vec<String> = usages.iter().map(|usage| format!("`{}`", usage.words)).collect();
                refuse(&format!("that command is typed {}", forms.join(" or ")))
            }
        }
    }
}

/// Every command, one to a line.
pub fn list() -> String {
    let width = USAGES.iter().map(|usage| usage.words.len()).max().unwrap_or(0);
    let rows = USAGES.iter().map(|usage| format!("\n  {:width$}  {}", usage.words, usage.about));
    format!("Commands (those that open the game need `ssh -t`):{}", String::from_iter(rows))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn case_and_spacing_do_not_matter() {
        for line in ["", " ", "play", "  PLAY\t"] {
            assert_eq!(Command::parse(line.as_bytes()), Ok(Command::Play(Start::Title)), "{line:?}");
        }
    }

    #[test]
    fn anything_else_gets_its_reason_and_the_list() {
        let long = "help".repeat(100);
        for (line, reason) in [
            (&b"ls -l"[..], "there is no command `ls`"),
            (b"help; ls", "there is no command `help;`"),
            (b"help me", "that command is typed `help`"),
            (b"\x1b[2J\xff", "there is no command `\\u{1b}[2J\u{fffd}`"),
            (long.as_bytes(), "that command is too long"),
        ] {
            assert_eq!(Command::parse(line), Err(format!("{reason}\n\n{}", list())));
        }
    }
}
