//! The examples in the manual, tried on the real binary.

use std::path::{Path, PathBuf};

use crate::harness::Home;

fn pages() -> Vec<(PathBuf, String)> {
    let root = Path::new(env!("CARGO_MANIFEST_DIR"));
    let docs = std::fs::read_dir(root.join("docs")).unwrap().map(|entry| entry.unwrap().path());
    let pages = docs
        .chain(["README.md", "CHANGELOG.md", "CONTRIBUTING.md"].map(|name| root.join(name)))
        .filter(|path| path.extension().is_some_and(|end| end == "md"));
    pages.map(|path| (path.clone(), std::fs::read_to_string(path).unwrap())).collect()
}

/// Every TOML example says what it is, after `toml` on its first line.
#[test]
fn toml_examples_load_and_example_levels_can_be_finished() {
    let mut tried = 0;
    for (page, text) in pages() {
        for example in text.split("```toml").skip(1) {
            let (kind, example) = example.split("```").next().unwrap().split_once('\n').unwrap();
            let home = Home::new();
            home.write("example.toml", example);
            home.write("level.toml", "tiles = '@F'");
            let arguments: &[&str] = match kind.trim() {
                "level" => &["check", "example.toml", "--solve"],
                "tables" => {
                    let tiles = format!("tiles = '''{}\n@F{}'''", "\n.".repeat(20), ".".repeat(120));
                    home.write("example.toml", &format!("{tiles}\n{example}"));
                    &["check", "example.toml"]
                }
                "excerpt" => {
                    example.parse::<toml::Table>().unwrap();
                    continue;
                }
                "config" => &["check", "level.toml", "--config", "example.toml"],
                "run" => &["replay", "example.toml", "--level", "level.toml", "--trace"],
                "tune" => {
                    home.write("config.toml", "sound.files.jump = 'example.toml'");
                    assert_eq!(home.run(&["check", "config.toml"]).2, "");
                    &["check", "config.toml"]
                }
                "pack" => {
                    home.write("pack/pack.toml", example);
                    for file in example.split('"').filter(|quoted| quoted.ends_with(".toml")) {
                        // With gems and a secret exit, to open the others.
                        let level = "tiles = '1@2222F'\nlegend = { 1 = { kind = 'flag', secret = true }, 2 = 'gem' }";
                        home.write(&format!("pack/{file}"), level);
                    }
                    for sprite in example.split("sprite = \"").skip(1).filter_map(|rest| rest.split('"').next()) {
                        home.write(&format!("pack/sprites/{sprite}.txt"), "like walker");
                    }
                    &["check", "pack"]
                }
                other => {
                    panic!("{}: {other:?} is not level, tables, excerpt, config, run, tune or pack", page.display())
                }
            };
            let (status, _, errors) = home.run(arguments);
            assert_eq!(status, 0, "{}:\n{example}\n{errors}", page.display());
            tried += 1;
        }
    }
    assert!(tried > 0);
}

/// With `--help` last, a command is parsed in full but not run.
#[test]
fn example_commands_are_accepted() {
    let home = Home::new();
    for (page, text) in pages() {
        for line in text.lines().filter_map(|line| line.strip_prefix("    tilehop ").or(line.strip_prefix("tilehop ")))
        {
            let command = line.split(['#', '>', '|', '[']).next().unwrap().split("  ").next().unwrap();
            let (status, _, errors) = home.run(&Vec::from_iter(command.split_whitespace().chain(["--help"])));
            assert_eq!(status, 0, "{}: tilehop {line}\n{errors}", page.display());
        }
    }
}

#[test]
fn links_lead_somewhere() {
    for (page, text) in pages() {
        for target in text.split("](").skip(1).filter_map(|rest| rest.split([')', '#']).next()) {
            assert!(target.contains("://") || page.with_file_name(target).exists(), "{}: {target}", page.display());
        }
    }
}
