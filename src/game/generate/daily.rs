//! The level of the day.

use std::sync::atomic::AtomicBool;

use parking_lot::Mutex;
use time::{Date, UtcDateTime};

use super::generate;
use crate::game::level::LoadedLevel;

/// From Monday to Sunday.
const WEEK: [u8; 7] = [1, 2, 2, 3, 3, 4, 5];

/// So that a server makes it once for everybody.
static LATEST: Mutex<Option<(Date, LoadedLevel)>> = Mutex::new(None);

pub fn today() -> Date {
    UtcDateTime::now().date()
}

/// Its seed is the date, as in 20270131.
pub fn daily(date: Date, cancel: &AtomicBool) -> anyhow::Result<LoadedLevel> {
    let mut latest = LATEST.lock();
    if let Some((_, level)) = latest.as_ref().filter(|(made_for, _)| *made_for == date) {
        return Ok(level.clone());
    }
    let seed = u64::from(date.year().unsigned_abs()) * 10_000 + date.month() as u64 * 100 + u64::from(date.day());
    let difficulty = WEEK[usize::from(date.weekday().number_days_from_monday())];
    let level = generate(seed, difficulty, &format!("{date}: "), cancel)?;
    *latest = Some((date, level.clone()));
    Ok(level)
}
