-- Finished games are counted when they are asked for.
DROP TRIGGER tally_added;
DROP TRIGGER tally_as_it_was;
DROP TRIGGER tally_as_it_is;
DROP TRIGGER tally_removed;
DROP VIEW tallying;
DROP TABLE tallies;

-- The seconds for which each clock has been paused. See provoco.core.pauses.
ALTER TABLE matches ADD COLUMN white_paused REAL NOT NULL DEFAULT 0;
ALTER TABLE matches ADD COLUMN black_paused REAL NOT NULL DEFAULT 0;

-- Every reference to a player has an index. See provoco.store.unused_players.
CREATE INDEX blocks_on_player ON blocks (blocked_id);
CREATE INDEX erased_blocks_of_player ON erased_blocks (player_id);
CREATE INDEX erased_challenges_of_player ON erased_challenges (player_id);
CREATE INDEX tournaments_of_organiser ON tournaments (organiser_id);

-- Earlier formats could keep someone's id and name when nothing else about them was left,
-- or only the usual settings.
DELETE FROM players WHERE id != 0 AND json_valid(settings) AND NOT EXISTS (
    SELECT 1 FROM json_each(iif(json_valid(settings), settings, '{}'))
    WHERE key || ' ' || value NOT IN (
        'theme light', 'bottom white', 'confirm_tapped 1', 'confirm_typed 0', 'text_board 0',
        'pings thread', 'auto_vacation 0', 'takes_challenges 1', 'language auto'
    )
) AND id NOT IN (
    SELECT id FROM (
        SELECT white_id AS id FROM matches
        UNION SELECT black_id FROM matches
        UNION SELECT moderator_id FROM matches
        UNION SELECT importer_id FROM matches
        UNION SELECT organiser_id FROM tournaments
        UNION SELECT player_id FROM entrants
        UNION SELECT player_id FROM blocks
        UNION SELECT blocked_id FROM blocks
        UNION SELECT player_id FROM erased_blocks
        UNION SELECT player_id FROM erased_challenges
        UNION SELECT player_id FROM challenge_pings
        UNION SELECT player_id FROM guesses
        UNION SELECT player_id FROM ratings
        UNION SELECT player_id FROM rating_changes
        UNION SELECT player_id FROM vacations
        UNION SELECT player_id FROM daily_streaks
        UNION SELECT player_id FROM puzzle_attempts
        UNION SELECT player_id FROM puzzle_levels
        UNION SELECT player_id FROM puzzles_seen
    ) WHERE id IS NOT NULL
);

ALTER TABLE matches RENAME COLUMN loss TO problem;

-- The uptime until which the player to move has left a game out of their round.
ALTER TABLE matches ADD COLUMN put_off_until REAL NOT NULL DEFAULT 0;
ALTER TABLE matches ADD COLUMN rematch_of INTEGER;

-- What a player has written to themselves about a game.
CREATE TABLE notes (
    match_id  INTEGER NOT NULL REFERENCES matches ON DELETE CASCADE,
    player_id INTEGER NOT NULL REFERENCES players,
    text      TEXT NOT NULL,
    PRIMARY KEY (match_id, player_id)
) STRICT, WITHOUT ROWID;
CREATE INDEX notes_of_player ON notes (player_id);

-- A level is whole, and what was its fraction is the progress towards another.
ALTER TABLE puzzle_levels ADD COLUMN progress REAL NOT NULL DEFAULT 0;
UPDATE puzzle_levels SET progress = level - CAST(level AS INTEGER), level = CAST(level AS INTEGER);
ALTER TABLE puzzle_attempts ADD COLUMN is_daily INTEGER NOT NULL DEFAULT 0;
UPDATE puzzle_attempts SET is_daily = post_id IS NOT NULL;

-- What an imported record held besides its moves. See provoco.core.imports.
CREATE TABLE annotations (
    match_id INTEGER PRIMARY KEY REFERENCES matches ON DELETE CASCADE,
    tags     TEXT NOT NULL,  -- JSON
    comments TEXT NOT NULL   -- JSON: by the number of the move that each follows
) STRICT;

