//! A program running in a pty.

use std::io::{Read, Write};
use std::sync::{Arc, Mutex};
use std::thread::{self, JoinHandle};

use portable_pty::{Child, CommandBuilder, ExitStatus, MasterPty, PtySize, native_pty_system};
use rustix::process::{Pid, Signal, kill_process};

use super::{Emulator, eventually};

type Keyboard = Arc<Mutex<Option<Box<dyn Write + Send>>>>;

/// Dropping it kills the program.
pub struct Process {
    child: Box<dyn Child + Send + Sync>,
    pty: Option<Box<dyn MasterPty + Send>>,
    keyboard: Keyboard,
    reader: JoinHandle<()>,
    first_settings: String,
}

fn pty_size((cols, rows): (u16, u16)) -> PtySize {
    PtySize { rows, cols, ..PtySize::default() }
}

fn settings(pty: &dyn MasterPty) -> String {
    format!("{:?}", pty.get_termios().unwrap())
}

impl Process {
    pub fn start(command: CommandBuilder, size: (u16, u16), emulator: Arc<Mutex<Emulator>>) -> Self {
        let pty = native_pty_system().openpty(pty_size(size)).unwrap();
        let first_settings = settings(&*pty.master);
        let keyboard = Arc::new(Mutex::new(Some(pty.master.take_writer().unwrap())));
        let (output, answers) = (pty.master.try_clone_reader().unwrap(), Arc::clone(&keyboard));
        Self {
            child: pty.slave.spawn_command(command).unwrap(),
            pty: Some(pty.master),
            keyboard,
            reader: thread::spawn(move || emulate(output, &emulator, &answers)),
            first_settings,
        }
    }

    pub fn send(&self, bytes: &str) {
        let mut keyboard = self.keyboard.lock().unwrap();
        keyboard.as_mut().unwrap().write_all(bytes.as_bytes()).unwrap();
    }

    pub fn resize(&self, size: (u16, u16)) {
        self.pty.as_ref().unwrap().resize(pty_size(size)).unwrap();
    }

    /// The exit status, once all the output is on the screen.
    pub fn try_wait(&mut self) -> Option<ExitStatus> {
        let status = self.child.try_wait().unwrap()?;
        eventually(|| self.reader.is_finished().then_some(()));
        Some(status)
    }

    #[track_caller]
    pub fn assert_pty_restored(&self) {
        assert_eq!(settings(&**self.pty.as_ref().unwrap()), self.first_settings);
    }

    pub fn pid(&self) -> Pid {
        Pid::from_raw(self.child.process_id().unwrap() as i32).unwrap()
    }

    pub fn hang_up(&mut self) {
        let device = self.pty.take().unwrap().tty_name().unwrap();
        let mut device = std::fs::File::options().write(true).open(device).unwrap();
        *self.keyboard.lock().unwrap() = None;
        // The reader holds the last handle, and lets go when it next wakes.
        device.write_all(b"\0").ok();
    }
}

impl Drop for Process {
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
