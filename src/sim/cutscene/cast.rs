//! What a level's scenes mean for the things in them, even while no scene is on.

use std::collections::BTreeMap;

use super::{Cutscene, Performer, SceneAction, SceneStep};
use crate::sim::behavior::ActorClass;
use crate::sim::course::PlacementId;
use crate::sim::kind::Spec;
use crate::sim::{KindSettings, Thing};

/// Each list is in order.
#[derive(Default)]
pub(in crate::sim) struct Cast {
    /// Those that are not in the level until a scene has them appear.
    pub offstage: Vec<PlacementId>,
    moved: Vec<PlacementId>,
}

impl Cast {
    pub fn of(scenes: &[Cutscene]) -> Self {
        let (mut begins_offstage, mut moved) = (BTreeMap::new(), Vec::new());
        for (id, step) in scenes.iter().flat_map(Cutscene::steps_of_cast) {
            match step.action {
                SceneAction::Appear | SceneAction::Leave => {
                    begins_offstage.entry(id).or_insert(step.action == SceneAction::Appear);
                }
                SceneAction::Walk(_) | SceneAction::Fly(_) => moved.push(id),
                _ => {}
            }
        }
        moved.sort_unstable();
        Self { offstage: begins_offstage.into_iter().filter_map(|(id, is)| is.then_some(id)).collect(), moved }
    }

    /// One that a scene moves never sleeps, since it would wake where it was placed.
    pub fn is_moved(&self, id: PlacementId) -> bool {
        self.moved.binary_search(&id).is_ok()
    }
}

impl Cutscene {
    fn steps_of_cast(&self) -> impl Iterator<Item = (PlacementId, &SceneStep)> {
        self.steps.iter().filter_map(|step| match self.performer(step)? {
            Performer::Placed(id) => Some((id, step)),
            Performer::Hero => None,
        })
    }
}

impl Thing {
    /// Whether it is part of the level's shape, which no scene can change.
    pub fn is_fixed(&self) -> bool {
        matches!(Spec::new(self, &KindSettings::new()).class, ActorClass::Barrier | ActorClass::Area(_))
    }
}
