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
