//! Scenes in the editor: their forms, and the edits that must keep them.

use super::*;

const LEVEL: &str = "tiles = '''
..............
@.1..........F
##############
'''

[legend]
1 = { kind = 'character', name = 'Gran' }
";

const SCENE: &str = "
# The opening.
[[scenes]]
steps = [
  { walk = [4, 1], who = 'Gran' }, # she comes
  { face = 'left', who = 'Gran' },
]
";

fn home(level: &str) -> Home {
    let home = Home::without_releases();
    home.write("level.toml", level);
    home
}

fn open_scenes(rig: &mut Rig) -> &mut Rig {
    rig.keys("l");
    (0..10).any(|_| rig.keys("↑").text().lines().any(|line| line.contains("▸ scenes")));
    rig.keys("\n").sees("New scene")
}

#[test]
fn a_scene_is_made_in_the_forms_and_undone() {
    let home = home(LEVEL);
    let mut rig = open(&home, "level.toml");
    open_scenes(&mut rig).keys("nnHello\n↓Gran\n\x1b").sees("Gran: Hello").keys("\x1b\x1b^s");
    let scene = "\n[[scenes]]\nat = \"start\"\nsteps = [\n  { say = \"Hello\", who = \"Gran\" },\n]\n";
    assert_eq!(read(&home, "level.toml"), format!("{LEVEL}{scene}"));
    rig.keys("zzz^s");
    assert_eq!(read(&home, "level.toml"), LEVEL);
}

#[test]
fn a_flip_takes_the_scenes_along_and_keeps_their_comments() {
    let home = home(&format!("{LEVEL}{SCENE}"));
    open(&home, "level.toml").keys("kf^s");
    let flipped = read(&home, "level.toml").replace('"', "'");
    assert!(flipped.ends_with(&SCENE.replace("[4, 1]", "[9, 1]").replace("left", "right")), "{flipped}");
}
