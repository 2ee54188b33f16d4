-- A match keeps its opening position, whose text names the first mover, and who is to move now.
ALTER TABLE matches ADD COLUMN opening TEXT NOT NULL DEFAULT '';
ALTER TABLE matches ADD COLUMN turn TEXT NOT NULL DEFAULT 'white';
-- The moves that the newest board tells of, and the number of the last, in place of its words.
ALTER TABLE matches ADD COLUMN board_moves TEXT;  -- separated by spaces
ALTER TABLE matches ADD COLUMN board_last INTEGER;
UPDATE matches SET
    opening = coalesce(
        (SELECT moves.position FROM moves WHERE match_id = id AND number = 0), position
    ),
    turn = iif(moves_played % 2, 'black', 'white'),
    (board_moves, board_last) = (
        SELECT group_concat(text, ' '), max(number) FROM (
            SELECT text, number FROM moves
            WHERE match_id = id AND instr(board_words, 'Move ' || number || ':')
            ORDER BY number
        )
    );
ALTER TABLE matches DROP COLUMN board_words;
-- How far the game's channel has been told its story. See provoco.core.match.Place.
ALTER TABLE matches ADD COLUMN board_is_first INTEGER;
ALTER TABLE matches ADD COLUMN moves_told INTEGER;
UPDATE matches SET board_is_first = board_last IS NULL, moves_told = coalesce(board_last, 0)
WHERE board_id IS NOT NULL;
-- The last real move is kept before two passes, for the picture to mark.
UPDATE matches SET last_moves = (
    SELECT text || ' pass pass' FROM moves WHERE match_id = id AND number = moves_played - 2
) WHERE last_moves = 'pass pass' AND moves_played > 2;
ALTER TABLE matches ADD COLUMN past_rated_limit INTEGER NOT NULL DEFAULT 0;
-- An untimed game that has begun keeps its rule, by which silence costs nobody the game.
ALTER TABLE matches ADD COLUMN old_silence_rule INTEGER NOT NULL DEFAULT 0;
UPDATE matches SET old_silence_rule = 1 WHERE NOT timed AND status IN ('playing', 'over');

-- The computer gives no help with a position that people are playing.
CREATE INDEX matches_by_position ON matches (position) WHERE status = 'playing' AND level IS NULL;

-- An imported game has nobody in its seats, but only the names that its record gave.
ALTER TABLE matches ADD COLUMN importer_id INTEGER REFERENCES players;
ALTER TABLE matches ADD COLUMN recorded_white TEXT;
ALTER TABLE matches ADD COLUMN recorded_black TEXT;
CREATE INDEX matches_of_importer ON matches (importer_id) WHERE importer_id IS NOT NULL;

-- The computer and those who were erased have no name. What they are called depends on the reader.
UPDATE players SET name = '' WHERE user_id IS NULL;

-- One outbox for every public post. The columns follow provoco.core.events.
ALTER TABLE outbox RENAME TO old_outbox;
CREATE TABLE outbox (
    id         INTEGER PRIMARY KEY AUTOINCREMENT,
    topic      TEXT NOT NULL,
    subject_id INTEGER NOT NULL,
    kind       TEXT NOT NULL,
    side       TEXT,
    details    TEXT NOT NULL DEFAULT '{}',  -- JSON: the event's other fields
    lane       INTEGER NOT NULL,  -- 0 urgent, 1 routine, 2 chore, 3 replay
    due_at     REAL NOT NULL,  -- uptime
    attempts   INTEGER NOT NULL DEFAULT 0,
    strikes    INTEGER NOT NULL DEFAULT 0,  -- the failed attempts that no outage explains
    nonce      TEXT NOT NULL DEFAULT (hex(randomblob(12)))
) STRICT;
INSERT INTO outbox
SELECT
    id, 'match', match_id, kind, side,
    CASE
        WHEN kind IN ('board', 'reminder', 'ping') THEN json_object('serial', ref)
        WHEN kind IN ('offer', 'declined') THEN json_object('offer_id', ref)
        WHEN kind = 'taken back' THEN json_object('moves_kept', ref)
        WHEN kind = 'gift' THEN json_object('seconds_given', ref)
        WHEN kind = 'check' THEN json_object('channel_id', ref)
        ELSE '{}'
    END,
    NOT urgent, due_at, attempts, 0, nonce
