-- Times are seconds. A column ending in _at holds Unix time, unless it is said to hold uptime.

-- One row, about the bot itself.
CREATE TABLE host (
    uptime   REAL NOT NULL,
    alive_at REAL,          -- when uptime stood at that value
    downtime REAL NOT NULL, -- the sum of all outages long enough to mention
    commands TEXT NOT NULL  -- a digest of the slash commands last synced
) STRICT;
INSERT INTO host VALUES (0, NULL, 0, '');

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

CREATE TABLE blocks (
    player_id  INTEGER NOT NULL REFERENCES players,
    blocked_id INTEGER NOT NULL REFERENCES players,
    PRIMARY KEY (player_id, blocked_id)
) STRICT, WITHOUT ROWID;

CREATE TABLE servers (
    guild_id   INTEGER PRIMARY KEY,
    settings   TEXT NOT NULL DEFAULT '{}',  -- JSON
    bot_id     INTEGER,  -- the bot account that was last seen in it
    removed_at REAL
) STRICT;

-- The columns follow provoco.core.tournaments.
CREATE TABLE tournaments (
    id           INTEGER PRIMARY KEY AUTOINCREMENT,
    guild_id     INTEGER NOT NULL,
    home_id      INTEGER NOT NULL,
    card_id      INTEGER,
    name         TEXT NOT NULL,
    organiser_id INTEGER NOT NULL REFERENCES players,
    game         TEXT NOT NULL,
    options      TEXT NOT NULL,  -- JSON
    control      TEXT NOT NULL,  -- JSON
    double       INTEGER NOT NULL,
    at_once      INTEGER NOT NULL,
    starts_at    REAL,
    stage        TEXT NOT NULL,
    pairings     TEXT NOT NULL,  -- JSON: White's id, Black's and the match's, for each game
    announced    INTEGER NOT NULL,
    nonce        TEXT NOT NULL DEFAULT (hex(randomblob(12))),
    due_at       REAL            -- when it must next be looked at; 0 after any change
) STRICT;
CREATE INDEX tournaments_due ON tournaments (due_at) WHERE due_at IS NOT NULL;
CREATE INDEX tournaments_of_server ON tournaments (guild_id);

CREATE TABLE entrants (
    tournament_id INTEGER NOT NULL REFERENCES tournaments ON DELETE CASCADE,
    seat          INTEGER NOT NULL,
    player_id     INTEGER NOT NULL REFERENCES players,
    withdrawn     INTEGER NOT NULL,
    PRIMARY KEY (tournament_id, seat)
) STRICT, WITHOUT ROWID;
CREATE INDEX entries_of_player ON entrants (player_id);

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
    cancelled_by    TEXT,
    moderator_id    INTEGER REFERENCES players,
    level           INTEGER,
    rated           INTEGER NOT NULL,
    tournament_id   INTEGER REFERENCES tournaments,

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
CREATE INDEX matches_of_tournament ON matches (tournament_id) WHERE tournament_id IS NOT NULL;
CREATE INDEX matches_of_moderator ON matches (moderator_id) WHERE moderator_id IS NOT NULL;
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

CREATE TABLE ratings (
    guild_id   INTEGER NOT NULL,
    game       TEXT NOT NULL,
    player_id  INTEGER NOT NULL REFERENCES players,
    value      REAL NOT NULL,
    deviation  REAL NOT NULL,
    volatility REAL NOT NULL,
    rated_at   REAL,
    PRIMARY KEY (guild_id, game, player_id)
) STRICT, WITHOUT ROWID;
CREATE INDEX ratings_of_player ON ratings (player_id);

CREATE TABLE rating_changes (
    id        INTEGER PRIMARY KEY,
    match_id  INTEGER NOT NULL REFERENCES matches ON DELETE CASCADE,
    player_id INTEGER NOT NULL REFERENCES players,
    before    TEXT NOT NULL,  -- JSON: the last four columns of a rating
    after     TEXT NOT NULL,
    UNIQUE (match_id, player_id)
) STRICT;
CREATE INDEX rating_changes_of_player ON rating_changes (player_id);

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
