//! The sprites that a file names. Any name is read, so that a level still opens when it is parted from its art.

use std::collections::BTreeSet;
use std::sync::LazyLock;

use super::LevelFile;
use crate::game::content::{ContentFiles, SPRITE_FOLDER};
use crate::sim::{SPRITE, USUAL_SPRITE, Value, lasting};
use crate::support::{Field, Fields, Folder, Problem, Source, is_slip_of, same_name};

const LONGEST_NAME: usize = 64;
const MOST_SHOWN: usize = 20;

pub fn read_sprite_name(field: &Field) -> Result<&'static str, Problem> {
    let text = field.text(LONGEST_NAME)?;
    // It is made a file's stem, which takes care of letter case and accents.
    let (sprite, pose) = text.split_once(':').map_or((&*text, None), |(sprite, pose)| (sprite, Some(pose.trim())));
    let sprite = Folder::stem(&format!("{}.txt", sprite.trim()));
    Ok(lasting(&pose.map_or(sprite.clone(), |pose| format!("{sprite}:{pose}"))))
}

/// A `sprite` setting without its pose.
pub fn without_pose(name: &str) -> &str {
    name.split_once(':').map_or(name, |(sprite, _)| sprite)
}

/// The names of a pack's sprites in order, and then those of the game and its campaign.
pub fn sprite_names(files: &ContentFiles) -> Vec<&'static str> {
    static BUILT_IN: LazyLock<BTreeSet<&str>> = LazyLock::new(|| {
        let files = [Folder::assets(), Folder::campaign()].map(|folder| folder.list(SPRITE_FOLDER)).concat();
        files.iter().map(|file| lasting(&Folder::stem(file))).collect()
    });
    let own = BTreeSet::from_iter(files.names_in(SPRITE_FOLDER).map(|file| lasting(&Folder::stem(file))));
    own.iter().chain(BUILT_IN.difference(&own)).copied().collect()
}

impl LevelFile {
    /// Whether it names a sprite that nothing has. Finding where takes a second reading of its text.
    pub(super) fn lacks_sprites(&self) -> bool {
        let things = self.legend.values().chain(self.objects.iter().map(|object| &object.thing));
        let settings = things.map(|thing| &thing.settings).chain(self.pins.kinds.values());
        let named =
            settings.filter_map(|it| if let Value::Choice(name) = it.get(SPRITE.name)? { Some(*name) } else { None });
        named.chain(self.backdrops.sprites()).any(|name| !self.vocabulary.has_sprite(name))
    }
}

/// A warning at each `sprite` of a level's or a pack's text that neither `files` nor the game has.
pub fn unknown_sprites(source: &Source, files: &ContentFiles) -> Vec<Problem> {
    let (known, mut warnings) = (sprite_names(files), Vec::new());
    let mut check = |field: &Field| {
        let Ok(name) = read_sprite_name(field).map(without_pose) else { return };
        if name == USUAL_SPRITE || known.contains(&name) || warnings.len() == MOST_SHOWN {
            return;
        }
        let advice = match known.iter().find(|known| is_slip_of(name, known)) {
            Some(meant) => format!("did you mean `{meant}`?"),
            None => format!("draw it in the pack as sprites/{name}.txt or .png"),
        };
        warnings
            .push(field.problem(format!("there is no sprite `{name}`; {advice}")).coded("unknown-sprite").warning());
    };
    let search = |file: Fields| {
        let has_sprites = |field: &&Field| {
            ["legend", "objects", "kinds", "backdrop", "backdrops", "credits"]
                .iter()
                .any(|table| same_name(field.key, table))
        };
        file.rest().iter().filter(has_sprites).for_each(|field| each_sprite(field, &mut check));
        Ok(())
    };
    source.parse(search).ok();
    warnings
}

fn each_sprite(field: &Field, visit: &mut dyn FnMut(&Field)) {
    if field.is_table() {
        field.table().map(Fields::rest).iter().flatten().for_each(|inner| each_sprite(inner, visit));
    } else if field.is_list() {
        field.list(usize::MAX).iter().flatten().for_each(|item| each_sprite(item, visit));
    } else if same_name(field.key, SPRITE.name) {
        visit(field);
    }
}
