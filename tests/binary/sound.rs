//! The real binary, playing to a real sound server.

use crate::harness::{Home, Kind, SoundServer, Terminal, eventually, peak};

const SECOND: usize = 44_100;
const FLAT: &str = "name = 'Flat'\ntiles = '''\n......\n......\n......\n@....F\n######\n'''";

fn play(home: &Home, server: &SoundServer, level: &str, sound: &str) -> Terminal {
    home.write("level.toml", level);
    home.write("config.toml", &format!("[sound]\n{sound}"));
    let terminal = Terminal::start(Kind::Kitty, (80, 24), server.serving(home.tilehop(&["play", "level.toml"])));
    terminal.wait_for_picture();
    terminal
}

#[track_caller]
fn wait_to_hear(server: &SoundServer, loudness: impl Fn(f32) -> bool) {
    assert!(eventually(|| loudness(peak(&server.record(SECOND / 2))).then_some(())).is_some());
}

/// How soon is measured by `benches/live`.
#[test]
#[ignore = "needs pulseaudio and parec"]
fn a_jump_breaks_the_silence() {
    let home = Home::new();
    let server = SoundServer::start(&home);
    let terminal = play(&home, &server, FLAT, "music_volume = 0");
    wait_to_hear(&server, |peak| peak == 0.0);
    terminal.tap(" ");
    eventually(|| (peak(&server.take()) > 0.01).then_some(())).expect("no jump was heard");
}

#[test]
#[ignore = "needs pulseaudio and parec"]
fn music_plays_until_a_pause_or_muting() {
    let home = Home::new();
    let server = SoundServer::start(&home);
    let terminal = play(&home, &server, FLAT, "volume = 0\nmusic_volume = 0.5");
    wait_to_hear(&server, |peak| peak > 0.01);
    for key in ["p", "m"] {
        terminal.tap(key);
        wait_to_hear(&server, |peak| peak == 0.0);
        terminal.tap(key);
        wait_to_hear(&server, |peak| peak > 0.01);
    }
}

#[test]
#[ignore = "needs pulseaudio and parec"]
fn the_loudest_effect_over_the_loudest_music_does_not_clip() {
    let home = Home::new();
    let server = SoundServer::start(&home);
    home.write("roar.toml", &format!("step = 1\n{}", "[[voices]]\nvolume = 1\nnotes = 'c3 - -'\n".repeat(8)));
    let terminal = play(&home, &server, FLAT, "volume = 1\nmusic_volume = 1\nfiles.jump = 'roar.toml'");
    let loudest = eventually(|| {
        terminal.tap(" ");
        Some(peak(&server.record(SECOND))).filter(|&peak| peak > 0.8)
    });
    assert!(loudest.unwrap() < 0.95, "{loudest:?}");
}

#[test]
fn with_no_sound_server_the_game_plays_and_a_missing_file_is_reported() {
    let home = Home::new();
    home.write("level.toml", FLAT);
    home.write("config.toml", "[sound.files]\njump = 'gone.wav'");
    let terminal = Terminal::start(Kind::Kitty, (80, 24), home.tilehop(&["play", "level.toml"]));
    terminal.wait_for("gone.wav: cannot be read");
    terminal.press('d');
    terminal.wait_for("Level clear");

    let (status, _, errors) = home.run(&["check", "config.toml"]);
    assert!(status == 0 && errors.contains("warning: ") && errors.contains("config.toml:2:8"), "{errors}");
}

#[test]
#[ignore = "needs pulseaudio and parec"]
fn doctor_finds_the_server_however_it_is_named_and_plays_a_test() {
    let home = Home::new();
    let server = SoundServer::start(&home);
    let socket = home.path("pulse.socket").display().to_string();
    let host = std::fs::read_to_string("/proc/sys/kernel/hostname").unwrap();
    std::os::unix::fs::symlink(&socket, home.path("native")).unwrap();
    let conf = home.write("own.conf", &format!("default-server = {socket}"));
    for (variable, value) in [
        ("PULSE_SERVER", socket.clone()),
        ("PULSE_SERVER", format!("{} {{{}}}unix:{socket}", home.path("gone").display(), host.trim())),
        ("PULSE_RUNTIME_PATH", home.path("").display().to_string()),
        ("PULSE_CLIENTCONFIG", conf.display().to_string()),
    ] {
        let mut command = home.tilehop(&["doctor"]);
        command.env(variable, &value);
        let terminal = Terminal::start(Kind::Kitty, (80, 24), command);
        terminal.wait_for("Null Output, through PulseAudio");
        let hear = || eventually(|| (peak(&server.take()) > 0.01).then_some(())).expect(&value);
        hear();
        wait_to_hear(&server, |peak| peak == 0.0);
        terminal.tap("t");
        hear();
        wait_to_hear(&server, |peak| peak == 0.0);
    }
}
