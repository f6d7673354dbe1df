//! The simulation: a [`World`] that advances a sixtieth of a second at a time.
//!
//! It knows no file, clock or terminal, so the same inputs give the same run on every machine.
//! Start reading at [`World::step`].

mod actor;
mod actors;
mod air_combo;
mod area_rules;
mod areas;
mod assisting;
mod backdrop;
mod behavior;
mod bit_set;
mod catalog;
mod channels;
mod chunks;
mod cost;
mod course;
mod cutscene;
mod defeats;
mod directions;
mod entry;
mod event;
mod footprint;
mod geometry;
mod hero;
mod heroes;
mod input;
mod inspect;
mod interner;
mod jump_arc;
mod kind;
mod kinds;
mod level;
mod logic;
mod looks;
mod mover;
mod own_kind;
mod party;
mod pins;
mod pools;
mod pounding;
mod prelude;
mod presets;
mod probe;
mod progress;
mod reader;
mod riding;
mod rules;
mod scene;
mod scoring;
mod setting;
mod setting_table;
mod slopes;
mod survey;
mod talk;
mod terrain;
#[cfg(test)]
mod tests;
mod theme;
mod things;
mod tiles;
mod touching;
mod track;
mod waking;
mod wiring;
mod world;

pub use area_rules::AreaRules;
pub use areas::SMALLEST_VIEW;
pub use backdrop::{Backdrop, BackdropLayer, Drawing, FarSprite, FlatShape, Silhouette, Swatch};
pub use bit_set::BitSet;
pub use channels::{Channel, Links};
pub use cost::{MOST_PLACED_WEIGHT, weight_of};
pub use cutscene::{Cutscene, Pan, SceneAction, SceneStep, Stage, Trigger};
pub use entry::Entry;
pub use event::{Death, Event, Motion, Outcome, Sweep, TickReport};
pub use geometry::{EPSILON, Facing, GridSize, Rect, Sides, TilePos, TileSpan, Vec2};
pub use hero::{AvailableMoves, Form, Hero, HeroState, Move, MoveParticles, MoveTraits, Moves, Reach};
pub use heroes::{HeroId, Heroes};
pub use input::{Footing, Input};
pub use interner::{lasting, try_lasting};
pub use jump_arc::{JumpArc, Pace};
pub use kind::{Category, Kind, KindId, Needs, Thing};
pub use kinds::checkpoint::CHECKPOINT;
pub use kinds::collectibles::{GEM, KEY};
pub use kinds::flag::FLAG;
pub use kinds::markers::{SIGN, START};
pub use level::{Level, Placement};
pub use logic::Logic;
pub use looks::{LevelLooks, Looks, Piece, PieceGrid, Plane, SPRITE, USUAL_SPRITE, sprite_of_kind};
pub use own_kind::{OwnKind, OwnKinds};
pub use pins::{BaseRules, Pins};
pub use presets::Preset;
pub use probe::Ground;
pub use progress::{Exit, LevelProgress};
pub use rules::{Assists, HeroRules, KindSettings, Physics, RULES_VERSION, Rules, Score};
pub use scene::{BossBar, Effect, Figure, Layer, Scene};
pub use setting::{Own, OwnNames, Role, Setting, Settings, Shape, Value};
pub(crate) use setting_table::setting_table;
pub use setting_table::{Derived, DerivedFlag, Scalar, SettingTable};
pub use survey::{Landmark, Situation};
pub use talk::{LONGEST_LINE, MOST_LINES, Speech};
use terrain::SolidKind;
pub use theme::{ColorRole, Look, Rgb, Theme};
pub use things::{Names, OwnSetting, Part, Reference, StateTable, Word};
pub use tiles::slope::Slope;
pub use tiles::{Content, Hundredths, Scenery, Tile, Wire};
pub use waking::LARGEST_VIEW;
pub use wiring::Counters;
pub use world::World;

pub const TICKS_PER_SECOND: u32 = 60;

/// The length of a tick, in seconds.
pub const TICK: f64 = 1.0 / TICKS_PER_SECOND as f64;

/// The nearest whole number of ticks.
pub fn ticks(seconds: f64) -> u32 {
    (seconds * f64::from(TICKS_PER_SECOND) + 0.5) as u32
}
