-- Who could view each channel when the bot last could tell. See provoco.core.viewers.
CREATE TABLE channels (
    channel_id INTEGER PRIMARY KEY,
    guild_id   INTEGER NOT NULL,
    is_public  INTEGER NOT NULL,
    rules      TEXT NOT NULL  -- JSON: by role id
) STRICT;
CREATE INDEX channels_of_server ON channels (guild_id);

-- What counts against a limit. It holds no player's id, so erasure resets nothing.
CREATE TABLE deeds (
    fingerprint BLOB NOT NULL,
    deed        TEXT NOT NULL,
    scope       TEXT NOT NULL,
    done_at     REAL NOT NULL
) STRICT;
CREATE INDEX deeds_of_person ON deeds (fingerprint, deed, scope);
CREATE INDEX deeds_in_scope ON deeds (scope);

CREATE TABLE erased_vacations (
    fingerprint BLOB PRIMARY KEY,
    year        INTEGER NOT NULL,
    banked      REAL NOT NULL
) STRICT, WITHOUT ROWID;

-- How those who were erased had guessed or voted, so that a board's counts stay true.
CREATE TABLE erased_guesses (
    match_id INTEGER NOT NULL,
    number   INTEGER NOT NULL,
    hits     INTEGER NOT NULL,
    guesses  INTEGER NOT NULL,
    PRIMARY KEY (match_id, number),
    FOREIGN KEY (match_id, number) REFERENCES moves ON DELETE CASCADE
) STRICT, WITHOUT ROWID;

-- Who started a ladder or a crowd's game was not recorded before, so those have no starter.
ALTER TABLE ladders ADD COLUMN starter_id INTEGER REFERENCES players;
CREATE INDEX ladders_of_starter ON ladders (starter_id);
ALTER TABLE matches ADD COLUMN starter_id INTEGER REFERENCES players;
CREATE INDEX matches_of_starter ON matches (starter_id) WHERE starter_id IS NOT NULL;

-- The columns follow provoco.core.tournaments.
ALTER TABLE tournaments ADD COLUMN called_off_by INTEGER REFERENCES players;
CREATE INDEX tournaments_called_off_by ON tournaments (called_off_by);
ALTER TABLE tournaments ADD COLUMN others_joined INTEGER NOT NULL DEFAULT 0;
UPDATE tournaments SET others_joined = EXISTS (
    SELECT 1 FROM entrants WHERE tournament_id = id AND player_id != organiser_id
);
ALTER TABLE tournaments ADD COLUMN lapses_at REAL;
UPDATE tournaments SET lapses_at = strftime('%s', 'now', '+14 days'), due_at = 0
WHERE stage = 'open' AND starts_at IS NULL;

-- Posts that are still waiting get what earlier formats left out of them.
UPDATE outbox SET details = json_set(details, '$.moves_undone', (
    SELECT max(coalesce(moves_told, 0) - coalesce(json_extract(details, '$.moves_kept'), 0), 1)
    FROM matches WHERE matches.id = subject_id
)) WHERE kind = 'taken back' AND json_valid(details) AND NOT instr(details, 'moves_undone');
UPDATE outbox SET details = json_set(details, '$.serial', (
    SELECT serial FROM matches WHERE matches.id = subject_id
)) WHERE kind = 'back' AND json_valid(details) AND NOT instr(details, 'serial');
UPDATE outbox SET details = json_set(details, '$.channel_id', (
    SELECT card_channel_id FROM ladders WHERE ladders.id = subject_id
)) WHERE topic = 'ladder' AND kind IN ('taken out', 'called off') AND json_valid(details);

-- Format 2 kept a second score in each of a review's opinions.
UPDATE reviews
SET notes = (SELECT json_group_array(json(json_remove(value, '$[4]'))) FROM json_each(notes))
WHERE json_valid(notes) AND json_array_length(notes, '$[0]') > 4;

-- See provoco.core.match_kinds.
ALTER TABLE matches ADD COLUMN kind TEXT NOT NULL DEFAULT 'people';
UPDATE matches SET kind = CASE
    WHEN importer_id IS NOT NULL THEN 'imported'
    WHEN voting_hours IS NOT NULL THEN 'crowd'
    ELSE 'practice'
END WHERE importer_id IS NOT NULL OR level IS NOT NULL;
DROP INDEX crowds_games;
CREATE INDEX crowds_games ON matches (guild_id) WHERE kind = 'crowd';


-- See provoco.store.schedules. A tournament's due_at was a date, and is now an uptime.
UPDATE tournaments SET due_at = CASE stage WHEN 'running' THEN (SELECT uptime FROM host) END
WHERE due_at > 0;
CREATE INDEX tournaments_by_date ON tournaments (coalesce(starts_at, lapses_at))
WHERE stage = 'open';
CREATE INDEX servers_removed ON servers (removed_at) WHERE removed_at IS NOT NULL;

