//! Measures the real binary, on Linux.
//!
//!     cargo bench --features internals --bench live [-- local | sound | bytes | slow-link | large-window | load | together
//!         | load-uncompressed | worst-level]
//!
//! `sound` needs PulseAudio, and `load` and `worst-level` need `taskset`. All the rest but `local` need OpenSSH's client, and
//! `large-window` needs its server too.

#[cfg(unix)]
mod course;
#[cfg(unix)]
#[path = "../../tests/binary/harness/mod.rs"]
#[expect(dead_code, reason = "the tests use the rest")]
mod harness;
#[cfg(unix)]
mod load;
#[cfg(unix)]
mod local;
#[cfg(unix)]
mod measure;
#[cfg(unix)]
mod slow_link;
#[cfg(unix)]
mod sound;
#[cfg(unix)]
mod together;
#[cfg(unix)]
mod worst_level;

fn main() {
    #[cfg(unix)]
    for (name, run) in [
        ("local", local::run as fn()),
        ("sound", sound::run),
        ("bytes", slow_link::bytes),
        ("slow-link", slow_link::run),
        ("large-window", slow_link::large),
        ("load", load::run),
        ("load-uncompressed", load::uncompressed),
        ("together", together::run),
        ("worst-level", worst_level::run),
    ] {
        let chosen = std::env::args().skip(1).find(|argument| !argument.starts_with('-'));
        if chosen.is_none_or(|chosen| chosen == name) {
            run();
        }
    }
}
