//! Publishing a pack's zip. Each limit is checked before the work that it bounds.

use std::io::Cursor;
use std::path::Path;

use zip::ZipArchive;

use super::clearing::{self, Proof, next_turn};
use super::limits::{self, LARGEST_RUN};
use super::{PublishService, Refusal, Turns};
use crate::game::content::{PackContent, SPRITE_FOLDER, THEME_FOLDER};
use crate::game::level::{LoadedLevel, Pack};
use crate::game::load::{self, LevelEntry, Loaded};
use crate::game::run::Run;
use crate::game::store::Player;
use crate::online::database::{ClearedPack, Code};
use crate::render::{Art, png_pixels};
use crate::support::{FileError, printable};

/// What messages call the zip.
const ZIP_NAME: &str = "pack.zip";

const MOST_FILES: usize = 1000;
const MOST_UNPACKED_BYTES: usize = 6 << 20;
const MOST_LEVELS: usize = 64;
// Of all its levels together.
const MOST_LEVEL_BYTES: usize = 1 << 20;
const MOST_TILES: usize = 1 << 20;

const MOST_THEMES: usize = 8;
const MOST_PIXELS_OF_A_PNG: usize = 1 << 20;
/// A sheet counts once for each sprite that is cut from it.
const MOST_PIXELS_READ: usize = 16 << 20;
/// Of all decoded frames.
const MOST_DOTS: usize = 1 << 20;
/// In tiles. A level's weight counts hitboxes, so a picture may not be far larger than one.
const LONGEST_FRAME_SIDE: i32 = 6;

pub(super) fn open(zip: &[u8]) -> Result<Loaded, FileError> {
    load::open_zip(Path::new(ZIP_NAME), zip)
}

impl PublishService {
    pub(super) fn publish_pack(&self, maker: &Player, zip: &[u8], turns: &Turns) -> Result<Code, Refusal> {
        if let Some(code) = self.database.same_pack(maker, zip)? {
            return Ok(code);
        }
        self.limits.has_room_for_pack(self.database.counts(maker)?)?;
        check_index(zip)?;
        self.limits.count_try(&self.database, maker)?;
        let loaded = open(zip)?;
        let levels = load_levels(&loaded, turns)?;
        check_art(&levels[0].content, turns)?;

        let mut proofs = Vec::new();
        for (entry, level) in loaded.levels.iter().zip(&levels) {
            proofs.push(clearing::clear(level, &self.rules, self.stored_run(entry)?, turns)?);
        }
        let mut difficulty = 0;
        for (level, proof) in levels.iter().zip(&proofs).filter(|(_, proof)| proof.partners.is_empty()) {
            // One estimate that outlasts its turn is enough.
            let Some(grade) = clearing::grade(level, &self.rules, proof, turns)? else { break };
            difficulty = grade.max(difficulty);
        }
        next_turn(turns)?;
        let title = &title_of(&loaded.into_pack()?, &levels[0]);
        let new = ClearedPack { maker, title, zip, difficulty, levels: levels.len() as u32 };
        self.database.add_pack(&new, |counts| self.limits.has_room_for_pack(counts))
    }

    fn stored_run(&self, entry: &LevelEntry) -> Result<Option<Proof>, FileError> {
        entry.source_beside("run.toml").ok().map(|source| Run::parse(&source, &self.rules).map(Proof::from)).transpose()
    }
}

/// A pack with no title goes by the name of its first level, since an upload has no name of its own.
fn title_of(pack: &Pack, first: &LoadedLevel) -> String {
    pack.written_title().filter(|title| !title.is_empty()).unwrap_or_else(|| first.level.name.clone())
}

fn ensure_at_most(count: usize, most: usize, what: &str) -> Result<(), Refusal> {
    if count <= most { Ok(()) } else { Err(Refusal::Other(format!("the pack is past the limit of {most} {what}"))) }
}

/// Unpacking holds each file to the size that the index gives.
fn check_index(zip: &[u8]) -> Result<(), Refusal> {
    let broken = |error| Refusal::Other(format!("the file cannot be read as a zip: {error}"));
    let mut archive = ZipArchive::new(Cursor::new(zip)).map_err(broken)?;
    ensure_at_most(archive.len(), MOST_FILES, "files")?;
    let mut total = 0_usize;
    for index in 0..archive.len() {
        let file = archive.by_index_raw(index).map_err(broken)?;
        let (name, size) = (printable(file.name()), usize::try_from(file.size()).unwrap_or(usize::MAX));
        if name.to_lowercase().ends_with(".toml") {
            ensure_at_most(size.div_ceil(1 << 10), LARGEST_RUN >> 10, &format!("KiB for a TOML file, in {name}"))?;
        }
        total = total.saturating_add(size);
    }
    ensure_at_most(total.div_ceil(1 << 20), MOST_UNPACKED_BYTES >> 20, "MiB, unpacked")
}

/// There is at least one.
fn load_levels(loaded: &Loaded, turns: &Turns) -> Result<Vec<LoadedLevel>, Refusal> {
    loaded.ensure_levels()?;
    ensure_at_most(loaded.levels.len(), MOST_LEVELS, "levels")?;
    let (mut levels, mut bytes, mut tiles) = (Vec::new(), 0, 0);
    for entry in &loaded.levels {
        next_turn(turns)?;
        let source = entry.source()?;
        limits::check_length(&source)?;
        bytes += source.text().len();
        ensure_at_most(bytes.div_ceil(1 << 10), MOST_LEVEL_BYTES >> 10, "KiB of levels")?;
        let level = entry.build(source)?.limited()?;
        tiles += level.level.tiles.len();
        ensure_at_most(tiles, MOST_TILES, "tiles in all its levels")?;
        levels.push(level);
    }
    Ok(levels)
}

/// A server plays no sound, so that is never decoded.
fn check_art(content: &PackContent, turns: &Turns) -> Result<(), Refusal> {
    ensure_at_most(content.files.names_in(THEME_FOLDER).count(), MOST_THEMES, "themes")?;
    for name in content.files.names_in(SPRITE_FOLDER) {
        let what = format!("pixels for a PNG, in {}", printable(name));
        ensure_at_most(png_pixels(&content.files.bytes(name)?), MOST_PIXELS_OF_A_PNG, &what)?;
    }
    // It has a copy of its own, so that nothing is kept of art that is refused.
    let (art, mut dots, mut full_art_dots) = (Art::of_afresh(content), 0, 0);
    for cost in art.sprite_costs() {
        dots += cost.dots;
        full_art_dots += cost.full_art_dots;
        ensure_at_most(dots, MOST_DOTS, "pixels in all its sprites' frames")?;
        ensure_at_most(cost.pixels_read, MOST_PIXELS_READ, "pixels read from PNGs, where a sheet counts for each use")?;
        let what = format!("tiles each way for a frame, in the sprite `{}`", printable(&cost.name));
        ensure_at_most(cost.longest_side as usize, LONGEST_FRAME_SIDE as usize, &what)?;
        next_turn(turns)?;
    }
    ensure_at_most(dots + art.enlarged_dots(full_art_dots), MOST_DOTS, "pixels in all its sprites' frames")?;
    art.decode_all().into_iter().next().map_or(Ok(()), |problem| Err(problem.into()))
}
