//! Who is watching whom.

use std::sync::Arc;

use super::Member;

/// While it lasts, those whom it is of can see that its viewer is watching.
#[derive(Default)]
pub struct Viewing {
    /// Each viewer, with whom they watch.
    pairs: Vec<(Arc<Member>, Arc<Member>)>,
}

impl Viewing {
    pub fn set(&mut self, viewer: &Arc<Member>, players: &[Arc<Member>]) {
        if self.pairs.iter().map(|(_, player)| player).eq(players) {
            return;
        }
        for player in players {
            player.state().watchers.push(viewer.clone());
            player.waker.wake();
        }
        *self = Self { pairs: players.iter().map(|player| (viewer.clone(), player.clone())).collect() };
    }
}

impl Drop for Viewing {
    fn drop(&mut self) {
        for (viewer, player) in &self.pairs {
            let watchers = &mut player.state().watchers;
            if let Some(index) = watchers.iter().position(|watcher| watcher == viewer) {
                watchers.remove(index);
            }
            player.waker.wake();
        }
    }
}
