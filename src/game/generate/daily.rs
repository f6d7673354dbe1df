//! The level of the day, which is made once and shared by all who ask for it.

use std::sync::atomic::AtomicBool;
use std::sync::{Arc, LazyLock};
use std::time::Duration;

use parking_lot::Mutex;
use time::{Date, UtcDateTime};

use super::generate;
use crate::game::level::LoadedLevel;
use crate::support::jobs::{Job, Pool};
use crate::support::{Listeners, Subscription, Waker};

/// From Monday to Sunday.
const WEEK: [u8; 7] = [1, 2, 2, 3, 3, 4, 5];

const LONGEST_MAKING: Duration = Duration::from_secs(120);

/// One player's or room's wait for the level of the day.
pub struct DailyLevel {
    day: Arc<Day>,
    _subscription: Subscription,
}

struct Day {
    date: Date,
    listeners: Arc<Listeners>,
    /// It belongs to the day, so it goes on when the player who first asked has left.
    making: Mutex<Job<Result<LoadedLevel, String>>>,
    made: Mutex<Option<Result<LoadedLevel, String>>>,
}

impl DailyLevel {
    /// By UTC. `waker` is woken when the level has been made, unless it is there already.
    pub fn today(waker: &Waker) -> Self {
        static LATEST: Mutex<Option<Arc<Day>>> = Mutex::new(None);
        Self::on(UtcDateTime::now().date(), &mut LATEST.lock(), waker)
    }

    fn on(date: Date, latest: &mut Option<Arc<Day>>, waker: &Waker) -> Self {
        latest.take_if(|day| day.date != date);
        let day = latest.get_or_insert_with(|| Day::begin(date).into()).clone();
        Self { _subscription: day.listeners.subscribe(waker), day }
    }

    /// The level, or why there is none. `None` while it is being made.
    pub fn get(&self) -> Option<Result<LoadedLevel, String>> {
        let mut made = self.day.made.lock();
        if made.is_none() {
            *made = self.day.making.lock().reports().next();
        }
        made.clone()
    }
}

impl Day {
    fn begin(date: Date) -> Self {
        // It has a pool of its own, so that it waits behind no player's job.
        static POOL: LazyLock<Pool> = LazyLock::new(|| Pool::new(1).with_longest_turn(LONGEST_MAKING));
        let listeners = Arc::new(Listeners::default());
        let waiting = listeners.clone();
        let making = POOL.start(&Waker::new(move || waiting.notify()), move |reporter| {
            reporter.report(level_of(date, reporter.cancelled()).map_err(|error| error.to_string()));
        });
        Self { date, listeners, making: making.into(), made: Mutex::default() }
    }
}

/// Its seed is the date, as in 20270131.
pub(super) fn level_of(date: Date, cancel: &AtomicBool) -> anyhow::Result<LoadedLevel> {
    let seed = u64::from(date.year().unsigned_abs()) * 10_000 + date.month() as u64 * 100 + u64::from(date.day());
    let difficulty = WEEK[usize::from(date.weekday().number_days_from_monday())];
    generate(seed, difficulty, &format!("{date}: "), cancel)
}

#[cfg(test)]
mod tests {
    use std::sync::mpsc;

    use super::*;

    #[test]
    fn it_is_made_once_though_the_first_to_ask_leaves() {
        let (monday, latest) = (Date::from_calendar_date(2027, time::Month::January, 4).unwrap(), &mut None);
        let first = Arc::downgrade(&DailyLevel::on(monday, latest, &Waker::default()).day);
        let (wake, woken) = mpsc::channel();
        let second = DailyLevel::on(monday, latest, &Waker::new(move || _ = wake.send(())));
        assert!(first.ptr_eq(&Arc::downgrade(&second.day)));
        if second.get().is_none() {
            woken.recv_timeout(LONGEST_MAKING).unwrap();
        }
        let third = DailyLevel::on(monday, latest, &Waker::default());
        assert!(Arc::ptr_eq(&second.get().unwrap().unwrap().level, &third.get().unwrap().unwrap().level));
        assert_ne!(DailyLevel::on(monday.next_day().unwrap(), latest, &Waker::default()).day.date, monday);
    }
}
