//! The commands that need no terminal: `replay --trace`, `init`, `completions` and `man`, and where the config comes from.

use serde_json::Value;

use crate::harness::Home;

const LEVEL: &str = "tiles = '''\n........\n.@.o...F\n########\n'''";

fn trace(home: &Home, inputs: &str, more: &[&str]) -> Vec<Value> {
    home.write("level.toml", LEVEL);
    home.write("run.toml", &format!("inputs = [{inputs}]"));
    let (status, out, errors) = home.run(&[&["replay", "run.toml", "--level", "level.toml", "--trace"], more].concat());
    assert_eq!((status, errors.as_str()), (0, ""));
    out.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

#[test]
fn a_trace_line_has_its_fixed_form() {
    let home = Home::new();
    trace(&home, "'1'", &[]);
    assert_eq!(
        home.run(&["replay", "run.toml", "--level", "level.toml", "--trace"]).1.trim(),
        r#"{"tick":1,"x":1.125,"y":1.0,"w":0.75,"h":1.0,"vx":0.0,"vy":0.0,"grounded":true,"state":"idle","form":"small","coins":0,"score":0,"outcome":"playing"}"#
    );
}

#[test]
fn a_trace_stops_when_the_attempt_ends() {
    let lines = trace(&Home::new(), "'500 right'", &[]);
    let [.., before, last] = lines.as_slice() else { panic!("too short") };
    assert_eq!((&before["outcome"], &before["score"]), (&"playing".into(), &50.into()));
    assert_eq!((&last["outcome"], &last["score"], &last["coins"]), (&"won".into(), &150.into(), &1.into()));
}

#[test]
fn the_config_is_the_named_one_else_this_folders_else_the_users() {
    let home = Home::new();
    let speed = |more: &[&str]| trace(&home, "'30 right'", more)[29]["vx"].as_f64().unwrap();
    assert_eq!(speed(&[]), 4.7);
    home.write("config/tilehop/config.toml", "physics.walk_speed = 1");
    home.write("config.toml", "theme = 'onedark'\n[editor]\nmouse = false\n[keys.normal]\nC-s = ':w'");
    assert_eq!(speed(&[]), 1.0);
    home.write("config.toml", "[phisics]\nwalk_speed = 2");
    assert!(home.run(&["check", "level.toml"]).2.contains("did you mean `physics`?"));
    home.write("config.toml", "physics.walk_speed = 2");
    assert_eq!(speed(&[]), 2.0);
    home.write("mine.toml", "physics.walk_speed = 3");
    assert_eq!(speed(&["--config", "mine.toml"]), 3.0);
}

#[test]
fn a_bad_file_is_status_1_with_its_place_and_bad_usage_is_status_2() {
    let home = Home::new();
    home.write("run.toml", "inputs = ['5 jmup']");
    let (status, out, errors) = home.run(&["replay", "run.toml", "--trace"]);
    assert_eq!((status, out.as_str()), (1, ""));
    assert!(errors.contains("run.toml:1:11") && errors.contains("did you mean `jump`?"), "{errors}");
    assert_eq!(home.run(&["replay"]).0, 2);
}

#[test]
fn init_writes_files_that_check_passes_and_never_overwrites() {
    let home = Home::new();
    assert_eq!(home.run(&["init"]).0, 0);
    assert_eq!(home.run(&["init", "--level", "1", "mine.toml"]).0, 0);
    assert_eq!(home.run(&["init", "--level", "First Steps"]).0, 0);
    assert_eq!(home.run(&["check", "mine.toml", "first-steps.toml", "--config", "config.toml"]).0, 0);

    let path = home.write("config.toml", "# my work");
    assert_eq!(home.run(&["init"]).0, 1);
    assert_eq!(std::fs::read_to_string(path).unwrap(), "# my work");
}

#[test]
fn the_manual_page_has_every_command_and_flag_of_the_help() {
    let home = Home::new();
    let (status, page, _) = home.run(&["man"]);
    assert!(status == 0 && page.contains(".TH TILEHOP 6") && page.contains(".SH EXAMPLES"), "{page}");
    let page = page.replace("\\-", "-");
    let mut commands = vec![String::new()];
    while let Some(command) = commands.pop() {
        let help = home.run(&Vec::from_iter(command.split_whitespace().chain(["-h"]))).1;
        let heading = if command.is_empty() { ".SH OPTIONS".into() } else { format!(".SS \"tilehop{command}\"") };
        let section = page.split_once(&heading).expect(&heading).1.split("\n.SS").next().unwrap();
        for flag in help.lines().filter_map(|line| line.split_whitespace().next()).filter(|it| it.starts_with("--")) {
            let is_inherited = flag == "--config" || flag == "--data-dir" && command.starts_with(" admin ");
            assert!(section.contains(flag) || is_inherited, "{heading} lacks {flag}");
        }
        let listed = help.lines().skip_while(|&line| line != "Commands:").skip(1);
        let names = listed.map_while(|line| line.split_whitespace().next()).filter(|&name| name != "help");
        commands.extend(names.map(|name| format!("{command} {name}")));
    }
    assert!(page.contains(".SS \"tilehop admin ban\""));
}

#[test]
fn completions_know_the_commands() {
    for shell in ["bash", "zsh", "fish"] {
        assert!(Home::new().run(&["completions", shell]).1.contains("save-runs"));
    }
}
