//! A real PulseAudio server whose only device is a null sink, and a recording of what is played on it.

use std::io::Read;
use std::process::{Child, Stdio};
use std::sync::{Arc, Mutex};
use std::thread;

use portable_pty::CommandBuilder;

use super::{Home, eventually, without_terminal};

/// Dropping it stops the server.
pub struct SoundServer {
    address: String,
    children: Vec<Child>,
    /// Samples of the left channel.
    recording: Arc<Mutex<Vec<f32>>>,
}

pub fn peak(samples: &[f32]) -> f32 {
    samples.iter().fold(0.0, |peak, sample| sample.abs().max(peak))
}

impl SoundServer {
    pub fn start(home: &Home) -> Self {
        let socket = home.path("pulse.socket");
        let modules = [
            "--load=module-null-sink sink_name=null format=float32le rate=44100 norewinds=1",
            &format!("--load=module-native-protocol-unix auth-anonymous=1 socket={}", socket.display()),
        ];
        let mut daemon = without_terminal(home.command("pulseaudio", &modules));
        daemon.args(["-n", "--exit-idle-time=-1", "--use-pid-file=no"]).env("XDG_RUNTIME_DIR", home.path(""));
        let daemon = daemon.stderr(Stdio::null()).spawn().expect("the tests need pulseaudio");
        let address = format!("unix:{}", socket.display());
        let mut server = Self { address, children: vec![daemon], recording: Arc::default() };
        eventually(|| socket.exists().then_some(())).expect("the sound server did not start");

        let options =
            ["--device=null.monitor", "--format=float32le", "--rate=44100", "--channels=2", "--latency-msec=5"];
        let mut recorder = without_terminal(server.serving(home.command("parec", &options)));
        let mut recorder = recorder.stdout(Stdio::piped()).spawn().expect("the tests need parec");
        let (mut output, recording) = (recorder.stdout.take().unwrap(), server.recording.clone());
        server.children.push(recorder);
        thread::spawn(move || {
            let mut frames = [[[0; 4]; 2]; 64];
            while output.read_exact(frames.as_flattened_mut().as_flattened_mut()).is_ok() {
                recording.lock().unwrap().extend(frames.iter().map(|[left, _]| f32::from_le_bytes(*left)));
            }
        });
        server.record(1);
        server
    }

    /// The command, with its sound sent here.
    pub fn serving(&self, mut command: CommandBuilder) -> CommandBuilder {
        command.env("PULSE_SERVER", &self.address);
        command
    }

    /// The samples that have come since the last call.
    pub fn take(&self) -> Vec<f32> {
        std::mem::take(&mut self.recording.lock().unwrap())
    }

    /// Gives at least this many samples of what is played from now on.
    pub fn record(&self, samples: usize) -> Vec<f32> {
        self.take();
        eventually(|| (self.recording.lock().unwrap().len() >= samples).then_some(())).expect("nothing was recorded");
        self.take()
    }
}

impl Drop for SoundServer {
    fn drop(&mut self) {
        for child in self.children.iter_mut().rev() {
            child.kill().ok();
            child.wait().ok();
        }
    }
}
