//! A level goes up by itself only if it then plays as its maker played it.

use super::{Refusal, limits};
use crate::game::content::PackContent;
use crate::game::level::{LoadedLevel, Unpinned};
use crate::game::run::Run;
use crate::sim::{Level, Pins, Rules};

const SEND_A_ZIP: &str = "make a zip with `tilehop export LEVEL -o FILE.zip --pin`, and publish that";

pub fn check_shelf_level(level: &LoadedLevel) -> Result<(), Refusal> {
    check(level, "publish the whole pack, by choosing its pack.toml on your shelf")
}

/// A recording knows the things, themes and rules that its level was played with.
pub fn check_recording(run: &Run, host_rules: &Rules) -> Result<(), Refusal> {
    // If the level is broken, publishing it says where.
    let content = PackContent::of_vocabulary(run.vocabulary.clone());
    let Some(Ok(level)) = run.level.clone().map(|source| LoadedLevel::parse_with(source, content)) else {
        return Ok(());
    };
    check(&level, SEND_A_ZIP)?;
    let pins = &level.level.pins;
    let played_under = run.rules.pinned(pins);
    let unpinned = Unpinned::towards(pins, &played_under);
    if unpinned.is_empty() || [host_rules, &run.default_rules()].iter().any(|rules| played_under == rules.pinned(pins))
    {
        return Ok(());
    }
    let reason =
        format!("this run was played with {unpinned}, from a pack or a config, which the level by itself lacks");
    Err(Refusal::Other(format!("{reason}; {SEND_A_ZIP}")))
}

fn check(level: &LoadedLevel, advice: &str) -> Result<(), Refusal> {
    // Its name may come from its file's, and a pack may have kinds that it does not use.
    let as_played = |loaded: &LoadedLevel| Level {
        name: String::new(),
        own_kinds: Default::default(),
        is_limited: false,
        pins: Pins::default().overlaid(&loaded.level.pins),
        ..Level::clone(&loaded.level)
    };
    let lacks_art = |alone: &LoadedLevel| alone.warnings.iter().any(|warning| warning.code == "unknown-sprite");
    let reason = match limits::load_alone(level.source.text()).ok().filter(|it| as_played(it) == as_played(level)) {
        Some(alone) if lacks_art(&alone) => {
            "this level names sprites that the game lacks, and would be drawn without them"
        }
        Some(_) => return Ok(()),
        None => "this level takes rules, things or a theme from its pack, and would be different without them",
    };
    Err(Refusal::Other(format!("{reason}; {advice}")))
}