-- The columns follow provoco.core.clocks and provoco.core.vacations.
ALTER TABLE matches ADD COLUMN remind_again_at REAL;
ALTER TABLE matches ADD COLUMN reminder_renewed INTEGER NOT NULL DEFAULT 0;
ALTER TABLE vacations ADD COLUMN is_brief INTEGER NOT NULL DEFAULT 0;
ALTER TABLE players ADD COLUMN moved_at REAL;  -- uptime
UPDATE players SET moved_at = (SELECT uptime FROM host) WHERE user_id AND EXISTS (
    SELECT 1 FROM matches, host WHERE (white_id = players.id OR black_id = players.id)
    AND kind = 'people' AND moves_played AND active_at > alive_at - 14 * 86400
);

-- Every setting was stored along with any one that was changed, so an old default was no choice.
UPDATE players SET settings = iif(
    json_extract(settings, '$.auto_vacation'),
    json_set(settings, '$.auto_vacation', 'always'),
    json_remove(settings, '$.auto_vacation')
) WHERE json_valid(settings) AND instr(settings, 'auto_vacation');
UPDATE servers SET settings = json_remove(settings, '$.clock')
WHERE json_valid(settings) AND json_extract(settings, '$.clock') = 'daily';
UPDATE ladder_members SET at_once = 0 WHERE at_once = 1;

-- Those who were taken off a ladder, and have yet to say whether they want to come back.
CREATE TABLE ladder_dropouts (
    ladder_id INTEGER NOT NULL REFERENCES ladders ON DELETE CASCADE,
    player_id INTEGER NOT NULL REFERENCES players ON DELETE CASCADE,
    PRIMARY KEY (player_id, ladder_id)
) STRICT, WITHOUT ROWID;
INSERT INTO ladder_dropouts SELECT ladder_id, player_id FROM (
    SELECT ladder_id, players.id AS player_id, max(active_at), ending, winner, cancelled_by,
        iif(white_id = players.id, 'white', 'black') AS side
    FROM matches JOIN players ON players.id IN (white_id, black_id)
    WHERE ladder_id IN (SELECT id FROM ladders WHERE is_open) AND user_id GROUP BY 1, 2
) WHERE (cancelled_by = side OR ending = 'time' AND winner != side)
AND (ladder_id, player_id) NOT IN (SELECT ladder_id, player_id FROM ladder_members);

-- The week's post takes the place of the month's.
ALTER TABLE ladders DROP COLUMN month;
ALTER TABLE ladders ADD COLUMN week_began REAL NOT NULL DEFAULT 0;
UPDATE ladders SET week_began = (SELECT coalesce(alive_at, 0) FROM host);
CREATE INDEX ladders_by_week ON ladders (week_began);
UPDATE outbox SET kind = 'week', details = (
    SELECT json_object('since', week_began - 7 * 86400) FROM ladders WHERE id = subject_id
) WHERE kind = 'month';

-- Of older posts it is no longer known, so they stay.
ALTER TABLE daily_posts ADD COLUMN was_opened INTEGER NOT NULL DEFAULT 0;
UPDATE daily_posts SET was_opened = message_id IS NOT NULL;

-- A game that is under way goes on without commentary.
ALTER TABLE matches ADD COLUMN commentary INTEGER;
UPDATE matches SET commentary = TRUE WHERE status = 'challenge';
ALTER TABLE tournaments ADD COLUMN commentary INTEGER NOT NULL DEFAULT 1;

-- So that no server takes all the places in a lane.
ALTER TABLE outbox ADD COLUMN guild_id INTEGER NOT NULL DEFAULT 0;
UPDATE outbox SET guild_id = coalesce(CASE topic
    WHEN 'match' THEN (SELECT guild_id FROM matches WHERE id = subject_id)
    WHEN 'tournament' THEN (SELECT guild_id FROM tournaments WHERE id = subject_id)
    WHEN 'ladder' THEN (SELECT guild_id FROM ladders WHERE id = subject_id)
    ELSE (SELECT guild_id FROM daily_posts WHERE id = subject_id)
END, 0);

-- These don't say whose offer it was. Its buttons stay, and answer that it is closed.
DELETE FROM outbox WHERE kind = 'offer closed';

-- The moves proposed in a crowd's vote, each of which keeps its letter even with no vote left.
CREATE TABLE proposals (
    match_id INTEGER NOT NULL REFERENCES matches ON DELETE CASCADE,
    number   INTEGER NOT NULL,
    move     TEXT NOT NULL,
    proposal INTEGER NOT NULL,
    PRIMARY KEY (match_id, number, move)
) STRICT, WITHOUT ROWID;
INSERT INTO proposals SELECT match_id, number, move, min(proposal)
FROM guesses JOIN matches ON id = match_id WHERE kind = 'crowd' AND number > moves_played
GROUP BY 1, 2, 3;
ALTER TABLE guesses DROP COLUMN proposal;
