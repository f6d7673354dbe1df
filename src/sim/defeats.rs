//! Enemies that share a channel, which comes on once they have all fallen.

use std::sync::Arc;

use super::actor::{Actor, Status};
use super::behavior::ActorClass;
use super::course::{Course, PlacementId};
use super::reader::SettingsReader;
use super::{Category, Channel, World};

/// Every enemy has this setting, after those that its kind asks for.
pub(super) fn read_fall_channel(category: Category, reader: &mut SettingsReader) -> Option<Channel> {
    let summary = "the one that comes on once all that share it have fallen, or 0 for none";
    (category == Category::Enemies).then(|| reader.channel_if_any(summary)).flatten()
}

impl World {
    /// Call before finished actors are dropped.
    pub(super) fn note_defeats(&mut self) {
        for index in 0..self.actors.len() {
            if matches!(self.actors[index].status, Status::Squashed(_) | Status::Knocked | Status::Gone) {
                let actor = self.actors[index];
                self.count_as_fallen(&actor);
            }
        }
    }

    /// Counts an enemy towards its channel, for good. A kind calls this for one that is beaten but stays about.
    pub(super) fn count_as_fallen(&mut self, actor: &Actor) {
        let (Some(wiring), Some(id)) = (&mut self.wiring, actor.placement) else { return };
        let spec = self.terrain.course.spec(actor.spec);
        if let Some(channel) = spec.fall_channel.filter(|_| spec.class != ActorClass::Boss)
            && let Err(place) = wiring.defeated.binary_search(&id)
        {
            Arc::make_mut(&mut wiring.defeated).insert(place, id);
            self.turn_on_if_all_fell(channel);
        }
    }

    /// Whether a boss, or an enemy that has a channel, has fallen.
    pub fn has_fallen(&self, id: PlacementId) -> bool {
        self.fallen.contains(&id)
            || self.wiring.as_ref().is_some_and(|wiring| wiring.defeated.binary_search(&id).is_ok())
    }

    /// A boss stays beaten through a death, so its channel stays on. That of other enemies needs a checkpoint.
    pub(super) fn turn_on_if_all_fell(&mut self, channel: Channel) {
        let course = self.terrain.course.clone();
        let Some(group) = course.circuit.groups.get(&channel) else { return };
        if !group.iter().all(|&id| self.has_fallen(id)) {
            return;
        }
        self.terrain.progress.beaten.set(channel.number(), true);
        self.set_channel(channel, true, None);
        if group.iter().any(|id| self.fallen.contains(id)) {
            self.respawn.progress.beaten.set(channel.number(), true);
            self.respawn.progress.channels.set(channel.number(), true);
        }
    }

    /// A group that had been beaten as the attempt began does not come back.
    pub(super) fn keep_beaten_enemies_away(&mut self, course: &Course) {
        let beaten = self.terrain.progress.beaten;
        let groups = course.circuit.groups.iter().filter(|(channel, _)| beaten.contains(channel.number()));
        let mut enemies = Vec::from_iter(groups.flat_map(|(_, group)| group).copied());
        enemies.retain(|id| !course.bosses.contains(id));
        enemies.sort_unstable();
        for &id in &enemies {
            self.take(id);
        }
        if let Some(wiring) = &mut self.wiring {
            wiring.defeated = Arc::new(enemies);
        }
    }
}
