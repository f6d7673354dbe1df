//! Every kind of thing there is. The default legend, the editor's palette and docs/reference.md come from this table.

use super::Kind;
use super::kinds::*;
use super::things::built_in as tables;
use super::tiles::*;

#[rustfmt::skip]
pub(super) static CATALOG: &[&Kind] = &[
    &plain::AIR, &plain::GROUND, &plain::STONE, &plain::PLATFORM, &plain::ICE,
    &hazards::SPIKES, &hazards::LAVA, &plain::PIPE,
    &barrier::BARRIER, &lift::LIFT, &falling_platform::FALLING_PLATFORM,
    &slope::UP, &slope::DOWN,
    &slope::GENTLE_UP_LOW, &slope::GENTLE_UP_HIGH, &slope::GENTLE_DOWN_HIGH, &slope::GENTLE_DOWN_LOW,
    &plain::LADDER, &plain::VINE, &plain::WATER, &conveyor::CONVEYOR, &wind::WIND,

    &blocks::BRICK, &blocks::QUESTION, &blocks::POWER_BLOCK, &blocks::HIDDEN, &blocks::SPENT,
    &spring::SPRING, &cannon::CANNON,

    &coin::COIN,
    &power_up::MUSHROOM, &power_up::FIRE_FLOWER, &power_up::ICE_FLOWER, &power_up::STAR, &power_up::LIFE,
    &throwable::ROCK, &throwable::TORCH, &collectibles::GEM, &jar::JAR,

    &tables::WALKER, &shelled::SHELLED, &shelled::SENTRY, &tables::SPIKED,
    &tables::WINGED_WALKER, &shelled::WINGED_SHELLED, &shelled::WINGED_SENTRY, &tables::WINGED_SPIKED,
    &plant::PLANT, &boss::BOSS, &burr::BURR, &tables::IRONBACK, &fish::FISH,
    &tables::BRAMBLE, &tables::SCORPION, &tables::CRAB, &tables::GOLEM, &tables::KING,

    &fire_bar::FIRE_BAR, &crusher::CRUSHER, &spawner::SPAWNER, &flood::FLOOD, &chaser::CHASER,

    &collectibles::KEY, &lock::LOCK, &switches::SWITCH, &switches::SWITCH_BLOCK, &plate::PLATE, &switches::GATE, &door::DOOR,
    &sensor::SENSOR,

    &scenery::BUSH, &scenery::FLOWER, &scenery::TREE, &scenery::HOUSE, &scenery::CLOUD, &scenery::LAMP,
    &scenery::BACKWALL, &scenery::SCENERY,

    &markers::START, &flag::FLAG, &checkpoint::CHECKPOINT, &markers::SIGN, &markers::WARP,
    &area::AREA, &area::ARENA, &scroller::SCROLLER, &focus::FOCUS,
    &character::CHARACTER, &level_door::LEVEL_DOOR,

    &ball::FIREBALL, &ball::ICEBALL, &cannon::SHOT, &weapon::BOULDER, &weapon::FLAME, &weapon::SPEAR,
    &boss_hazards::THORNS, &boss_hazards::BLAZE, &boss_hazards::RIPPLE, &boss_hazards::BREAKER,
    &boss_hazards::TREMOR, &boss_hazards::DRIP, &boss_hazards::STALACTITE,
];
