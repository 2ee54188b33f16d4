-- Times are seconds. A column ending in _at holds Unix time, unless it is said to hold uptime.

-- One row: the bot's own clock.
CREATE TABLE host (
    uptime   REAL NOT NULL,
    alive_at REAL,          -- when uptime stood at that value
    downtime REAL NOT NULL  -- the sum of all outages long enough to mention
) STRICT;
INSERT INTO host VALUES (0, NULL, 0);

-- The only table that holds Discord's user ids.
CREATE TABLE players (
    id       INTEGER PRIMARY KEY AUTOINCREMENT,
    user_id  INTEGER UNIQUE,
    name     TEXT NOT NULL,
    settings TEXT NOT NULL DEFAULT '{}'  -- JSON
) STRICT;
INSERT INTO players (id, name) VALUES (0, 'Computer');

CREATE TABLE vacations (
    player_id INTEGER PRIMARY KEY REFERENCES players,
    year      INTEGER NOT NULL,
    banked    REAL NOT NULL,
    ends_at   REAL  -- uptime
) STRICT;
CREATE INDEX vacations_due ON vacations (ends_at) WHERE ends_at IS NOT NULL;

CREATE TABLE servers (
    guild_id   INTEGER PRIMARY KEY,
    settings   TEXT NOT NULL DEFAULT '{}',  -- JSON
    bot_id     INTEGER,  -- the bot account that was last seen in it
    removed_at REAL
) STRICT;

-- The columns follow provoco.core.match, which says what they mean.
CREATE TABLE matches (
    id              INTEGER PRIMARY KEY AUTOINCREMENT,
    status          TEXT NOT NULL,
    game            TEXT NOT NULL,
    options         TEXT NOT NULL,  -- JSON
    position        TEXT NOT NULL,
    white_id        INTEGER REFERENCES players,
    black_id        INTEGER REFERENCES players,
    challenger      TEXT NOT NULL,
    colours_drawn   INTEGER NOT NULL,
    created_at      REAL NOT NULL,
    active_at       REAL NOT NULL,
    moves_played    INTEGER NOT NULL,
    last_moves      TEXT NOT NULL,  -- separated by spaces
    serial          INTEGER NOT NULL,
    holds           TEXT NOT NULL,  -- separated by spaces
    offers          TEXT NOT NULL,  -- JSON
    offers_made     INTEGER NOT NULL,
    plans           TEXT NOT NULL,  -- JSON
    downtime_told   REAL NOT NULL,
    expires_at      REAL,           -- uptime
    due_at          REAL,           -- uptime: when the timer must next look
    ending          TEXT,
    winner          TEXT,
    level           INTEGER,

    clock_start     REAL NOT NULL,
    clock_increment REAL NOT NULL,
    clock_cap       REAL,
    timed           INTEGER NOT NULL,
    white_left      REAL NOT NULL,
    black_left      REAL NOT NULL,
    running_since   REAL,           -- uptime
    remind_at       REAL,           -- seconds left
    last_call_at    REAL,           -- seconds left

    -- All NULL for a match with no place.
    guild_id        INTEGER,
    home_id         INTEGER,
    parent_id       INTEGER,
    private         INTEGER,
    card_id         INTEGER,
    channel_id      INTEGER,
    board_id        INTEGER,
    board_words     TEXT,
    loss            TEXT
) STRICT;
CREATE INDEX matches_due ON matches (due_at) WHERE due_at IS NOT NULL;
CREATE INDEX matches_of_white ON matches (white_id, status);
CREATE INDEX matches_of_black ON matches (black_id, status);
CREATE INDEX matches_of_server ON matches (guild_id, status);
CREATE INDEX matches_of_channel ON matches (channel_id);
CREATE UNIQUE INDEX one_game_a_channel ON matches (channel_id) WHERE status = 'playing';

-- Number 0 is the opening position.
CREATE TABLE moves (
    match_id   INTEGER NOT NULL REFERENCES matches ON DELETE CASCADE,
    number     INTEGER NOT NULL,
    text       TEXT NOT NULL,
    played_at  REAL NOT NULL,
    white_left REAL NOT NULL,
    black_left REAL NOT NULL,
    position   TEXT NOT NULL,
    PRIMARY KEY (match_id, number)
) STRICT, WITHOUT ROWID;

CREATE TABLE reviews (
    match_id INTEGER PRIMARY KEY REFERENCES matches ON DELETE CASCADE,
    notes    TEXT NOT NULL  -- JSON: for each position, its number, White's score and the best move
) STRICT;

CREATE TABLE outbox (
    id       INTEGER PRIMARY KEY AUTOINCREMENT,
    match_id INTEGER NOT NULL REFERENCES matches ON DELETE CASCADE,
    kind     TEXT NOT NULL,
    ref      INTEGER NOT NULL,
    side     TEXT,
    urgent   INTEGER NOT NULL,
    due_at   REAL NOT NULL,  -- uptime
    attempts INTEGER NOT NULL DEFAULT 0,
    nonce    TEXT NOT NULL DEFAULT (hex(randomblob(12)))
) STRICT;
CREATE INDEX outbox_of_match ON outbox (match_id);
CREATE INDEX outbox_due ON outbox (urgent, due_at);

-- Lines being explored that are too long to fit in a button's id.
CREATE TABLE lines (
    key        TEXT PRIMARY KEY,
    text       TEXT NOT NULL,
    expires_at REAL NOT NULL
) STRICT, WITHOUT ROWID;
CREATE INDEX lines_expiry ON lines (expires_at);
