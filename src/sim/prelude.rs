//! What nearly every kind needs.

pub(super) use super::actor::{Activity, Actor, Status};
pub(super) use super::ask::{Ask, Choice, choice};
pub(super) use super::behavior::{Attack, Behavior, Contact, Meeting, Nature, Surroundings, Touch};
pub(super) use super::mover::Heading;
pub(super) use super::terrain::Surface;
pub(super) use super::tile::{Bump, Solidity, Traits};
pub(super) use super::{
    Category, Channel, Effect, Event, Facing, Figure, HeroId, Input, Kind, Landmark, Layer, Links, Rect, Situation,
    TICK, Tile, TilePos, Vec2, World, ticks,
};
