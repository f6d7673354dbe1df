//! The levels and packs that players have published.

use rusqlite::{Connection, OptionalExtension, Row, params};

use super::{Code, Database, Result, rows, value};
use crate::game::store::{Player, TimedRun};

const COLUMNS: &str = "code, key, maker, name, difficulty, likes, attempts, clears, pack_levels";

/// What a list shows of a published level or pack.
#[derive(Clone, Debug, PartialEq)]
pub struct Listing {
    pub code: Code,
    pub maker: Player,
    pub name: String,
    /// From 1 to 5, or 0 if it could not be estimated.
    pub difficulty: u8,
    pub likes: u32,
    /// By others than its maker.
    pub attempts: u32,
    pub clears: u32,
    /// How many levels it has, if it is a pack.
    pub pack_levels: Option<u32>,
}

/// What was published, as its maker sent it.
#[derive(Clone, Debug, PartialEq)]
pub enum PublishedFile {
    Level(String),
    /// A zip.
    Pack(Vec<u8>),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ListOrder {
    Newest,
    MostLiked,
    Easiest,
    Hardest,
    /// One player's, newest first.
    Own,
}

/// A level that has been cleared, and is about to be published.
pub struct ClearedLevel<'a> {
    pub maker: &'a Player,
    pub name: &'a str,
    pub text: &'a str,
    pub difficulty: u8,
    pub winning_run: &'a TimedRun,
}

/// A pack whose levels have all been cleared.
pub struct ClearedPack<'a> {
    pub maker: &'a Player,
    pub title: &'a str,
    pub zip: &'a [u8],
    pub difficulty: u8,
    pub levels: u32,
}

impl Listing {
    fn read(row: &Row) -> Result<Self> {
        Ok(Self {
            code: row.get("code")?,
            maker: Player::stored(&row.get::<_, String>("maker")?, row.get("key")?),
            name: row.get("name")?,
            difficulty: row.get("difficulty")?,
            likes: row.get("likes")?,
            attempts: row.get("attempts")?,
            clears: row.get("clears")?,
            pack_levels: row.get("pack_levels")?,
        })
    }

    /// In percent. `None` until somebody has tried.
    pub fn clear_rate(&self) -> Option<f64> {
        (self.attempts > 0).then(|| 100.0 * f64::from(self.clears) / f64::from(self.attempts))
    }
}

impl ListOrder {
    /// The columns, which have an index, and whether the greatest comes first.
    fn sorting(self) -> (&'static [&'static str], bool) {
        match self {
            Self::Newest | Self::Own => (&["id"], true),
            Self::MostLiked => (&["likes", "id"], true),
            Self::Easiest => (&["difficulty", "id"], false),
            Self::Hardest => (&["difficulty", "id"], true),
        }
    }

    /// Each mentions the viewer's key, `?1`, so that all take the same parameters.
    fn filter(self) -> &'static str {
        if self == Self::Own { "key = ?1" } else { "?1 IS ?1" }
    }
}

/// How many levels are published: everyone's, and one player's. A pack counts as one.
pub struct LevelCounts {
    pub all: u32,
    pub own: u32,
    pub all_packs: u32,
    pub own_packs: u32,
}

fn counts(db: &Connection, player: &Player) -> Result<LevelCounts> {
    Ok(LevelCounts {
        all: value(db, "SELECT count(*) FROM levels", [])?,
        own: value(db, "SELECT count(*) FROM levels WHERE key = ?", [player.key()])?,
        all_packs: value(db, "SELECT count(*) FROM pack_zips", [])?,
        own_packs: value(db, "SELECT count(pack_levels) FROM levels WHERE key = ?", [player.key()])?,
    })
}

fn unused_code(db: &Connection) -> Result<Code> {
    loop {
        let code = Code::from_number(value::<i64>(db, "SELECT random()", [])?.cast_unsigned());
        if !value::<bool>(db, "SELECT EXISTS (SELECT * FROM levels WHERE code = ?)", [&code])? {
            return Ok(code);
        }
    }
}

