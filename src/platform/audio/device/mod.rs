//! The thread that feeds the mixer to the system's sound, so that the game never waits for a device.

#[cfg(any(feature = "audio", windows, target_os = "macos"))]
mod native;
#[cfg(all(unix, not(target_os = "macos")))]
mod pulse;
#[cfg(all(unix, not(target_os = "macos")))]
mod pulse_config;

use std::sync::Arc;
use std::sync::mpsc::{self, Receiver, Sender, TryRecvError};
use std::thread;
use std::time::Duration;

use parking_lot::Mutex;

use super::StereoSample;
use super::mixer::{Mixer, MixerCommand};

/// How long to leave a missing device before looking for it again.
const RETRY: Duration = Duration::from_secs(3);

/// One way to reach the speakers.
struct Output {
    /// Names the device that it would play on.
    describe: fn() -> anyhow::Result<String>,
    /// Plays a feed until it falls idle, or the device has to be opened afresh.
    play: fn(&Feed) -> anyhow::Result<()>,
}

/// The first that works is used.
const OUTPUTS: &[Output] = &[
    #[cfg(all(unix, not(target_os = "macos")))]
    Output { describe: pulse::describe, play: pulse::play },
    #[cfg(any(feature = "audio", windows, target_os = "macos"))]
    Output { describe: native::describe, play: native::play },
];

/// The device that sound would go to, or why there is none. It waits for the system to answer.
pub fn describe_device() -> anyhow::Result<String> {
    let none = Err(anyhow::anyhow!("this build has no sound"));
    OUTPUTS.iter().fold(none, |found, output| found.or_else(|_| (output.describe)()))
}

/// The thread ends when the sender is dropped.
pub fn start_device() -> Sender<MixerCommand> {
    let (sender, commands) = mpsc::channel();
    let feed = Feed(Arc::new(Mutex::new(MixerControl { commands, mixer: Mixer::default() })));
    thread::spawn(move || {
        while feed.wait_for_work() {
            if !OUTPUTS.iter().any(|output| (output.play)(&feed).is_ok()) {
                thread::sleep(RETRY);
                feed.drop_effects();
            }
        }
    });
    sender
}

/// The mixer and its commands. Some outputs read it from a thread of their own.
#[derive(Clone)]
struct Feed(Arc<Mutex<MixerControl>>);

struct MixerControl {
    commands: Receiver<MixerCommand>,
    mixer: Mixer,
}

impl MixerControl {
    /// Gives `false` once the game has ended.
    fn take_commands(&mut self) -> bool {
        loop {
            match self.commands.try_recv() {
                Ok(command) => self.mixer.apply(command),
                Err(error) => return error == TryRecvError::Empty,
            }
        }
    }
}

impl Feed {
    /// The next frames, or `None` when the device should be closed.
    fn take(&self, count: usize) -> Option<Vec<StereoSample>> {
        let mut control = self.0.lock();
        (control.take_commands() && !control.mixer.is_idle())
            .then(|| (0..count).map(|_| control.mixer.next_frame()).collect())
    }

    /// Gives `false` once the game has ended.
    fn wait_for_work(&self) -> bool {
        let mut control = self.0.lock();
        while !control.mixer.is_busy()
            && let Ok(command) = control.commands.recv()
        {
            control.mixer.apply(command);
        }
        control.take_commands()
    }

    /// Effects that found no device are dropped, so that they are not played late.
    fn drop_effects(&self) {
        let mut control = self.0.lock();
        control.take_commands();
        control.mixer.stop_effects();
    }
}
