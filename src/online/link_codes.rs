//! The short-lived codes by which a player adds another machine's key.

use std::time::{Duration, Instant};

use parking_lot::Mutex;
use russh::keys::key::safe_rng;
use russh::keys::ssh_key::rand_core::Rng;

use super::database::{Address, Code};

pub const LINK_CODE_LIFETIME: Duration = Duration::from_secs(600);
/// From one address, within a code's lifetime.
const MOST_WRONG_PER_ADDRESS: usize = 5;
/// A code ends after this many wrong guesses by anybody, so the odds of guessing it are below one in a million.
const MOST_WRONG_PER_CODE: usize = 100;
const MOST_REMEMBERED: usize = 10_000;

#[derive(Default)]
pub struct LinkCodes(Mutex<State>);

#[derive(Default)]
struct State {
    offers: Vec<Offer>,
    wrong_guesses: Vec<(Address, Instant)>,
}

struct Offer {
    code: Code,
    key: String,
    made: Instant,
    wrong_guesses: usize,
}

impl State {
    fn forget_old(&mut self, now: Instant) {
        self.offers.retain(|it| now < it.made + LINK_CODE_LIFETIME && it.wrong_guesses < MOST_WRONG_PER_CODE);
        self.wrong_guesses.retain(|&(_, at)| now < at + LINK_CODE_LIFETIME);
    }
}

impl LinkCodes {
    /// A code that leads to `key`. It replaces the key's last.
    pub fn offer(&self, key: &str, now: Instant) -> Code {
        let mut state = self.0.lock();
        state.forget_old(now);
        state.offers.retain(|offer| offer.key != key);
        let code = loop {
            let code = Code::from_number(safe_rng().next_u64());
            if state.offers.iter().all(|offer| offer.code != code) {
                break code;
            }
        };
        state.offers.push(Offer { code: code.clone(), key: key.into(), made: now, wrong_guesses: 0 });
        code
    }

    /// Uses up a code, and gives the key that it leads to. The error is for the player who typed it.
    pub fn redeem(&self, typed: &str, own_key: &str, address: Address, now: Instant) -> Result<String, &'static str> {
        let code: Code = typed.parse().map_err(|_| "a code is six letters and digits")?;
        let mut state = self.0.lock();
        state.forget_old(now);
        let guesses = state.wrong_guesses.iter().filter(|(from, _)| *from == address).count();
        if guesses >= MOST_WRONG_PER_ADDRESS || state.wrong_guesses.len() >= MOST_REMEMBERED {
            return Err("there have been too many wrong codes; try again in ten minutes");
        }
        match state.offers.iter().position(|offer| offer.code == code) {
            Some(at) if state.offers[at].key == own_key => Err("that code is your own; type it on the other machine"),
            Some(at) => Ok(state.offers.swap_remove(at).key),
            None => {
                state.wrong_guesses.push((address, now));
                state.offers.iter_mut().for_each(|offer| offer.wrong_guesses += 1);
                Err("that code is wrong, or has run out")
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn address(number: usize) -> Address {
        format!("192.0.2.{number}").parse().unwrap()
    }

    #[test]
    fn a_code_works_once_and_for_a_short_time() {
        let (codes, now) = (LinkCodes::default(), Instant::now());
        let code = codes.offer("ann", now).to_string().to_lowercase();
        assert!(codes.redeem(&code, "ann", address(1), now).unwrap_err().contains("your own"));
        assert_eq!(codes.redeem(&code, "new", address(1), now).as_deref(), Ok("ann"));
        assert!(codes.redeem(&code, "new", address(1), now).is_err());
        let code = codes.offer("ann", now).to_string();
        assert!(codes.redeem(&code, "new", address(1), now + LINK_CODE_LIFETIME).is_err());
    }

    #[test]
    fn guessing_is_bounded_for_an_address_and_for_a_code() {
        let (codes, now) = (LinkCodes::default(), Instant::now());
        let code = codes.offer("ann", now).to_string();
        let guess = |from| codes.redeem("AAAAAA", "new", address(from), now).unwrap_err();
        assert!((0..MOST_WRONG_PER_ADDRESS).all(|_| guess(0).contains("is wrong")));
        assert!(codes.redeem(&code, "new", address(0), now).unwrap_err().contains("too many"));
        assert!((MOST_WRONG_PER_ADDRESS..MOST_WRONG_PER_CODE).all(|from| guess(from).contains("is wrong")));
        assert!(codes.redeem(&code, "new", address(200), now).unwrap_err().contains("run out"));
    }
}
