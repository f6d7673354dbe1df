//! Keyboards that are not American.

use super::*;

/// A player's keyboard, with the bindings of a `[keys]` table.
struct Desk {
    layout: Layout,
    bindings: Bindings,
}

impl Desk {
    fn new(table: &str) -> Self {
        Self { layout: Layout::default(), bindings: toml::from_str(table).unwrap() }
    }

    fn bindings(&self) -> Bindings {
        self.bindings.clone().on_layout(&self.layout)
    }

    /// `key` is the character typed, then its key's label and place if the terminal reports them.
    fn press(&mut self, key: &str) -> Option<Action> {
        let (typed, cap) = match Vec::from_iter(key.chars())[..] {
            [typed, label, place] => (typed, Some(Keycap { place, label: Some(label) })),
            _ => (key.parse().unwrap(), None),
        };
        let event = self.layout.hear(KeyCode::Char(typed).into(), cap);
        self.bindings().action(&event)
    }
}

#[test]
fn steering_goes_by_place_and_symbols_by_what_was_typed() {
    use Action::{Fire, Help, Left, Mute, Quit, Right, StepRight, Up};
    let russian = [("ввd", Right), ("Ввd", Right), ("ййq", Quit), ("?77", Help), ("юю.", StepRight)];
    let french = [("qqa", Left), ("zzw", Up), ("?,m", Help), (".;,", StepRight), ("mm;", Mute), ("aaq", Quit)];
    let german = [("yyz", Fire), ("?ß-", Help), ("ddd", Right)];
    let characters_alone = [("в", Right), ("Ф", Left), ("й", Quit), ("δ", Right), ("ς", Up), ("d", Right)];
    for keys in [&russian[..], &french, &german, &characters_alone] {
        let mut desk = Desk::new("");
        for &(key, action) in keys {
            assert_eq!(desk.press(key), Some(action), "{key}");
        }
    }
}

#[test]
fn one_telling_key_renames_the_others() {
    for (key, names) in [("zzw", ["Q", "Z", "A"]), ("ввd", ["ф", "ц", "й"]), ("ddd", ["A", "W", "Q"])] {
        let mut desk = Desk::new("");
        desk.press(key);
        assert_eq!([Action::Left, Action::Up, Action::Quit].map(|action| desk.bindings().hint(action)), names);
    }
}

#[test]
fn keys_that_were_bound_by_their_letters_keep_working() {
    let mut french = Desk::new("left = 'q'\njump = 'z'\nquit = 'a'");
    assert_eq!(["qqa", "zzw", "aaq"].map(|key| french.press(key).unwrap()), [Action::Left, Action::Jump, Action::Quit]);
    let mut russian = Desk::new("jump = 'в'");
    assert_eq!(["ввd", "в"].map(|key| russian.press(key).unwrap()), [Action::Jump; 2]);
}
