//! What is wrong with a pack's art and sound.

use std::collections::BTreeSet;

use crate::game::content::{EFFECT_FOLDER, MUSIC_FOLDER, PackContent, SPRITE_FOLDER, is_content_path};
use crate::game::level::{PACK_FILE, Pack, is_level_name, unknown_sprites};
use crate::game::load::Usage;
use crate::game::sound::SoundBank;
use crate::render::Art;
use crate::sim::Form;
use crate::support::{FileError, Folder};

/// Decodes all of a pack's art and sound, used or not, and gives what is wrong with it.
pub fn content_problems(content: &PackContent) -> Vec<FileError> {
    Art::of(content).decode_all();
    SoundBank::of(content).decode_all();
    content.files.problems()
}

/// The errors, and then the warnings.
pub fn examine(pack: &Pack, content: &PackContent) -> (Vec<FileError>, Vec<FileError>) {
    // A draft that is not listed yet uses art too.
    let mut texts = BTreeSet::from_iter(pack.levels.iter().map(|level| level.file.clone()).chain([PACK_FILE.into()]));
    if pack.files().has(PACK_FILE) {
        texts.extend(pack.files().list("").into_iter().filter(|name| is_level_name(name) && !is_content_path(name)));
    }
    texts.extend(pack.characters.thing_files.iter().cloned());
    let usage = Usage::of(&content.files, texts.iter().filter_map(|file| pack.source(file).ok()));
    let mut warnings = Vec::from_iter(usage.unused.into_values());
    warnings.extend(in_other_formats(pack, content, &usage.used));
    if let Ok(source) = pack.source(PACK_FILE) {
        warnings.extend(unknown_sprites(&source, &content.files).into_iter().map(|problem| source.error(problem)));
    }
    warnings.extend(pack.characters.things.warnings.iter().cloned());
    warnings.extend(missing_hero_forms(content, &usage.used));

    let sound_folders =
        [EFFECT_FOLDER, MUSIC_FOLDER].map(|it| content.files.shown(it).to_string_lossy().to_lowercase());
    let is_sound =
        |error: &FileError| sound_folders.iter().any(|it| error.source.name().to_lowercase().starts_with(it));
    let unused = BTreeSet::from_iter(warnings.iter().map(|warning| warning.source.name()));
    // All that is wrong with a sound of an unknown name is that nothing uses it.
    let errors =
        content_problems(content).into_iter().filter(|it| !(is_sound(it) && unused.contains(it.source.name())));
    let coded = |error: FileError| {
        let code = if is_sound(&error) { "bad-sound" } else { "bad-art" };
        error.coded(code)
    };
    (errors.map(coded).collect(), warnings)
}

/// Pictures and sounds in formats that the game does not read, unless a file of the same name is used in their place.
fn in_other_formats(pack: &Pack, content: &PackContent, used: &BTreeSet<String>) -> Vec<FileError> {
    const PICTURES: [&str; 6] = ["bmp", "gif", "jpeg", "jpg", "svg", "webp"];
    const SOUNDS: [&str; 7] = ["aac", "aif", "aiff", "m4a", "mid", "opus", "wma"];
    let replaced = BTreeSet::from_iter(used.iter().map(|file| Folder::stem(file)));
    let mut warnings = Vec::new();
    for (folder, extensions, code, formats) in [
        (SPRITE_FOLDER, &PICTURES[..], "unused-art", ".png or .txt"),
        (EFFECT_FOLDER, &SOUNDS, "unused-sound", ".wav, .flac, .mp3 or .ogg"),
        (MUSIC_FOLDER, &SOUNDS, "unused-sound", ".wav, .flac, .mp3 or .ogg"),
    ] {
        for file in pack.files().list(folder).into_iter().filter(|file| !replaced.contains(&Folder::stem(file))) {
            if file.rsplit_once('.').is_some_and(|(_, extension)| extensions.contains(&&*extension.to_lowercase())) {
                let message = format!("nothing uses this file; save it as {formats}");
                warnings.push(FileError::whole(&content.files.shown(&file), message).coded(code).warning());
            }
        }
    }
    warnings
}

/// A hero who is drawn in only some forms turns into the game's own in the others.
fn missing_hero_forms(content: &PackContent, used: &BTreeSet<String>) -> Option<FileError> {
    let file_of = |form: Form| {
        let mut sprites = content.files.names_in(SPRITE_FOLDER).filter(|file| used.contains(*file));
        sprites.find(|file| Folder::stem(file) == form.sprite())
    };
    let drawn = Form::ALL.into_iter().find_map(file_of)?;
    // The game's fire and ice forms are dyed copies of the big one, and so follow the pack's.
    let missing = [Form::Small, Form::Big].into_iter().filter(|&form| file_of(form).is_none());
    let names = Vec::from_iter(missing.map(|form| format!("`{}`", form.sprite())));
    let message = format!("the hero turns into the game's own in other forms; also draw {}", names.join(" and "));
    let warning = FileError::whole(&content.files.shown(drawn), message).coded("missing-hero-form").warning();
    (!names.is_empty()).then_some(warning)
}
