//! A pack's credits, as its pack.toml gives them.

use super::Pack;
use super::sprite_names::read_sprite_name;
use crate::sim::{Theme, lasting};
use crate::support::{Field, Folder, Problem};

const MOST_CARDS: usize = 200;
const MOST_SPRITES: usize = 4;
/// As much as can be read in the time that a card stays, and fits over the picture at 80x24.
const LONGEST_TEXT: usize = 400;

/// One card of the credits.
#[derive(Clone, Debug, PartialEq)]
pub struct Credit {
    pub heading: String,
    pub text: String,
    /// Who stands under the words. A name may end in `:POSE`.
    pub sprites: Vec<&'static str>,
    pub theme: Theme,
}

impl Credit {
    pub(super) fn read_all(field: &Field) -> Result<Vec<Self>, Problem> {
        let mut cards: Vec<Self> = Vec::new();
        for card in field.list(MOST_CARDS)? {
            cards.push(Self::read(&card, cards.last().map_or(Theme::default(), |last| last.theme))?);
        }
        Ok(cards)
    }

    fn read(field: &Field, last_theme: Theme) -> Result<Self, Problem> {
        let mut table = field.table()?;
        let card = Self {
            heading: table.read("heading", |field| field.text(Pack::LONGEST_LINE))?.unwrap_or_default(),
            text: table.read("text", |field| field.prose(LONGEST_TEXT))?.unwrap_or_default(),
            sprites: table.read("sprite", read_sprites)?.unwrap_or_default(),
            theme: table.read("theme", read_theme)?.unwrap_or(last_theme),
        };
        table.finish().map(|()| card)
    }
}

/// One name, or a list of them.
fn read_sprites(field: &Field) -> Result<Vec<&'static str>, Problem> {
    if field.is_list() {
        return field.list(MOST_SPRITES)?.iter().map(read_sprite_name).collect();
    }
    Ok(vec![read_sprite_name(field)?])
}

/// Any name is read, since pack.toml is parsed before its themes are listed.
fn read_theme(field: &Field) -> Result<Theme, Problem> {
    let name = Folder::stem(&format!("{}.toml", field.text(Pack::LONGEST_LINE)?.trim()));
    Ok(Theme::ALL.into_iter().find(|theme| theme.name() == name).unwrap_or_else(|| Theme::Own(lasting(&name))))
}