FROM old_outbox;
DROP TABLE old_outbox;
CREATE INDEX outbox_of_subject ON outbox (topic, subject_id);
CREATE INDEX outbox_due ON outbox (lane, due_at);
CREATE INDEX outbox_retries ON outbox (due_at) WHERE attempts > 0;
CREATE TRIGGER outbox_follows_matches AFTER DELETE ON matches BEGIN
    DELETE FROM outbox WHERE topic = 'match' AND subject_id = old.id;
END;
CREATE TRIGGER outbox_follows_tournaments AFTER DELETE ON tournaments BEGIN
    DELETE FROM outbox WHERE topic = 'tournament' AND subject_id = old.id;
END;

-- How much of its limit a notice has used. See provoco.core.notice_limits.
CREATE TABLE recent_notices (
    topic      TEXT NOT NULL,
    subject_id INTEGER NOT NULL,
    kind       TEXT NOT NULL,
    side       TEXT NOT NULL,  -- empty if both sides share the limit
    rested_at  REAL NOT NULL,  -- uptime at which the whole allowance is back
    PRIMARY KEY (topic, subject_id, kind, side)
) STRICT, WITHOUT ROWID;
CREATE INDEX recent_notices_rested ON recent_notices (rested_at);

-- A tournament that was due may have had posts to make. They keep their nonces.
INSERT INTO outbox (topic, subject_id, kind, lane, due_at, nonce)
SELECT 'tournament', id, 'card', 1, 0, substr(coalesce(card_id, '') || nonce, 1, 25)
FROM tournaments WHERE due_at IS NOT NULL;
INSERT INTO outbox (topic, subject_id, kind, lane, due_at, nonce)
SELECT 'tournament', id, 'winners', 1, 0, nonce || 'w'
FROM tournaments WHERE due_at IS NOT NULL AND stage = 'over' AND NOT announced;
ALTER TABLE tournaments DROP COLUMN announced;
ALTER TABLE tournaments DROP COLUMN nonce;
ALTER TABLE tournaments ADD COLUMN announcement_id INTEGER;
ALTER TABLE tournaments ADD COLUMN called_off TEXT;  -- why, if that is known
-- The games that outlast a tournament which was called off are ordinary games.
UPDATE matches SET tournament_id = NULL
WHERE status = 'playing' AND tournament_id IN (SELECT id FROM tournaments WHERE stage = 'cancelled');

-- What has been posted with Share. The columns follow provoco.core.shares.
CREATE TABLE shares (
    id         INTEGER PRIMARY KEY AUTOINCREMENT,
    match_id   INTEGER NOT NULL REFERENCES matches ON DELETE CASCADE,
    channel_id INTEGER NOT NULL,
    after_move INTEGER NOT NULL,
    position   TEXT NOT NULL,
    line       TEXT NOT NULL,
    spoiler    INTEGER NOT NULL,
    shared_at  REAL NOT NULL
) STRICT;
CREATE INDEX shares_of_match ON shares (match_id);

-- What other people have against someone who was erased, by a hash of that person's user id.
ALTER TABLE host ADD COLUMN secret BLOB;  -- the hash's key
UPDATE host SET secret = randomblob(32);
CREATE TABLE erased_blocks (
    fingerprint BLOB NOT NULL,
    player_id   INTEGER NOT NULL REFERENCES players,  -- whose block it is
    PRIMARY KEY (fingerprint, player_id)
) STRICT, WITHOUT ROWID;
CREATE TABLE erased_challenges (
    fingerprint BLOB NOT NULL,
    player_id   INTEGER NOT NULL REFERENCES players ON DELETE CASCADE,  -- who was pinged
    pinged_at   REAL NOT NULL,
    PRIMARY KEY (fingerprint, player_id)
) STRICT, WITHOUT ROWID;