fn same_pack(db: &Connection, maker: &Player, zip: &[u8]) -> Result<Option<Code>> {
    let sql = "SELECT code FROM levels JOIN pack_zips ON level = id WHERE key = ? AND zip = ?";
    value(db, sql, params![maker.key(), zip]).optional()
}

fn same_level(db: &Connection, maker: &Player, text: &str) -> Result<Option<Code>> {
    let sql = "SELECT code FROM levels JOIN level_texts ON level = id WHERE key = ? AND text = ?";
    value(db, sql, params![maker.key(), text]).optional()
}

impl Database {
    pub fn counts(&self, player: &Player) -> Result<LevelCounts> {
        counts(&self.read(), player)
    }

    /// `most` levels from place `first` on, counted from 0.
    pub fn browse(&self, order: ListOrder, viewer: Option<&str>, first: u32, most: u32) -> Result<Vec<Listing>> {
        let (columns, is_descending) = order.sorting();
        let direction = if is_descending { "DESC" } else { "ASC" };
        let sorting = Vec::from_iter(columns.iter().map(|column| format!("{column} {direction}"))).join(", ");
        let filter = order.filter();
        let sql = format!("SELECT {COLUMNS} FROM levels WHERE {filter} ORDER BY {sorting} LIMIT ?2 OFFSET ?3");
        rows(&self.read(), &sql, params![viewer, most, first], Listing::read)
    }

    pub fn count_levels(&self, order: ListOrder, viewer: Option<&str>) -> Result<u32> {
        let sql = format!("SELECT count(*) FROM levels WHERE {}", order.filter());
        value(&self.read(), &sql, [viewer])
    }

    /// Where a level stands in a list, counted from 0.
    pub fn place_of(&self, code: &Code, order: ListOrder, viewer: Option<&str>) -> Result<Option<u32>> {
        let (columns, is_descending) = order.sorting();
        let (filter, columns, ahead) = (order.filter(), columns.join(", "), if is_descending { '>' } else { '<' });
        let sql = format!(
            "SELECT count(*) FROM levels
             WHERE {filter} AND ({columns}) {ahead} (SELECT {columns} FROM levels WHERE code = ?2)"
        );
        self.listing(code)?.map(|_| value(&self.read(), &sql, params![viewer, code])).transpose()
    }

    pub fn listing(&self, code: &Code) -> Result<Option<Listing>> {
        let sql = format!("SELECT {COLUMNS} FROM levels WHERE code = ?");
        self.read().query_row(&sql, [code], Listing::read).optional()
    }

    pub fn published_file(&self, code: &Code) -> Result<Option<PublishedFile>> {
        let sql = "SELECT text, zip FROM levels LEFT JOIN level_texts ON level_texts.level = id
                   LEFT JOIN pack_zips ON pack_zips.level = id WHERE code = ?";
        let read = |row: &Row| match row.get(0)? {
            Some(text) => Ok(PublishedFile::Level(text)),
            None => row.get(1).map(PublishedFile::Pack),
        };
        self.read().query_row(sql, [code], read).optional()
    }

    /// The code under which `maker` has already published `zip`.
    pub fn same_pack(&self, maker: &Player, zip: &[u8]) -> Result<Option<Code>> {
        same_pack(&self.read(), maker, zip)
    }

    /// The code under which `maker` has already published `text`.
    pub fn same_level(&self, maker: &Player, text: &str) -> Result<Option<Code>> {
        same_level(&self.read(), maker, text)
    }

