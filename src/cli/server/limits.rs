//! How much one player, one address and all of them together may take.

use std::sync::Arc;
use std::time::{Duration, Instant};

use clap::value_parser;
use parking_lot::Mutex;
use ratatui::layout::Size;

use crate::online::database::Address;

/// How many connections may be hearing why they were refused. Any more are simply closed.
pub const MAX_REFUSALS: usize = 64;

#[derive(Clone, Debug, clap::Args)]
#[command(next_help_heading = "Limits")]
pub struct Limits {
    /// Connections in all
    #[arg(long, value_name = "N", default_value_t = 200, value_parser = value_parser!(u32).range(1..))]
    pub max_connections: u32,
    /// Connections from one address (for IPv6, from one /64)
    #[arg(long, value_name = "N", default_value_t = 16, value_parser = value_parser!(u32).range(1..))]
    pub max_per_address: u32,
    /// Time from connecting to the start of the game
    #[arg(long, value_name = "SECONDS", default_value = "60", value_parser = seconds)]
    pub login_timeout: Duration,
    /// Time without a key press
    #[arg(long, value_name = "SECONDS", default_value = "600", value_parser = seconds)]
    pub idle_timeout: Duration,
    /// The largest window
    #[arg(long, value_name = "COLUMNSxROWS", default_value = "500x150", value_parser = size)]
    pub max_window: Size,
    /// Bytes a second from one player, over four seconds
    #[arg(long, value_name = "BYTES", default_value_t = 16_384, value_parser = value_parser!(u32).range(1024..))]
    pub max_input_rate: u32,
}

fn seconds(text: &str) -> Result<Duration, &'static str> {
    let seconds = text.parse::<u32>().ok().filter(|&seconds| seconds > 0);
    Ok(Duration::from_secs(seconds.ok_or("give a whole number of seconds, 1 or more")?.into()))
}

fn size(text: &str) -> Result<Size, &'static str> {
    let side = |text: &str| text.parse().ok().filter(|side| (1..=2000).contains(side));
    let sides = text.split_once(['x', 'X']);
    let size = sides.and_then(|(width, height)| Some(Size::new(side(width)?, side(height)?)));
    size.ok_or("give columns and rows from 1 to 2000, such as 200x50")
}

/// The addresses of the connections that are open.
pub struct Admissions {
    taken: Arc<Mutex<Vec<Address>>>,
    total: usize,
    per_address: usize,
}

/// One connection's place under the limits. Dropping it frees the place.
pub struct Admission {
    taken: Arc<Mutex<Vec<Address>>>,
    address: Address,
}

impl Admissions {
    pub fn new(limits: &Limits) -> Self {
        Self {
            taken: Arc::default(),
            total: limits.max_connections as usize,
            per_address: limits.max_per_address as usize,
        }
    }

    pub fn take(&self, address: Address) -> Result<Admission, &'static str> {
        let mut taken = self.taken.lock();
        if taken.iter().filter(|&&other| other == address).count() >= self.per_address {
            return Err("too many connections from your address");
        }
        if taken.len() >= self.total {
            return Err("the server is full; try again later");
        }
        taken.push(address);
        let taken = Arc::clone(&self.taken);
        Ok(Admission { taken, address })
    }
}

impl Drop for Admission {
    fn drop(&mut self) {
        let mut taken = self.taken.lock();
        if let Some(index) = taken.iter().position(|&other| other == self.address) {
            taken.swap_remove(index);
        }
    }
}

/// Allows a steady rate of input, and bursts of a few seconds' worth.
pub struct RateLimiter {
    bytes_per_second: u32,
    /// When the input so far would have ended, had it come at the steady rate.
    paid_until: Instant,
}

impl RateLimiter {
    const BURST: Duration = Duration::from_secs(4);

    pub fn new(bytes_per_second: u32, now: Instant) -> Self {
        Self { bytes_per_second, paid_until: now }
    }

    pub fn spend(&mut self, bytes: usize, now: Instant) -> bool {
        let cost = Duration::from_secs(bytes as u64) / self.bytes_per_second;
        self.paid_until = self.paid_until.max(now) + cost;
        self.paid_until <= now + Self::BURST
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn connections_are_counted_by_subscriber_and_given_back() {
        let admissions = Admissions { taken: Arc::default(), total: 3, per_address: 1 };
        let take = |address: &str| admissions.take(address.parse().unwrap());
        let first = take("192.0.2.1");
        assert!(take("::ffff:192.0.2.1").is_err());
        let others = [take("2001:db8::1"), take("2001:db8::2"), take("2001:db8:0:1::1")];
        assert_eq!(others.each_ref().map(Result::is_ok), [true, false, true]);
        assert!(take("192.0.2.2").is_err_and(|reason| reason.contains("full")));
        drop(first);
        assert!(take("192.0.2.2").is_ok());
    }

    #[test]
    fn steady_input_and_a_burst_pass_but_a_flood_does_not() {
        let start = Instant::now();
        let mut rate_limiter = RateLimiter::new(1000, start);
        assert!((0..60).all(|second| rate_limiter.spend(1000, start + Duration::from_secs(second))));
        let later = start + Duration::from_secs(3600);
        assert!(rate_limiter.spend(4000, later));
        assert!(!rate_limiter.spend(1, later));
    }
}
