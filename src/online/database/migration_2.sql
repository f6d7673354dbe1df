-- A player may have several keys. Their first stands for them in every other table.
CREATE TABLE linked_keys (
    key TEXT PRIMARY KEY,
    first_key TEXT NOT NULL
) STRICT;
CREATE INDEX linked_keys_by_first ON linked_keys (first_key);

-- Names that were taken as different may now look alike, and their owners keep them. So a skeleton is not unique.
ALTER TABLE names RENAME TO old_names;
CREATE TABLE names (
    id INTEGER PRIMARY KEY,
    skeleton TEXT,                        -- the same for names that look alike; NULL until it is worked out
    name TEXT NOT NULL,
    key TEXT NOT NULL,
    is_chosen INTEGER NOT NULL DEFAULT 0  -- on the name screen, and not taken from an SSH user name
) STRICT;
INSERT INTO names (id, name, key) SELECT id, name, key FROM old_names;
DROP TABLE old_names;
CREATE INDEX names_by_key ON names (key);
CREATE INDEX names_by_skeleton ON names (skeleton);

-- A time on a published level goes with the level, under whichever physics it was set.
ALTER TABLE times ADD COLUMN code TEXT REFERENCES levels (code) ON DELETE CASCADE;
UPDATE times SET code = levels.code FROM levels WHERE levels.track = times.track;
CREATE INDEX times_by_code ON times (code);
CREATE INDEX times_by_key ON times (key, track);

-- Guests from these addresses are turned away.
CREATE TABLE address_bans (
    address TEXT PRIMARY KEY
) STRICT;

-- The rows that purges took out of other tables, so that they can be put back.
CREATE TABLE purged_rows (
    id INTEGER PRIMARY KEY,
    key TEXT,  -- whose purge it was; NULL once it only waits for its level to be restored
    table_name TEXT NOT NULL
) STRICT;
CREATE TABLE purged_values (
    purged_row INTEGER NOT NULL REFERENCES purged_rows ON DELETE CASCADE,
    column_name TEXT NOT NULL,
    value ANY,
    PRIMARY KEY (purged_row, column_name)
) STRICT;

-- Players' complaints about published levels.
CREATE TABLE reports (
    level INTEGER NOT NULL REFERENCES levels ON DELETE CASCADE,
    key TEXT NOT NULL,
    reason TEXT NOT NULL,
    second INTEGER NOT NULL,
    PRIMARY KEY (level, key)
) STRICT;

-- What `tilehop admin` asks of the running server, and the answer. Both are JSON.
CREATE TABLE orders (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    second INTEGER NOT NULL,
    request TEXT NOT NULL,
    answer TEXT
) STRICT;

CREATE TABLE message_of_the_day (
    id INTEGER PRIMARY KEY CHECK (id = 1),
    text TEXT NOT NULL
) STRICT;

-- A published pack is a row of `levels` that has a zip in place of a text.
ALTER TABLE levels ADD COLUMN pack_levels INTEGER;
CREATE TABLE pack_zips (
    level INTEGER PRIMARY KEY REFERENCES levels ON DELETE CASCADE,
    zip BLOB NOT NULL
) STRICT;

-- Each co-op team's best time on each track.
CREATE TABLE team_times (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    track TEXT NOT NULL,
    code TEXT REFERENCES levels (code) ON DELETE CASCADE,
    team TEXT NOT NULL,   -- a line for each player, sorted: their key, or `guest NAME`
    names TEXT NOT NULL,  -- in the same order, as they were then
    ticks INTEGER NOT NULL,
    UNIQUE (track, team)
) STRICT;
CREATE INDEX team_times_by_code ON team_times (code);