-- What onlookers expect. A guess is right if the move with its number has the same text.
CREATE TABLE guesses (
    match_id  INTEGER NOT NULL REFERENCES matches ON DELETE CASCADE,
    number    INTEGER NOT NULL,
    player_id INTEGER NOT NULL REFERENCES players,
    move      TEXT NOT NULL,
    PRIMARY KEY (match_id, number, player_id)
) STRICT, WITHOUT ROWID;
CREATE INDEX guesses_of_player ON guesses (player_id);
ALTER TABLE matches ADD COLUMN furthest_undone INTEGER NOT NULL DEFAULT 0;

-- Who has asked to be pinged for a server's open challenges, and their latest such ping.
CREATE TABLE challenge_pings (
    guild_id  INTEGER NOT NULL,
    player_id INTEGER NOT NULL REFERENCES players,
    pinged_at REAL NOT NULL DEFAULT 0,
    match_id  INTEGER,
    PRIMARY KEY (guild_id, player_id)
) STRICT, WITHOUT ROWID;
CREATE INDEX challenge_pings_of_player ON challenge_pings (player_id);

-- Written and emptied in one transaction, to show that the disk has room for a move.
CREATE TABLE ballast (bytes BLOB NOT NULL) STRICT;

-- The archive. Each of these gives finished games in the order of their endings.
CREATE INDEX endings_of_white ON matches (white_id, active_at) WHERE status = 'over';
CREATE INDEX endings_of_black ON matches (black_id, active_at) WHERE status = 'over';
-- With all that is filtered on, so that games in hidden channels are passed over quickly.
CREATE INDEX endings_of_server
ON matches (guild_id, active_at, id, private, home_id, parent_id, white_id, black_id, game)
WHERE status = 'over';

-- Running totals of finished games, so that a heading need not read them all.
-- See provoco.store.archive. The triggers below are all that writes here.
CREATE TABLE tallies (
    player_id   INTEGER NOT NULL,  -- or -3 for anyone
    opponent_id INTEGER NOT NULL,  -- or -3 for anyone
    guild_id    INTEGER NOT NULL,  -- this and the next two are 0 for a game with no place
    room_id     INTEGER NOT NULL,  -- a private thread, or else the parent
    parent_id   INTEGER NOT NULL,
    game        TEXT NOT NULL,
    options     TEXT NOT NULL,
    opening     TEXT NOT NULL,
    ending      TEXT NOT NULL,
    winner      TEXT NOT NULL,     -- empty if there is none
    games       INTEGER NOT NULL,
    moves       INTEGER NOT NULL,
    PRIMARY KEY (
        player_id, opponent_id, guild_id, room_id, parent_id, game, options, opening, ending, winner
    )
) STRICT, WITHOUT ROWID;
CREATE INDEX tallies_emptied ON tallies (games) WHERE games = 0;

-- Inserting a match's id here adds it to its five tallies, or with a sign of -1 takes it off them:
-- everyone's, each player's, and each player's against the other.
CREATE VIEW tallying (match_id, sign) AS SELECT NULL, NULL WHERE FALSE;
CREATE TRIGGER tally INSTEAD OF INSERT ON tallying BEGIN
    INSERT INTO tallies
    SELECT
        CASE column1 WHEN 'white' THEN white_id WHEN 'black' THEN black_id ELSE -3 END,
        CASE column2 WHEN 'white' THEN white_id WHEN 'black' THEN black_id ELSE -3 END,
        coalesce(guild_id, 0), coalesce(iif(private, home_id, parent_id), 0), coalesce(parent_id, 0),
        game, options, opening, ending, coalesce(winner, ''), new.sign, new.sign * moves_played
    FROM matches, (VALUES ('', ''), ('white', ''), ('black', ''), ('white', 'black'), ('black', 'white'))
    WHERE id = new.match_id AND status = 'over' AND importer_id IS NULL
    ON CONFLICT DO UPDATE SET games = games + excluded.games, moves = moves + excluded.moves;
    DELETE FROM tallies WHERE games = 0;
