//! The pacer against a model of a link, on a clock that moves a millisecond at a time.

use std::ops::Range;

use super::*;

const fn ms(count: u64) -> Duration {
    Duration::from_millis(count)
}

struct Model {
    bytes_per_second: u64,
    round_trip: u64,
    /// The most that an answer is held up at random.
    jitter: u64,
    /// What the game's frames add up to each second, with decoration and without.
    demand: [u64; 2],
    outage: Range<u64>,
}

const SLOW: Model =
    Model { bytes_per_second: 32_000, round_trip: 100, jitter: 0, demand: [20_000, 20_000], outage: 0..0 };

/// For each millisecond: the age of the picture on screen, the link, and whether a frame was sent.
fn simulate(model: &Model) -> Vec<(u64, Link, bool)> {
    let mut pacer = Pacer::new(ms(model.round_trip));
    let mut answers = VecDeque::new();
    let mut arrivals = VecDeque::new();
    let (mut free_at, mut last_sent, mut on_screen) = (0, 0, 0);
    let moment = |now: u64| {
        while answers.pop_front_if(|at| *at <= now).is_some() {
            pacer.answered(ms(now));
        }
        while let Some((_, drawn)) = arrivals.pop_front_if(|(at, _)| *at <= now) {
            on_screen = drawn;
        }
        let link = pacer.link(ms(now));
        let changed = now == 0 || now / 16 > last_sent / 16;
        let sends = changed && pacer.ready_at(ms(now)).is_some_and(|at| at <= ms(now));
        if sends {
            let demand = model.demand[usize::from(link == Link::Behind)];
            let bytes = if now == 0 { 20_000 } else { 700 + demand * (now - last_sent).min(120) / 1000 };
            let asks = pacer.sending(bytes as usize, now == 0, ms(now));
            free_at = free_at.max(now) + bytes * 1000 / model.bytes_per_second;
            if model.outage.contains(&free_at) {
                free_at = model.outage.end;
            }
            arrivals.push_back((free_at + model.round_trip / 2, now));
            answers.extend(asks.then_some(free_at + model.round_trip + now * 7919 % (model.jitter + 1)));
            last_sent = now;
        }
        (now - on_screen, link, sends)
    };
    (0..20_000).map(moment).collect()
}

fn oldest(moments: &[(u64, Link, bool)]) -> u64 {
    moments.iter().map(|moment| moment.0).max().unwrap()
}

#[test]
fn a_slow_link_skips_frames_and_keeps_the_picture_fresh() {
    let moments = simulate(&SLOW);
    assert!(oldest(&moments[1500..]) < 250, "{}", oldest(&moments[1500..]));
}

#[test]
fn the_game_waits_for_the_first_picture_and_judges_the_link_by_it() {
    let moments = simulate(&SLOW);
    assert!(moments[1..700].iter().all(|it| it.1 == Link::Repainting && !it.2));
    assert_eq!(moments[800].1, Link::Behind);
}

#[test]
fn decoration_that_does_not_fit_is_dropped_and_stays_dropped() {
    let moments = simulate(&Model { demand: [40_000, 5_000], ..SLOW });
    assert!(moments[4000..].iter().all(|moment| moment.1 == Link::Behind));
    assert!(oldest(&moments[4000..]) < 250);
}

#[test]
fn a_long_fast_link_with_jitter_gets_nearly_every_frame() {
    let moments = simulate(&Model { bytes_per_second: 5_000_000, round_trip: 200, jitter: 20, ..SLOW });
    let frames = moments[10_000..].iter().filter(|moment| moment.2).count();
    assert!(frames > 550, "{frames}");
    assert!(moments[1000..].iter().all(|moment| moment.1 == Link::Clear));
}

#[test]
fn a_stall_is_noticed_queues_little_and_passes() {
    let moments = simulate(&Model { outage: 5000..10_000, ..SLOW });
    assert_eq!(moments[7000].1, Link::Stalled);
    assert!(moments[5400..10_000].iter().all(|moment| !moment.2));
    assert_ne!(moments[10_500].1, Link::Stalled);
    assert!(oldest(&moments[11_000..]) < 250, "{}", oldest(&moments[11_000..]));
}

/// A pacer on a link of 8 kB/s, whose first picture of 20 kB went out as 2 kB and has been shown.
fn after_a_compressed_picture() -> Pacer {
    let mut pacer = Pacer::new(ms(100));
    pacer.sending(20_000, true, ms(0));
    pacer.count_wire(2000);
    pacer.answered(ms(350));
    pacer
}

#[test]
fn a_link_is_judged_by_the_bytes_on_the_wire() {
    assert_eq!(after_a_compressed_picture().time_to_send(8000), ms(1000));
}

#[test]
fn the_game_waits_for_a_large_frame_only_if_it_is_large_on_the_wire() {
    for (on_wire, link) in [(400, Link::Clear), (4000, Link::Repainting)] {
        let mut pacer = after_a_compressed_picture();
        pacer.sending(8000, false, ms(400));
        pacer.count_wire(2000 + on_wire);
        assert_eq!(pacer.link(ms(401)), link);
    }
}
