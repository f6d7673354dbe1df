use super::*;
use crate::game::library::Memory;
use crate::sim::Theme;

const LEVEL: &str = "tiles = '@..F'";

/// Runs `test` on the disk and on a private shelf, each of which holds `files` under the folder that it is given.
fn on_every_shelf(files: &[(&str, &str)], test: impl Fn(&dyn Shelf, &Path)) {
    let home = tempfile::tempdir().unwrap();
    for (shelf, root) in [(&Files::new(None) as &dyn Shelf, home.path()), (&Memory::default(), Path::new(""))] {
        files.iter().for_each(|(name, text)| shelf.write(&root.join(name), text).unwrap());
        test(shelf, root);
    }
}

#[test]
fn a_broken_pack_is_the_error_of_every_path_into_it() {
    let manifest = "levels = ['a.toml', 'w/b.toml']\n[physics]\njump_hieght = 2";
    let files = [("p/pack.toml", manifest), ("p/a.toml", LEVEL), ("p/w/b.toml", LEVEL), ("p/c.toml", LEVEL)];
    on_every_shelf(&files, |shelf, root| {
        for path in ["p", "p/pack.toml", "p/a.toml", "p/w/b.toml", "p/c.toml"] {
            let error = open_on(shelf, &root.join(path)).err().expect(path).one_line();
            assert!(error.contains("pack.toml:3:1") && error.contains("jump_hieght"), "{path}: {error}");
        }
    });
}

#[test]
fn an_unlisted_level_plays_as_its_neighbours_do_and_is_named() {
    let manifest = "levels = ['a.toml']\nphysics.jump_height = 6\nenemies.moth = { like = 'walker', symbol = 'z' }";
    let level = "tiles = '@.zF'";
    let files = [("p/pack.toml", manifest), ("p/a.toml", level), ("p/b.toml", level), ("p/w/c.toml", level)];
    on_every_shelf(&files, |shelf, root| {
        let load = |path| open_on(shelf, &root.join(path)).unwrap().level().unwrap();
        let listed = load("p/a.toml");
        assert!(listed.warnings.is_empty() && !listed.level.pins.physics.is_empty());
        for unlisted in ["p/b.toml", "p/w/c.toml"].map(load) {
            assert_eq!(unlisted.play_digest(&Rules::default()), listed.play_digest(&Rules::default()));
            assert!(unlisted.warnings[0].message.contains("does not list"));
        }
    });
}

#[test]
fn the_pack_that_lists_a_level_wins_over_a_nearer_one() {
    let files = [("p/pack.toml", "title = 'Outer'\nlevels = ['w/a.toml']"), ("p/w/pack.toml", "title = 'Inner'")];
    on_every_shelf(&files, |shelf, root| {
        let title = |path| pack_of(shelf, &root.join(path)).unwrap().map(|pack| pack.title);
        assert_eq!(
            ["p/w/a.toml", "p/w/b.toml", "c.toml"].map(title),
            [Some("Outer".into()), Some("Inner".into()), None]
        );
    });
}

#[test]
fn a_folder_inside_a_pack_has_the_packs_rules_and_art() {
    let (home, disk) = (tempfile::tempdir().unwrap(), Files::new(None));
    let level = format!("theme = 'grove'\n{LEVEL}");
    for (name, text) in [("pack.toml", "physics.jump_height = 6"), ("themes/grove.toml", ""), ("w/a.toml", &level)] {
        disk.write(&home.path().join("p").join(name), text).unwrap();
    }
    let folder = Pack::load(&home.path().join("p/w")).unwrap();
    let level = folder.level(&folder.levels[0]).unwrap().level;
    assert!(level.look.theme == Theme::Own("grove") && !level.pins.physics.is_empty());
    assert_eq!(LoadedLevel::load(&home.path().join("p/themes/../w/a.toml")).unwrap().level, level);
    assert_eq!(pack_of(&disk, &home.path().join("p/../a.toml")), Ok(None));
}
