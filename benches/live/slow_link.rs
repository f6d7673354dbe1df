//! The bytes on the socket, and how old the picture gets, over a link with a 100 ms round trip.

use std::fs;
use std::io::{Read, Write};
use std::net::{TcpListener, TcpStream};
use std::sync::{Arc, Mutex, mpsc};
use std::thread;
use std::time::{Duration, Instant};

use crate::course;
use crate::harness::{Home, Kind, Server, TILEHOP, Terminal, eventually, without_terminal};
use crate::measure::{spread, time_until};

const ONE_WAY: Duration = Duration::from_millis(50);
const STEADY: Duration = Duration::from_secs(15);

/// Bytes that the proxy read in one go.
#[derive(Clone, Copy)]
struct Chunk {
    bytes: usize,
    sent: Instant,
    delivered: Instant,
}

/// One direction of the link. It buffers without limit, as a real path nearly does.
#[derive(Clone, Default)]
struct Lane {
    chunks: Arc<Mutex<Vec<Chunk>>>,
    /// Holding this stalls the lane.
    gate: Arc<Mutex<()>>,
}

impl Lane {
    fn carry(self, mut from: TcpStream, mut to: TcpStream, kilobits: u32) {
        to.set_nodelay(true).unwrap();
        let (queue, queued) = mpsc::channel();
        thread::spawn(move || {
            let mut bytes = vec![0; 1 << 16];
            while let Ok(count @ 1..) = from.read(&mut bytes) {
                queue.send((Instant::now(), bytes[..count].to_vec())).ok();
            }
        });
        thread::spawn(move || {
            let mut due = Instant::now();
            for (sent, bytes) in queued {
                if self.gate.try_lock().is_err() {
                    drop(self.gate.lock());
                    due = Instant::now();
                }
                due = due.max(sent + ONE_WAY) + Duration::from_secs(bytes.len() as u64) / (kilobits * 125);
                thread::sleep(due - Instant::now());
                to.write_all(&bytes).ok();
                self.chunks.lock().unwrap().push(Chunk { bytes: bytes.len(), sent, delivered: Instant::now() });
            }
            to.shutdown(std::net::Shutdown::Both).ok();
        });
    }

    /// The frames delivered since the last call. sshd may send a frame in several pieces.
    fn take_frames(&self) -> Vec<Chunk> {
        let chunks = std::mem::take(&mut *self.chunks.lock().unwrap());
        let pieces = chunks.chunk_by(|a, b| b.sent - a.sent < Duration::from_millis(3));
        let join = |pieces: &[Chunk]| Chunk {
            bytes: pieces.iter().map(|piece| piece.bytes).sum(),
            sent: pieces[0].sent,
            delivered: pieces[pieces.len() - 1].delivered,
        };
        pieces.map(join).collect()
    }
}

/// Listens for one client. Returns the port, and the lane towards the client.
fn proxy(server_port: u16, kilobits: u32) -> (u16, Lane) {
    let listener = TcpListener::bind("127.0.0.1:0").unwrap();
    let (port, down) = (listener.local_addr().unwrap().port(), Lane::default());
    let lane = down.clone();
    thread::spawn(move || {
        let client = listener.accept().unwrap().0;
        let server = eventually(|| TcpStream::connect(("127.0.0.1", server_port)).ok()).unwrap();
        Lane::default().carry(client.try_clone().unwrap(), server.try_clone().unwrap(), kilobits);
        lane.carry(server, client, kilobits);
    });
    (port, down)
}

/// Starts the course with a plain `ssh`, through a link of that speed.
fn start_course(home: &Home, server: &Server, kilobits: u32, size: (u16, u16)) -> (Terminal, Lane) {
    let (port, lane) = proxy(server.port, kilobits);
    let terminal = Terminal::start(Kind::Kitty, size, home.ssh(port, None, &[]));
    terminal.wait_for_picture();
    let entered = eventually(|| {
        if terminal.text().lines().next()?.contains("Course") {
            return Some(());
        }
        terminal.tap("\r");
        thread::sleep(Duration::from_millis(1500));
        None
    });
    entered.expect("the course did not start");
    (terminal, lane)
}

fn serve_course(home: &Home) -> Server {
    home.write("course/course.toml", &course::level("fields"));
    Server::start(home, &["--levels", "course"])
}

