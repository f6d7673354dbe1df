//! A program running in a pty.

use std::io::{Read, Write};
use std::sync::{Arc, Mutex, MutexGuard};
use std::thread::{self, JoinHandle};

use alacritty_terminal::term::TermMode;
use portable_pty::{Child, CommandBuilder, ExitStatus, MasterPty, PtySize, native_pty_system};
use rustix::process::{Pid, Signal, kill_process};

use super::{Emulator, Kind, eventually};

type Keyboard = Arc<Mutex<Option<Box<dyn Write + Send>>>>;

/// Dropping it kills the program.
pub struct Terminal {
    child: Box<dyn Child + Send + Sync>,
    pty: Option<Box<dyn MasterPty + Send>>,
    keyboard: Keyboard,
    emulator: Arc<Mutex<Emulator>>,
    reader: JoinHandle<()>,
    first_settings: String,
}

fn pty_size((cols, rows): (u16, u16)) -> PtySize {
    PtySize { rows, cols, ..PtySize::default() }
}

fn settings(pty: &dyn MasterPty) -> String {
    format!("{:?}", pty.get_termios().unwrap())
}

impl Terminal {
    /// `size` is columns, then rows. A pty of no size gets a screen of 100 x 30.
    pub fn start(kind: Kind, size: (u16, u16), mut command: CommandBuilder) -> Self {
        if command.get_env("TERM").is_none() {
            command.env("TERM", kind.term());
        }
        let pty = native_pty_system().openpty(pty_size(size)).unwrap();
        let first_settings = settings(&*pty.master);
        let screen_size = if size == (0, 0) { (100, 30) } else { size };
        let emulator = Arc::new(Mutex::new(Emulator::new(kind, screen_size)));
        let keyboard = Arc::new(Mutex::new(Some(pty.master.take_writer().unwrap())));
        let output = pty.master.try_clone_reader().unwrap();
        let shared = (Arc::clone(&emulator), Arc::clone(&keyboard));
        Self {
            child: pty.slave.spawn_command(command).unwrap(),
            pty: Some(pty.master),
            keyboard,
            emulator,
            reader: thread::spawn(move || emulate(output, &shared.0, &shared.1)),
            first_settings,
        }
    }

    pub fn screen(&self) -> MutexGuard<'_, Emulator> {
        self.emulator.lock().unwrap()
    }

    pub fn text(&self) -> String {
        self.screen().text()
    }

    /// Sends bytes as they stand: `"\r"` is Enter, `"\x03"` Ctrl-C and `"\x1b[C"` Right.
    pub fn send(&self, bytes: &str) {
        let mut keyboard = self.keyboard.lock().unwrap();
        keyboard.as_mut().unwrap().write_all(bytes.as_bytes()).unwrap();
    }

    fn reports_releases(&self) -> bool {
        self.screen().mode().contains(TermMode::REPORT_EVENT_TYPES)
    }

    /// Presses a key, in whichever encoding the program has asked for.
    pub fn press(&self, key: char) {
        if self.reports_releases() {
            self.send(&format!("\x1b[{}u", u32::from(key)));
        } else {
            self.send(&key.to_string());
        }
    }

    /// Lets go of a key, which only some terminals report.
    pub fn release(&self, key: char) {
        if self.reports_releases() {
            self.send(&format!("\x1b[{};1:3u", u32::from(key)));
        }
    }

    /// Presses and lets go of each key in turn.
    pub fn tap(&self, keys: &str) {
        for key in keys.chars() {
            self.press(key);
            self.release(key);
        }
    }

    pub fn resize(&self, size: (u16, u16)) {
        self.screen().resize(size);
        self.pty.as_ref().unwrap().resize(pty_size(size)).unwrap();
    }

    #[track_caller]
    pub fn wait_until(&self, what: &str, condition: impl Fn(&Emulator) -> bool) {
        let met = eventually(|| condition(&self.screen()).then_some(()));
        assert!(met.is_some(), "waited for {what}, and saw:\n{}", self.text());
    }

    #[track_caller]
    pub fn wait_for(&self, text: &str) {
        self.wait_until(&format!("{text:?}"), |screen| screen.text().contains(text));
    }

    /// Waits until something is drawn on the alternate screen.
    #[track_caller]
    pub fn wait_for_picture(&self) {
        self.wait_until("a picture", |screen| {
            screen.mode().contains(TermMode::ALT_SCREEN) && !screen.text().trim().is_empty()
        });
    }

    /// Waits until the program has ended and all its output is on the screen.
    #[track_caller]
    pub fn wait_for_exit(&mut self) -> ExitStatus {
        let status = eventually(|| self.child.try_wait().unwrap());
        assert!(status.is_some(), "still running:\n{}", self.text());
        eventually(|| self.reader.is_finished().then_some(()));
        status.unwrap()
    }

    #[track_caller]
    pub fn assert_restored(&self) {
        let mode = self.screen().mode();
        assert!(self.screen().is_restored(), "left in {mode:?}");
        assert_eq!(settings(&**self.pty.as_ref().unwrap()), self.first_settings);
    }

    pub fn pid(&self) -> Pid {
        Pid::from_raw(self.child.process_id().unwrap() as i32).unwrap()
    }

    pub fn signal(&self, signal: Signal) {
        kill_process(self.pid(), signal).unwrap();
    }

    /// Closes the terminal under the program.
    pub fn hang_up(&mut self) {
        let device = self.pty.take().unwrap().tty_name().unwrap();
        let mut device = std::fs::File::options().write(true).open(device).unwrap();
        *self.keyboard.lock().unwrap() = None;
        // The reader holds the last handle, and lets go when it next wakes.
        device.write_all(b"\0").ok();
    }
}

impl Drop for Terminal {
    fn drop(&mut self) {
        if self.child.try_wait().is_ok_and(|status| status.is_none()) {
            kill_process(self.pid(), Signal::KILL).ok();
            self.child.wait().ok();
        }
    }
}

fn emulate(mut output: impl Read, emulator: &Mutex<Emulator>, keyboard: &Keyboard) {
    let mut bytes = vec![0; 1 << 16];
    while let Ok(count @ 1..) = output.read(&mut bytes) {
        let answers = emulator.lock().unwrap().feed(&bytes[..count]);
        match keyboard.lock().unwrap().as_mut() {
            Some(keyboard) => keyboard.write_all(answers.as_bytes()).ok(),
            None => return,
        };
    }
}