END;
CREATE TRIGGER tally_added AFTER INSERT ON matches WHEN new.status = 'over' BEGIN
    INSERT INTO tallying VALUES (new.id, 1);
END;
CREATE TRIGGER tally_as_it_was BEFORE UPDATE ON matches WHEN old.status = 'over' BEGIN
    INSERT INTO tallying VALUES (old.id, -1);
END;
CREATE TRIGGER tally_as_it_is AFTER UPDATE ON matches WHEN new.status = 'over' BEGIN
    INSERT INTO tallying VALUES (new.id, 1);
END;
CREATE TRIGGER tally_removed BEFORE DELETE ON matches WHEN old.status = 'over' BEGIN
    INSERT INTO tallying VALUES (old.id, -1);
END;
INSERT INTO tallying SELECT id, 1 FROM matches WHERE status = 'over';

-- The daily puzzle. The columns follow provoco.core.daily_puzzles.
CREATE TABLE daily_schedules (
    guild_id   INTEGER PRIMARY KEY,
    channel_id INTEGER NOT NULL,
    game       TEXT,
    hour       INTEGER NOT NULL,
    due_at     REAL NOT NULL,  -- wall clock
    paused     INTEGER NOT NULL
) STRICT;
CREATE INDEX daily_schedules_due ON daily_schedules (due_at);
CREATE TABLE daily_posts (
    id         INTEGER PRIMARY KEY AUTOINCREMENT,
    guild_id   INTEGER NOT NULL,
    number     INTEGER NOT NULL,
    game       TEXT NOT NULL,
    puzzle_id  TEXT NOT NULL,
    channel_id INTEGER,
    message_id INTEGER,
    posted_at  REAL,
    UNIQUE (guild_id, number)
) STRICT;
CREATE TRIGGER outbox_follows_daily_posts AFTER DELETE ON daily_posts BEGIN
    DELETE FROM outbox WHERE topic = 'daily puzzle' AND subject_id = old.id;
END;
CREATE TABLE daily_streaks (
    guild_id    INTEGER NOT NULL,
    player_id   INTEGER NOT NULL REFERENCES players,
    length      INTEGER NOT NULL,
    last_number INTEGER NOT NULL,
    PRIMARY KEY (guild_id, player_id)
) STRICT, WITHOUT ROWID;
CREATE INDEX daily_streaks_of_player ON daily_streaks (player_id);

-- The columns follow provoco.core.puzzles.
CREATE TABLE puzzle_attempts (
    id        INTEGER PRIMARY KEY AUTOINCREMENT,
    player_id INTEGER NOT NULL REFERENCES players,
    game      TEXT NOT NULL,
    puzzle_id TEXT NOT NULL,
    post_id   INTEGER REFERENCES daily_posts ON DELETE CASCADE,
    moves     TEXT NOT NULL DEFAULT '',  -- separated by spaces
    slipped   INTEGER NOT NULL DEFAULT 0,
    hinted    INTEGER NOT NULL DEFAULT 0,
    finish    TEXT,
    counted   INTEGER NOT NULL DEFAULT 0,
    UNIQUE (post_id, player_id)
) STRICT;
CREATE INDEX puzzle_attempts_of_player ON puzzle_attempts (player_id);
-- Whoever has any row about puzzles has one here.
CREATE TABLE puzzles_seen (
    player_id INTEGER NOT NULL REFERENCES players,
    game      TEXT NOT NULL,
    puzzle_id TEXT NOT NULL,
    PRIMARY KEY (player_id, game, puzzle_id)
) STRICT, WITHOUT ROWID;
CREATE TABLE puzzle_levels (
    player_id INTEGER NOT NULL REFERENCES players,
    game      TEXT NOT NULL,
    level     REAL NOT NULL,
    PRIMARY KEY (player_id, game)
) STRICT, WITHOUT ROWID;

-- What a player's Discord was last seen set to, for their DMs. Empty until it has been seen.
ALTER TABLE players ADD COLUMN language TEXT NOT NULL DEFAULT '';
