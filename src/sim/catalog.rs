//! Every kind of thing there is. The default legend, the editor's palette and docs/reference.md come from this table.

use super::Kind;
use super::kinds::*;

#[rustfmt::skip]
pub(super) static CATALOG: &[&Kind] = &[
    &tiles::AIR, &tiles::GROUND, &tiles::STONE, &tiles::PLATFORM, &tiles::ICE, &tiles::SPIKES, &tiles::LAVA, &tiles::PIPE,
    &barrier::BARRIER, &lift::LIFT, &falling_platform::FALLING_PLATFORM,

    &tiles::BRICK, &tiles::QUESTION, &tiles::POWER_BLOCK, &tiles::HIDDEN, &tiles::SPENT, &tiles::SPRING, &tiles::GATE,
    &cannon::CANNON,

    &tiles::COIN,
    &power_up::MUSHROOM, &power_up::FIRE_FLOWER, &power_up::ICE_FLOWER, &power_up::STAR, &power_up::LIFE,
    &throwable::ROCK, &throwable::TORCH,

    &walker::WALKER, &shelled::SHELLED, &shelled::SENTRY, &walker::SPIKED,
    &walker::WINGED_WALKER, &shelled::WINGED_SHELLED, &shelled::WINGED_SENTRY, &walker::WINGED_SPIKED,
    &plant::PLANT, &boss::BOSS,

    &tiles::BUSH, &tiles::FLOWER, &tiles::TREE, &tiles::HOUSE, &tiles::CLOUD, &tiles::LAMP, &tiles::BACKWALL,

    &markers::START, &flag::FLAG, &markers::CHECKPOINT, &markers::SIGN, &markers::WARP,

    &ball::FIREBALL, &ball::ICEBALL, &cannon::SHOT, &weapon::BOULDER, &weapon::FLAME, &weapon::SPEAR,
];