-- A server's home is now where its games open, which need not be where their cards are.
ALTER TABLE matches RENAME COLUMN home_id TO card_channel_id;
ALTER TABLE tournaments RENAME COLUMN home_id TO card_channel_id;
ALTER TABLE tournaments ADD COLUMN parent_id INTEGER NOT NULL DEFAULT 0;
UPDATE tournaments SET parent_id = card_channel_id;

-- A game carries its tournament's name, unless it has moved to where other people can read it.
ALTER TABLE matches ADD COLUMN competition_name TEXT NOT NULL DEFAULT '';
UPDATE matches SET competition_name = tournaments.name FROM tournaments
WHERE tournaments.id = tournament_id AND tournaments.parent_id = matches.parent_id;

-- The columns follow provoco.core.ladders.
CREATE TABLE ladders (
    id              INTEGER PRIMARY KEY AUTOINCREMENT,
    guild_id        INTEGER NOT NULL,
    game            TEXT NOT NULL,
    card_channel_id INTEGER NOT NULL,
    parent_id       INTEGER NOT NULL,
    card_id         INTEGER,
    control         TEXT NOT NULL,  -- JSON
    month           INTEGER NOT NULL,
    is_open         INTEGER NOT NULL,
    due_at          REAL,           -- uptime: when it must next be looked at
    UNIQUE (guild_id, game)
) STRICT;
CREATE INDEX ladders_due ON ladders (due_at) WHERE due_at IS NOT NULL;
CREATE TRIGGER outbox_follows_ladders AFTER DELETE ON ladders BEGIN
    DELETE FROM outbox WHERE topic = 'ladder' AND subject_id = old.id;
END;
CREATE TABLE ladder_members (
    ladder_id INTEGER NOT NULL REFERENCES ladders ON DELETE CASCADE,
    player_id INTEGER NOT NULL REFERENCES players,
    at_once   INTEGER NOT NULL,
    free_at   REAL NOT NULL,  -- uptime
    PRIMARY KEY (ladder_id, player_id)
) STRICT, WITHOUT ROWID;
CREATE INDEX ladders_of_player ON ladder_members (player_id);
ALTER TABLE matches ADD COLUMN ladder_id INTEGER REFERENCES ladders;
-- With all that pairing asks of a ladder's earlier games.
CREATE INDEX matches_of_ladder
ON matches (ladder_id, white_id, black_id, status, cancelled_by, active_at)
WHERE ladder_id IS NOT NULL;

-- Keeps those whom a waiting notice is for, even if nothing else about them is stored.
CREATE TABLE addressees (
    outbox_id INTEGER NOT NULL REFERENCES outbox ON DELETE CASCADE,
    player_id INTEGER NOT NULL REFERENCES players,
    PRIMARY KEY (outbox_id, player_id)
) STRICT, WITHOUT ROWID;
CREATE INDEX notices_for_player ON addressees (player_id);

-- The crowd sits in a seat, as the computer does. See provoco.core.crowd.
INSERT INTO players (id, name) VALUES (-4, '');
ALTER TABLE matches ADD COLUMN voting_hours INTEGER;
CREATE INDEX crowds_games ON matches (guild_id) WHERE voting_hours IS NOT NULL;
DROP INDEX matches_by_position;
CREATE INDEX matches_by_position ON matches (position)
WHERE status = 'playing' AND guild_id IS NOT NULL;
-- Its votes are guesses. This numbers the moves of one turn in the order that they were proposed.
ALTER TABLE guesses ADD COLUMN proposal INTEGER NOT NULL DEFAULT 0;
CREATE TABLE followers (
    match_id  INTEGER NOT NULL REFERENCES matches ON DELETE CASCADE,
    player_id INTEGER NOT NULL REFERENCES players,
    PRIMARY KEY (match_id, player_id)
) STRICT, WITHOUT ROWID;
CREATE INDEX games_followed ON followers (player_id);
