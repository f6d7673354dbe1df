//! Browsing 10,000 published levels: from a key to the frame's bytes.

use std::time::{Duration, Instant};

use crossterm::event::{Event, KeyCode};
use ratatui::layout::Size;
use tilehop::internals::game::config::Config;
use tilehop::internals::game::level::Pack;
use tilehop::internals::game::run::Inputs;
use tilehop::internals::game::store::{Player, TimedRun};
use tilehop::internals::online::Host;
use tilehop::internals::online::database::{ClearedLevel, Code, Database};
use tilehop::internals::online::publishing::{PublishingLimits, Refusal};
use tilehop::internals::platform::terminal::{Application, Capabilities, Dialect, Encoder, FrameBuffer};
use tilehop::internals::support::Waker;
use tilehop::internals::ui::screens::menus::{Browser, Publisher};
use tilehop::internals::ui::{App, Context};

const LEVELS: usize = 10_000;
const MAKERS: usize = 200;
const FRAME: Duration = Duration::from_micros(16_667);

fn player(number: usize) -> Player {
    Player::new(&format!("player {number}"), Some([number as u8; 32]))
}

/// Copies of the campaign's levels, with up to six likes each.
fn fill(host: &Host) -> anyhow::Result<()> {
    let (pack, winning_run) = (Pack::built_in()?, &TimedRun::new(&Inputs::default()));
    for (number, listed) in (0..LEVELS).zip(pack.levels.iter().cycle()) {
        let (name, maker) = (&format!("Level {number}"), &player(number % MAKERS));
        let text = &format!("# {name}\n{}", pack.text_to_copy(listed)?);
        let new = ClearedLevel { maker, name, text, difficulty: 1 + (number % 5) as u8, winning_run };
        let code = host.database.add_level::<Refusal>(&new, |_| Ok(()), Code::to_string).expect("there is room");
        for fan in 0..number % 7 {
            host.database.set_like(&code, &fan.to_string(), true)?;
        }
    }
    Ok(())
}

fn browse(host: &Host, width: u16, height: u16) {
    let (visit, data) = host.admit(&player(1));
    let mut context = Context::remote(host, Capabilities::default(), Waker::default());
    let account = context.log_in(host, visit, data);
    let (size, mut times) = (Size::new(width, height), Vec::new());
    let mut encoder = Encoder::new(size, Dialect::Xterm);
    let mut show = |app: &mut App, event, start: Instant| {
        app.handle(event, Duration::ZERO);
        app.advance(Duration::ZERO);
        let frame_buffer = &mut *FrameBuffer::blank(size);
        app.draw(frame_buffer);
        assert!(!encoder.encode(frame_buffer).is_empty(), "nothing changed");
        start.elapsed()
    };

    let start = Instant::now();
    let browser = Browser::new(Publisher::of(&account).expect("publishing is allowed"), &context);
    let mut app = App::new(context, browser);
    let opening = show(&mut app, Event::Resize(width, height), start);
    // In each order: down a little, back, round to the far end, and up from there.
    for _ in 0..5 {
        let keys =
            [(KeyCode::Down, 40), (KeyCode::Up, 41), (KeyCode::PageUp, 1), (KeyCode::Up, 10), (KeyCode::Right, 1)];
        for key in keys.into_iter().flat_map(|(key, presses)| std::iter::repeat_n(key, presses)) {
            times.push(show(&mut app, Event::Key(key.into()), Instant::now()));
        }
    }
    times.sort();
    let [median, high, worst] = [50, 99, 100].map(|percent| times[(times.len() - 1) * percent / 100]);
    println!(
        "{width}x{height}: opens in {opening:.2?}; a key: median {median:.2?}, 99% {high:.2?}, worst {worst:.2?} (target: {:.1?})",
        2 * FRAME
    );
}

fn main() -> anyhow::Result<()> {
    // The database is in memory, since filling one on a disk would wait for it 40,000 times. It answers on the spot, so the
    // time of a key includes its queries.
    let folder = tempfile::tempdir()?;
    let host = Host::open(Config::default(), None, Database::open_if_present(folder.path())?)?
        .allowing_publishing(PublishingLimits::default());
    fill(&host)?;
    println!("{LEVELS} published levels");
    browse(&host, 80, 24);
    browse(&host, 200, 50);
    Ok(())
}
