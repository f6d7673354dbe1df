//! Logic in the editor: its form, its wires, and the edits that must keep it.

use super::*;

const LEVEL: &str = "tiles = '''
..............
.%............
..............
@...........GF
##############
'''

[legend]
G = { kind = 'gate', channel = 3 }
";

const LOGIC: &str = "
# The gate is slow.
[[logic]]
channel = 3
all = 1 # the switch
delay = 2
";

fn home(level: &str) -> Home {
    let home = Home::without_releases();
    home.write("level.toml", level);
    home
}

fn open_logic(rig: &mut Rig) -> &mut Rig {
    rig.keys("l").keys("↑↑↑\n").sees("Logic")
}

#[test]
fn logic_is_added_for_the_channel_that_waits_and_its_wires_are_drawn() {
    let home = home(LEVEL);
    let mut rig = open(&home, "level.toml");
    open_logic(&mut rig).keys("a↓1 99").sees("Type channels from 1 to 63").keys("\x1b1\n↓↓↓↓↓2\n\x1b");
    rig.sees("all [1], delay 2").keys("\x1b^s").comes_to_see("3:all,delay");
    assert_eq!(read(&home, "level.toml"), format!("{LEVEL}\n[[logic]]\nchannel = 3\nall = [1]\ndelay = 2\n"));
    rig.keys("z^s");
    assert_eq!(read(&home, "level.toml"), LEVEL);
}

#[test]
fn a_change_keeps_the_comments_and_so_does_removal() {
    let home = home(&format!("{LEVEL}{LOGIC}"));
    let mut rig = open(&home, "level.toml");
    open_logic(&mut rig).keys("\n→↓↓↓↓↓↓→\x1b\x1b^s");
    assert_eq!(read(&home, "level.toml"), format!("{LEVEL}{}", LOGIC.replace("= 3", "= 4").replace("= 2", "= 2.5")));
    open_logic(&mut rig).keys("⌫\x1b^s");
    assert_eq!(read(&home, "level.toml"), format!("{LEVEL}# The gate is slow.\n# the switch\n"));
}

#[test]
fn a_flip_keeps_the_logic_and_a_copy_takes_it_to_another_level() {
    let home = home(&format!("{LEVEL}{LOGIC}"));
    open(&home, "level.toml").keys("kf^ac^s");
    let flipped = read(&home, "level.toml");
    assert!(flipped.contains("\nFG.") && flipped.ends_with(LOGIC), "{flipped}");

    home.write("other.toml", LEVEL.split("\n[legend]").next().unwrap());
    open(&home, "other.toml").keys("v v ^s");
    assert_eq!(read(&home, "other.toml").matches("[[logic]]\nchannel = 3\nall = [1]\ndelay = 2\n").count(), 1);
}
