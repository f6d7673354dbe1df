//! Several players on one server, each with a screen of their own.

mod coop;
mod fair_play;
mod presence;
mod privacy;
mod races;
mod returning;
mod rooms;

use std::time::Duration;

use super::rig::{Home, Rig};
use crate::game::matches::TICK;
use crate::online::Host;

const NAMES: [&str; 9] = ["ann", "bob", "cat", "dan", "eve", "fay", "gus", "hal", "ivy"];

const SPRINT: &str = "name = 'Sprint'\ntiles = '''\n...@.o.........F..\n..################\n'''";
const STROLL: &str = "name = 'Stroll'\ntiles = '''\n.@.........F.\n#############\n'''";

/// Its players share one clock.
struct Server {
    home: Home,
    host: Host,
    players: Vec<Rig>,
}

impl Server {
    fn with(players: usize) -> Self {
        Self::on(Home::new(), players)
    }

    fn on(home: Home, players: usize) -> Self {
        home.write("pack/a.toml", SPRINT);
        home.write("pack/b.toml", STROLL);
        let mut server = Self { host: home.host(), home, players: Vec::new() };
        (0..players).for_each(|_| _ = server.connect());
        server
    }

    fn connect(&mut self) -> &mut Rig {
        let index = self.players.len();
        let mut player = self.home.visit(&self.host, NAMES[index], Some(index as u8));
        player.now = self.players.first().map_or(player.now, |first| first.now);
        self.players.push(player);
        self.ticks(1);
        &mut self.players[index]
    }

    /// Gives a player a new connection with the same key, and gives back their old one.
    fn reconnect(&mut self, player: usize) -> Rig {
        let mut new = self.home.visit(&self.host, NAMES[player], Some(player as u8));
        new.now = self[player].now;
        std::mem::replace(&mut self[player], new)
    }

    fn ticks(&mut self, count: u32) {
        (0..count).for_each(|_| self.wait(TICK));
    }

    fn wait(&mut self, time: Duration) {
        self.players.iter_mut().for_each(|player| _ = player.wait(time));
    }

    /// Lets time pass until a player's screen shows `words`.
    #[track_caller]
    fn until(&mut self, player: usize, words: &str) {
        for _ in 0..100 {
            if self[player].shows(words) {
                return;
            }
            self.ticks(6);
        }
        self[player].sees(words);
    }

    /// `mode` is how the menu begins its row.
    fn enter(&mut self, player: usize, mode: &str, room: &str) {
        self[player].choose("Play together").choose(&format!("{mode} in a room by name")).tap(room).tap("\n");
        self.ticks(1);
    }

    /// Puts everybody in one room, and waits out the countdown.
    fn begin(&mut self, mode: &str) {
        (0..self.players.len()).for_each(|player| self.enter(player, mode, "den"));
        self.ready();
    }

    fn ready(&mut self) {
        self.players.iter_mut().for_each(|player| _ = player.tap("\n"));
        self.ticks(2);
        self[0].sees("Starting in 3");
        self.wait(Duration::from_secs(3));
    }
}

impl std::ops::Index<usize> for Server {
    type Output = Rig;

    fn index(&self, player: usize) -> &Rig {
        &self.players[player]
    }
}

impl std::ops::IndexMut<usize> for Server {
    fn index_mut(&mut self, player: usize) -> &mut Rig {
        &mut self.players[player]
    }
}

#[track_caller]
fn line_with(player: &mut Rig, words: &str) -> String {
    player.sees(words).text().lines().find(|line| line.contains(words)).unwrap().to_owned()
}