/// The bytes on the socket, where the link holds no frame back.
pub fn bytes() {
    let home = Home::new();
    let server = serve_course(&home);
    for (size, target) in [((80, 24), 12), ((200, 50), 30)] {
        println!("plain ssh, {}x{} (target: at most {target} kB/s)", size.0, size.1);
        let (terminal, lane) = start_course(&home, &server, 1_000_000, size);
        steady("the course", &terminal, &lane);
    }
}

pub fn run() {
    let home = Home::new();
    let server = serve_course(&home);
    println!("plain ssh, 64 kbit/s, 80x24 (targets: 30 frames/s, and no picture older than 200 ms)");
    let (terminal, lane) = start_course(&home, &server, 64, (80, 24));
    play(terminal, &lane);
}

/// A large window, from `tilehop serve` and from OpenSSH's server, which does not compress unasked.
pub fn large() {
    let home = Home::new();
    let (server, level) = (serve_course(&home), home.path("course/course.toml"));
    println!("plain ssh, 256 kbit/s, 200x50");
    let (terminal, lane) = start_course(&home, &server, 256, (200, 50));
    play(terminal, &lane);

    println!("256 kbit/s, 200x50, ssh -t through sshd");
    home.make_key("player");
    home.make_key("host");
    let sshd_port = TcpListener::bind("127.0.0.1:0").unwrap().local_addr().unwrap().port();
    let folder = home.path("").display().to_string();
    let settings = format!(
        "ListenAddress 127.0.0.1:{sshd_port}\nHostKey {folder}host\nAuthorizedKeysFile {folder}player.pub\n\
         PidFile none\nStrictModes no\nUsePAM no\nPasswordAuthentication no\nKbdInteractiveAuthentication no\n\
         PermitUserRC no\nSetEnv HOME={folder}\n"
    );
    let settings = home.write("sshd_config", &settings);
    if rustix::process::geteuid().is_root() {
        // Run as root, sshd wants the empty folder that its service would have made.
        fs::create_dir_all("/run/sshd").unwrap();
    }
    let mut sshd = without_terminal(home.command("/usr/sbin/sshd", &["-D", "-f"])).arg(settings).spawn().unwrap();
    let (port, lane) = proxy(sshd_port, 256);
    let command = format!("'{TILEHOP}' play '{}'", level.display());
    let terminal = Terminal::start(Kind::Kitty, (200, 50), home.ssh(port, Some("player"), &["-t", &command]));
    let played = thread::spawn(move || play(terminal, &lane)).join();
    sshd.kill().and_then(|()| sshd.wait()).unwrap();
    played.unwrap();
}

fn play(terminal: Terminal, lane: &Lane) {
    terminal.wait_for("Course");
    steady("steady play", &terminal, lane);

    let stall = lane.gate.lock().unwrap();
    thread::sleep(Duration::from_secs(5));
    drop(stall);
    let recovery = time_until(Instant::now(), || terminal.text().to_lowercase().contains("paused"));
    println!("  after a 5 s stall, shown as paused in {recovery:.0?}");
    terminal.tap("p");
    terminal.wait_until("play", |screen| !screen.text().to_lowercase().contains("paused"));
    steady("after the stall", &terminal, lane);
}

/// Runs and jumps, and reports how old each frame was when the next replaced it.
fn steady(name: &str, terminal: &Terminal, lane: &Lane) {
    "dx".chars().for_each(|key| terminal.press(key));
    thread::sleep(Duration::from_millis(1500));
    lane.take_frames();
    let (start, frames_before) = (Instant::now(), terminal.screen().frames());
    while start.elapsed() < STEADY {
        terminal.press(' ');
        thread::sleep(Duration::from_millis(300));
        terminal.release(' ');
        thread::sleep(Duration::from_millis(1200));
    }
    let (frames, seconds) = (lane.take_frames(), start.elapsed().as_secs_f64());
    let ages = frames.windows(2).map(|pair| pair[1].delivered - pair[0].sent).collect();
    let kilobytes = frames.iter().map(|frame| frame.bytes).sum::<usize>() as f64 / 1000.0;
    let shown = terminal.screen().frames() - frames_before;
    let rates = format!("{:.0} frames/s, {:.1} kB/s", shown as f64 / seconds, kilobytes / seconds);
    println!("  {name}: {rates}; age of the picture at its oldest: {}", spread(ages));
}
