//! The plan of a level: three motifs, each met twice and harder the second time, with rests between.

use std::collections::{BTreeMap, BTreeSet};

use super::motif::{Motif, MotifSet};
use super::piece::Piece;
use super::place::Place;
use super::strip::Strip;
use crate::game::level::FORMAT;
use crate::game::solve::Rng;
use crate::support::Source;

/// A letter is a motif's next piece, `-` a rest and `!` a checkpoint.
const RHYTHMS: [&str; 6] = ["aa-b!b-c!-c", "a-ab!-c-b!c", "ab-a!c-b!-c", "a-bb!-cc!-a", "ab-c!-a-b!c", "a-a!b-c!-cb"];

/// What a walker in a piece may turn into, besides the creatures of the place. Each difficulty opens one more.
const ENEMIES: [char; 6] = ['e', 'k', 'r', 'w', 'y', 'K'];

/// Stands in for each motif's own symbols, so that two motifs never share one.
const SPARE_SYMBOLS: &str = "123456789abdjsvz";

/// The plain ground between pieces.
const BREATHER: &str = "....";

pub struct LevelPlan<'a> {
    motif_set: &'a MotifSet,
    difficulty: usize,
    theme: &'a str,
    motifs: Vec<&'a Motif>,
    rhythm: &'static str,
}

/// The level's `[legend]`, as it grows.
#[derive(Default)]
struct Legend(BTreeMap<char, toml::Value>);

impl Legend {
    fn symbol_for(&mut self, thing: &toml::Value) -> char {
        let known = self.0.iter().find(|&(_, other)| other == thing).map(|(&symbol, _)| symbol);
        let symbol = known.or(SPARE_SYMBOLS.chars().nth(self.0.len())).unwrap_or('.');
        self.0.insert(symbol, thing.clone());
        symbol
    }
}

impl<'a> LevelPlan<'a> {
    pub fn compose(motif_set: &'a MotifSet, difficulty: u8, rng: &mut Rng) -> Self {
        let lead = rng.one_of(&motif_set.motifs);
        let theme = rng.one_of(&lead.themes);
        let mut others = Vec::from_iter(motif_set.motifs.iter().filter(|motif| motif.themes.contains(theme)));
        let mut motifs = vec![lead];
        while motifs.len() < 3 {
            // A second move would make light of the pieces that were drawn for the first.
            let has_move = motifs.iter().any(|motif| !motif.moves.is_empty());
            others.retain(|&other| {
                !motifs.iter().any(|&it| std::ptr::eq(it, other)) && (other.moves.is_empty() || !has_move)
            });
            motifs.push(*rng.one_of(&others));
        }
        // The one that gives the name has the last word, in most rhythms.
        motifs.reverse();
        Self { motif_set, difficulty: difficulty.into(), theme, motifs, rhythm: rng.one_of::<&str>(&RHYTHMS) }
    }

    pub fn to_toml(&self, label: &str, rng: &mut Rng) -> anyhow::Result<String> {
        let (mut legend, place) = (Legend::default(), Place::load(self.theme)?);
        let strip = self.play(&place, &mut legend, rng);
        let name = format!("{label}{} and {}", rng.one_of(&self.motifs[2].nouns), rng.one_of(&self.motifs[0].nouns));
        let mut text = format!("format = {FORMAT}\nname = {}\n", toml::Value::from(name));
        text += &format!("theme = \"{}\"\ntiles = '''\n{}'''\n", self.theme, strip.picture());
        text += &format!("objects = [\n{}]\n", place.scenery(&strip, rng));
        let moves = BTreeSet::from_iter(self.motifs.iter().flat_map(|motif| &motif.moves));
        text += &table("moves", moves.iter().map(|name| format!("{name} = true\n")));
        let used = legend.0.iter().filter(|&(&symbol, _)| strip.has(symbol));
        text += &table("legend", used.map(|(symbol, thing)| format!("{symbol} = {thing}\n")));
        text += &table("kinds", place.sprites.iter().map(|(kind, sprite)| format!("{kind}.sprite = \"{sprite}\"\n")));
        Ok(self.motif_set.campaign.with_things_used(&Source::new("generated.toml", &text)))
    }

    fn play(&self, place: &Place, legend: &mut Legend, rng: &mut Rng) -> Strip {
        let (mut strip, mut times_met) = (Strip::default(), [0; 3]);
        let mut rests = Vec::from_iter(&self.motif_set.rests);
        strip.add(&Piece::from("......M...\n\n\n..@.......\n##########".to_owned()));
        for beat in self.rhythm.chars() {
            let piece = match beat {
                '!' => Piece::flat(".!"),
                '-' => {
                    // A rest leads back towards the height of the start.
                    let climb = |rest: &Piece| (rest.exit() - rest.entrance()) * strip.height;
                    let index =
                        (0..3).map(|_| rng.roll(rests.len() as u32) as usize).min_by_key(|&at| climb(rests[at]));
                    rests.swap_remove(index.unwrap_or(0)).clone()
                }
                letter => {
                    let index = letter as usize - 'a' as usize;
                    let motif = self.motifs[index];
                    if let Some(hint) = motif.hint.as_ref().filter(|_| times_met[index] == 0) {
                        let sign = toml::Table::from_iter([
                            ("kind".into(), "sign".into()),
                            ("text".into(), hint.clone().into()),
                        ]);
                        strip.add(&Piece::flat(&format!("{}....", legend.symbol_for(&sign.into()))));
                    }
                    let piece = &motif.pieces[self.difficulty - 1 + times_met[index]];
                    times_met[index] += 1;
                    piece.respelt(|symbol| motif.legend.get(&symbol).map_or(symbol, |thing| legend.symbol_for(thing)))
                }
            };
            strip.add(&piece.respelt(|symbol| match symbol {
                'e' if rng.roll(2) == 0 => legend.symbol_for(&rng.one_of(&place.creatures).as_str().into()),
                'e' => *rng.one_of(&ENEMIES[..=self.difficulty]),
                _ => symbol,
            }));
            strip.add(&Piece::flat(BREATHER));
        }
        strip.add(&Piece::flat("....F....."));
        strip
    }
}

/// Nothing, if it has no lines.
fn table(name: &str, lines: impl Iterator<Item = String>) -> String {
    let lines = String::from_iter(lines);
    if lines.is_empty() { lines } else { format!("\n[{name}]\n{lines}") }
}
