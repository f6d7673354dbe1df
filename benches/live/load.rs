//! 200 running players at 80x24 on one core of the server: with other players hidden, and then all in each other's view.

use std::process::{Command, Stdio};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering};
use std::thread;
use std::time::Duration;

use russh::client::{self, Session};
use russh::keys::PublicKeyOrCertificate;
use russh::{ChannelId, Error};
use tokio::time::sleep;

use crate::course;
use crate::harness::{Home, Server};
use crate::measure::{percent_of_a_core, resident_megabytes};

const PLAYERS: usize = 200;
const PERIOD: Duration = Duration::from_secs(10);

const UP: &str = "\x1b[A\x1b[1;1:3A";
const DOWN: &str = "\x1b[B\x1b[1;1:3B";
pub const ENTER: &str = "\x1b[13u\x1b[13;1:3u";
const ESCAPE: &str = "\x1b[27u\x1b[27;1:3u";
/// They are never let go.
pub const RIGHT_AND_RUN: &str = "\x1b[100u\x1b[120u";

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Company {
    Hidden,
    /// The worst case: each sees as many as can be shown, all the time.
    InView,
    /// The same with clients that refuse compression, which shows what that costs.
    InViewUncompressed,
}

#[derive(Default)]
pub struct Tally {
    pub frames: AtomicUsize,
    deaf: AtomicBool,
    pub has_left: AtomicBool,
}

/// How a player gets into a level. There they jump again and again.
#[derive(Clone)]
pub struct Script {
    pub refuses_compression: bool,
    pub command: String,
    pub window: (u32, u32),
    /// Half a second apart.
    pub keys: Vec<String>,
}

/// Answers as kitty does, without the cost of keeping a screen. Like `ssh`, it allows compression without asking for it.
struct Client(Arc<Tally>);

impl client::Handler for Client {
    type Error = Error;

    async fn check_server_key(&mut self, _key: &PublicKeyOrCertificate) -> Result<bool, Error> {
        Ok(true)
    }

    async fn data(&mut self, channel: ChannelId, data: &[u8], session: &mut Session) -> Result<(), Error> {
        if self.0.deaf.load(Ordering::Relaxed) {
            std::future::pending::<()>().await;
        }
        if data.starts_with(b"\x1b[?2026h") {
            self.0.frames.fetch_add(1, Ordering::Relaxed);
        }
        if data.ends_with(b"\x1b[6n") {
            session.data(channel, &b"\x1b[1;1R"[..])?;
        } else if data.ends_with(b"\x1b[6n\x1b[c") {
            session.data(channel, &b"\x1b[?15u\x1b[1;1R\x1b[?62c"[..])?;
        }
        Ok(())
    }
}

async fn play(port: u16, script: Script, tally: Arc<Tally>) -> Result<(), Error> {
    let mut config = client::Config::default();
    config.nodelay = true;
    if script.refuses_compression {
        config.preferred.compression = vec![russh::compression::NONE].into();
    }
    let mut connection = client::connect(Arc::new(config), ("127.0.0.1", port), Client(tally.clone())).await?;
    connection.authenticate_keyboard_interactive_start("player", None).await?;
    let (_, channel) = connection.channel_open_session().await?.split();
    channel.request_pty(false, "xterm-kitty", script.window.0, script.window.1, 0, 0, &[]).await?;
    channel.exec(false, script.command).await?;
    for keys in script.keys {
        sleep(Duration::from_millis(500)).await;
        channel.data(keys.as_bytes()).await?;
    }
    while !tally.has_left.load(Ordering::Relaxed) {
        for (keys, wait) in [("\x1b[32u", 300), ("\x1b[32;1:3u", 1200)] {
            channel.data(keys.as_bytes()).await?;
            sleep(Duration::from_millis(wait)).await;
        }
    }
    channel.close().await
}

/// Starts players, and waits until they are running.
fn join(port: u16, company: Company, count: usize) -> Vec<Arc<Tally>> {
    let hide_others = [UP, UP, UP, ENTER, UP, UP, ENTER, ESCAPE, DOWN, DOWN, DOWN].concat();
    let settings = (company == Company::Hidden).then_some(&*hide_others);
    let accept_name = [ENTER].into_iter();
    let keys = accept_name.chain(settings).chain([ENTER, ENTER, ENTER, RIGHT_AND_RUN]).map(String::from).collect();
    let tallies = start(
        port,
        Script {
            refuses_compression: company == Company::InViewUncompressed,
            command: "play".into(),
            window: (80, 24),
            keys,
        },
        count,
    );
    thread::sleep(Duration::from_secs(8));
    tallies
}

/// Starts players on a thread of their own.
pub fn start(port: u16, script: Script, count: usize) -> Vec<Arc<Tally>> {
    let tallies = Vec::from_iter((0..count).map(|_| Arc::<Tally>::default()));
    let shared = tallies.clone();
    thread::spawn(move || {
        tokio::runtime::Builder::new_current_thread().enable_all().build().unwrap().block_on(async {
            let mut players = tokio::task::JoinSet::new();
            for tally in shared {
                players.spawn(play(port, script.clone(), tally));
                sleep(Duration::from_millis(31)).await;
            }
            players.join_all().await;
        });
    });
    tallies
}

/// Gives the server one core, and the clients another.
pub fn pin_to_cores(server: &Server) {
    for (core, pid) in [("0", server.pid()), ("1", rustix::process::getpid())] {
        let pinned = Command::new("taskset").args(["-apc", core, &pid.to_string()]).stdout(Stdio::null()).status();
        assert!(pinned.unwrap().success());
    }
}

fn report(name: &str, server: &Server, players: &[Arc<Tally>]) {
    players.iter().for_each(|player| player.frames.store(0, Ordering::Relaxed));
    let busy = percent_of_a_core(server.pid(), PERIOD);
    let rates = players.iter().map(|it| it.frames.load(Ordering::Relaxed) as f64 / PERIOD.as_secs_f64());
    let (slowest, mean) = (rates.clone().fold(f64::MAX, f64::min), rates.sum::<f64>() / players.len() as f64);
    let memory = resident_megabytes(server.pid());
    println!("  {name}: {mean:.1} frames/s (slowest {slowest:.1}), {busy:.0}% of the core, {memory:.1} MB");
}

pub fn run() {
    println!("load: the target is {PLAYERS} players, compressed, with 97% of one player's frames");
    println!("(a tick that changes nothing sends no frame, so one player's rate is what 60 Hz gives)");
    [Company::Hidden, Company::InView].into_iter().for_each(run_in);
}

pub fn uncompressed() {
    run_in(Company::InViewUncompressed);
}

fn run_in(company: Company) {
    println!("other players: {company:?}");
    let home = Home::new();
    home.write("course/course.toml", &course::level("fields"));
    let server = Server::start(&home, &["--levels", "course", "--max-per-address", &PLAYERS.to_string()]);
    pin_to_cores(&server);

    let mut players = join(server.port, company, 1);
    report("1 player", &server, &players);
    let alone = resident_megabytes(server.pid());
    for count in [PLAYERS / 2, PLAYERS] {
        players.extend(join(server.port, company, count - players.len()));
        report(&format!("{count} players"), &server, &players);
    }
    println!("  {:.2} MB a player", (resident_megabytes(server.pid()) - alone) / (PLAYERS - 1) as f64);
    players.iter().for_each(|player| player.deaf.store(true, Ordering::Relaxed));
    thread::sleep(Duration::from_secs(3));
    report("none reading", &server, &players);
}
