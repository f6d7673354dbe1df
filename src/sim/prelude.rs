//! What nearly every kind needs.

pub(super) use super::actor::{Activity, Actor, Status};
pub(super) use super::behavior::{ActorClass, Attack, Behavior, Contact, Meeting, Surroundings, Touch};
pub(super) use super::mover::Heading;
pub(super) use super::reader::{Choice, SettingsReader, choice};
pub(super) use super::terrain::SolidKind;
pub(super) use super::tiles::{Bump, Solidity, Traits};
pub(super) use super::{
    Category, Channel, Effect, Event, Facing, Figure, HeroId, Input, Kind, Landmark, Layer, Links, Needs, Rect, Role,
    Situation, TICK, Tile, TilePos, Vec2, World, ticks,
};