    /// Adds a level unless `has_room` refuses. `track_of` says where its times will be kept.
    pub fn add_level<E: From<rusqlite::Error>>(
        &self,
        new: &ClearedLevel,
        has_room: impl FnOnce(LevelCounts) -> std::result::Result<(), E>,
        track_of: impl FnOnce(&Code) -> String,
    ) -> std::result::Result<Code, E> {
        let ClearedLevel { maker, name, text, difficulty, winning_run } = *new;
        let code = self.write(|db| -> std::result::Result<Code, E> {
            if let Some(code) = same_level(db, maker, text)? {
                return Ok(code);
            }
            has_room(counts(db, maker)?)?;
            let code = unused_code(db)?;
            db.execute(
                "INSERT INTO levels (code, key, maker, name, track, difficulty) VALUES (?, ?, ?, ?, ?, ?)",
                params![code, maker.key(), maker.name(), name, track_of(&code), difficulty],
            )?;
            db.execute("INSERT INTO level_texts VALUES (last_insert_rowid(), ?, ?)", [winning_run.entries(), text])?;
            Ok(code)
        })?;
        self.notify();
        Ok(code)
    }

    /// Adds a pack unless `has_room` refuses.
    pub fn add_pack<E: From<rusqlite::Error>>(
        &self,
        new: &ClearedPack,
        has_room: impl FnOnce(LevelCounts) -> std::result::Result<(), E>,
    ) -> std::result::Result<Code, E> {
        let ClearedPack { maker, title, zip, difficulty, levels } = *new;
        let code = self.write(|db| -> std::result::Result<Code, E> {
            if let Some(code) = same_pack(db, maker, zip)? {
                return Ok(code);
            }
            has_room(counts(db, maker)?)?;
            let code = unused_code(db)?;
            // It has no one track. Its levels' times are tied to it by their code.
            db.execute(
                "INSERT INTO levels (code, key, maker, name, track, difficulty, pack_levels) VALUES (?, ?, ?, ?, '', ?, ?)",
                params![code, maker.key(), maker.name(), title, difficulty, levels],
            )?;
            db.execute("INSERT INTO pack_zips VALUES (last_insert_rowid(), ?)", [zip])?;
            Ok(code)
        })?;
        self.notify();
        Ok(code)
    }

    /// Its times and likes go with it.
    pub fn remove_level(&self, code: &Code) -> Result<()> {
        self.execute("DELETE FROM levels WHERE code = ?", [code]).map(drop)
    }

    pub fn likes(&self, code: &Code, key: &str) -> Result<bool> {
        let sql = "SELECT EXISTS (SELECT * FROM levels JOIN likes ON level = id WHERE code = ? AND likes.key = ?)";
        value(&self.read(), sql, params![code, key])
    }

    pub fn set_like(&self, code: &Code, key: &str, liked: bool) -> Result<()> {
        let sql = match liked {
            true => "INSERT OR IGNORE INTO likes SELECT id, ?2 FROM levels WHERE code = ?1",
            false => "DELETE FROM likes WHERE key = ?2 AND level = (SELECT id FROM levels WHERE code = ?1)",
        };
        self.execute(sql, params![code, key]).map(drop)
    }

    /// Counts an attempt that has ended towards the level's clear rate, unless it was its maker's.
    pub fn count_attempt(&self, code: &Code, player: &Player, cleared: bool) -> Result<()> {
        let sql = "UPDATE levels SET attempts = attempts + 1, clears = clears + ? WHERE code = ? AND key IS NOT ?";
        self.execute(sql, params![cleared, code, player.key()]).map(drop)
    }

    /// Counts a try at publishing. If the key has made `most` within the hour, gives the seconds to wait instead.
    pub fn count_try(&self, key: &str, most: u32) -> Result<Option<u32>> {
        self.write(|db| {
            db.execute("DELETE FROM tries WHERE second <= unixepoch() - 3600", [])?;
            let sql = "SELECT count(*), ifnull(min(second) - unixepoch(), 0) + 3600 FROM tries WHERE key = ?";
            let (tries, wait): (u32, u32) = db.query_row(sql, [key], |row| Ok((row.get(0)?, row.get(1)?)))?;
            if tries >= most {
                return Ok(Some(wait));
            }
            db.execute("INSERT INTO tries VALUES (?, unixepoch())", [key]).map(|_| None)
        })
    }
}
