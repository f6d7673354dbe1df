//! The sequences that set a terminal up, question it and put it back.

use super::Dialect;

/// The alternate screen, then key flags, because each screen has its own. They are [`GAME_KEYS`] only for as long as it
/// takes to ask about them. Then focus reports and bracketed paste.
const EMULATOR_ON: &[u8] = b"\x1b[?1049h\x1b[>15u\x1b[?1004h\x1b[?2004h";
const EMULATOR_OFF: &[u8] = b"\x1b[?2026l\x1b[?2004l\x1b[?1004l\x1b[?9001l\x1b[<u\x1b[?1049l";

/// No cursor and no line wrap.
const CANVAS_ON: &[u8] = b"\x1b[?25l\x1b[?7l";
/// It clears the picture too, since GNU screen, mosh and consoles have no other screen to go back to.
const CANVAS_OFF: &[u8] = b"\x1b[m\x1b[H\x1b[J\x1b[?7h\x1b[?25h";

pub fn enter(dialect: Dialect) -> Vec<u8> {
    match dialect {
        Dialect::Xterm => [EMULATOR_ON, CANVAS_ON, ASK_KEY_FLAGS, PLAIN_KEYS, ASK_IDENTITY].concat(),
        Dialect::Linux | Dialect::Vt100 => CANVAS_ON.into(),
    }
}

/// Undoes everything that a session may have turned on.
pub fn leave(dialect: Dialect) -> Vec<u8> {
    match dialect {
        Dialect::Xterm => [CANVAS_OFF, EMULATOR_OFF].concat(),
        Dialect::Linux | Dialect::Vt100 => CANVAS_OFF.into(),
    }
}

pub const MOUSE_ON: &[u8] = b"\x1b[?1000h\x1b[?1002h\x1b[?1003h\x1b[?1006h";
pub const MOUSE_OFF: &[u8] = b"\x1b[?1006l\x1b[?1003l\x1b[?1002l\x1b[?1000l";

/// win32-input-mode, in which Windows Terminal reports releases. Other terminals ignore it.
pub const WIN32_KEYS_ON: &[u8] = b"\x1b[?9001h";
pub const WIN32_KEYS_OFF: &[u8] = b"\x1b[?9001l";

/// Keys as a shell expects them.
pub const PLAIN_KEYS: &[u8] = b"\x1b[=0u";
/// Keys reported by number carry no composed text. These flags send text as text, and Ctrl keys with their places.
pub const TEXT_KEYS: &[u8] = b"\x1b[=5u";
/// Disambiguate, report releases, report places, report every key. Without the last, Enter would come twice and have no release.
pub const GAME_KEYS: &[u8] = b"\x1b[=15u";

pub const BELL: &[u8] = b"\x07";

const ASK_KEY_FLAGS: &[u8] = b"\x1b[?u";
const ASK_IDENTITY: &[u8] = b"\x1b[>0q";
/// Sets a colour that no palette has, and asks for it back.
pub const ASK_TRUECOLOR: &[u8] = b"\x1b[48;2;1;2;3m\x1bP$qm\x1b\\\x1b[m";
pub const TO_FAR_CORNER: &[u8] = b"\x1b[999;999H";
pub const ASK_CURSOR: &[u8] = b"\x1b[6n";
/// Every terminal answers this, and in order, so the answer says that no other is coming.
pub const ASK_ATTRIBUTES: &[u8] = b"\x1b[c";
