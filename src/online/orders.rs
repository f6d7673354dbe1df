//! What `tilehop admin` asks of a running server. Orders and answers pass through the database.

use std::fs::{File, TryLockError};
use std::path::Path;
use std::time::{Duration, Instant};
use std::{io, thread};

use anyhow::{Context, ensure};
use serde::{Deserialize, Serialize};

use super::database::{self, Database, Failure};
use super::{Host, Visit};

/// A running server holds a lock on this file in its data folder.
const LOCK_FILE: &str = "serve.lock";
const PATIENCE: Duration = Duration::from_secs(15);
const KICKED: &str = "the host has ended your game";

#[derive(Debug, Serialize, Deserialize)]
pub enum Order {
    Who,
    /// Ends the games with these ids.
    Kick(Vec<u64>),
    Say(String),
}

/// A game, as the host sees it. An order is answered with those that it reached.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct OnlinePlayer {
    pub id: u64,
    /// As the other players see it, such as `bob#2`. `None` while they are choosing one.
    pub name: Option<String>,
    /// The key that stands for the player. A guest has none.
    pub key: Option<String>,
    pub address: String,
    pub doing: String,
}

/// Marks a data folder as served, until the file is dropped.
pub fn mark_as_served(data_dir: &Path) -> io::Result<File> {
    let file = File::options().create(true).truncate(false).read(true).write(true).open(data_dir.join(LOCK_FILE))?;
    file.lock_shared()?;
    Ok(file)
}

impl Order {
    /// Waits for the server's answer. `None` if no server is running on `data_dir`.
    pub fn send(&self, database: &Database, data_dir: &Path) -> anyhow::Result<Option<Vec<OnlinePlayer>>> {
        let lock = File::open(data_dir.join(LOCK_FILE)).map(|file| file.try_lock());
        if !matches!(lock, Ok(Err(TryLockError::WouldBlock))) {
            return Ok(None);
        }
        let (order, deadline) = (database.place_order(&serde_json::to_string(self)?)?, Instant::now() + PATIENCE);
        let mut answer = None;
        while answer.is_none() && Instant::now() < deadline {
            thread::sleep(Duration::from_millis(20));
            answer = database.answer_to(order)?;
        }
        database.remove_order(order)?;
        let answer = answer.context("the server does not answer; see its log")?;
        ensure!(!answer.is_empty(), "the server is another version of Tilehop, and does not know that order");
        Ok(Some(serde_json::from_str(&answer)?))
    }
}

impl Host {
    /// From now on, carries out the host's orders and bans.
    pub fn take_orders(&self) {
        let (host, mut last_order) = (self.clone(), 0);
        self.database.watch_other_programs(move || {
            host.end_banned_games().and_then(|()| host.answer_orders(&mut last_order)).map_err(Failure::from).is_ok()
        });
    }

    fn end_banned_games(&self) -> database::Result<()> {
        for visit in self.visits.all() {
            self.ban_on(&visit.visitor)?.inspect(|reason| visit.end(reason));
        }
        Ok(())
    }

    fn answer_orders(&self, last_order: &mut i64) -> database::Result<()> {
        for (number, request) in self.database.orders_after(*last_order)? {
            *last_order = number;
            let reached = serde_json::from_str(&request).ok().map(|order| self.carry_out(&order)).transpose()?;
            let answer = reached.and_then(|reached| serde_json::to_string(&reached).ok());
            self.database.answer_order(number, &answer.unwrap_or_default())?;
        }
        Ok(())
    }

    fn carry_out(&self, order: &Order) -> database::Result<Vec<OnlinePlayer>> {
        let mut visits = self.visits.all();
        match order {
            Order::Who => {}
            Order::Kick(ids) => visits.retain(|visit| ids.contains(&visit.id)),
            Order::Say(_) => visits.retain(|visit| visit.member().is_some()),
        }
        let reached = visits.iter().map(|visit| self.describe(visit)).collect();
        for visit in visits {
            match order {
                Order::Who => {}
                Order::Kick(_) => visit.end(KICKED),
                Order::Say(text) => _ = visit.member().inspect(|member| member.tell(format!("The host says: {text}"))),
            }
        }
        reached
    }

    fn describe(&self, visit: &Visit) -> database::Result<OnlinePlayer> {
        let member = visit.member();
        Ok(OnlinePlayer {
            id: visit.id,
            name: member.as_ref().map(|member| member.name.clone()),
            key: visit.visitor.key.as_deref().map(|key| self.database.first_key(key)).transpose()?,
            address: visit.visitor.address.to_string(),
            doing: member.map_or("choosing a name".into(), |member| member.doing()),
        })
    }
}
