-- A `key` is the SHA-256 of a player's public key, in hexadecimal.

CREATE TABLE saves (
    key TEXT PRIMARY KEY,
    profile TEXT NOT NULL  -- JSON
) STRICT;

CREATE TABLE damaged_saves (
    key TEXT NOT NULL,
    profile TEXT NOT NULL
) STRICT;

CREATE TABLE names (
    id INTEGER PRIMARY KEY,
    skeleton TEXT NOT NULL UNIQUE,  -- the same for names that look alike
    name TEXT NOT NULL,
    key TEXT NOT NULL
) STRICT;
CREATE INDEX names_by_key ON names (key);

CREATE TABLE bans (
    key TEXT PRIMARY KEY
) STRICT;

CREATE TABLE times (
    id INTEGER PRIMARY KEY AUTOINCREMENT,  -- of two equal times, the lower is ahead
    label TEXT NOT NULL,                   -- what `tilehop times` calls it
    track TEXT NOT NULL,
    level TEXT NOT NULL,
    key TEXT,                              -- NULL for a guest
    name TEXT NOT NULL,
    ticks INTEGER NOT NULL,
    inputs TEXT NOT NULL
) STRICT;
CREATE INDEX times_by_place ON times (track, ticks, id, key);

-- The files of a server that had no database, as they were when they were taken in.
CREATE TABLE imported (
    file TEXT PRIMARY KEY,
    digest BLOB NOT NULL
) STRICT;

CREATE TABLE levels (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    code TEXT NOT NULL UNIQUE,
    key TEXT NOT NULL,
    maker TEXT NOT NULL,
    name TEXT NOT NULL,
    track TEXT NOT NULL,
    difficulty INTEGER NOT NULL,
    likes INTEGER NOT NULL DEFAULT 0,
    attempts INTEGER NOT NULL DEFAULT 0,
    clears INTEGER NOT NULL DEFAULT 0
) STRICT;
CREATE INDEX levels_by_likes ON levels (likes, id);
CREATE INDEX levels_by_difficulty ON levels (difficulty, id);
CREATE INDEX levels_by_key ON levels (key, id);

-- Apart from `levels`, so that browsing reads none of it.
CREATE TABLE level_texts (
    level INTEGER PRIMARY KEY REFERENCES levels ON DELETE CASCADE,
    winning_inputs TEXT NOT NULL,
    text TEXT NOT NULL
) STRICT;

CREATE TABLE likes (
    level INTEGER NOT NULL REFERENCES levels ON DELETE CASCADE,
    key TEXT NOT NULL,
    PRIMARY KEY (level, key)
) STRICT, WITHOUT ROWID;

CREATE TRIGGER liked AFTER INSERT ON likes BEGIN
    UPDATE levels SET likes = likes + 1 WHERE id = NEW.level;
END;
CREATE TRIGGER unliked AFTER DELETE ON likes BEGIN
    UPDATE levels SET likes = likes - 1 WHERE id = OLD.level;
END;
CREATE TRIGGER level_removed AFTER DELETE ON levels BEGIN
    DELETE FROM times WHERE track = OLD.track;
END;

-- The last hour's tries at publishing.
CREATE TABLE tries (
    key TEXT NOT NULL,
    second INTEGER NOT NULL
) STRICT;

CREATE TABLE shelves (
    key TEXT NOT NULL,
    path TEXT NOT NULL,
    text TEXT NOT NULL,
    PRIMARY KEY (key, path)
) STRICT;

-- Editors' copies of unsaved work.
CREATE TABLE spares (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    key TEXT NOT NULL,
    spare TEXT NOT NULL  -- JSON
) STRICT;
CREATE INDEX spares_by_key ON spares (key);
