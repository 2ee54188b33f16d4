-- No vacation starts by itself now unless its player asked for that. So a game under way gets on
-- its clocks the week that each player would have had, or what is left of it.
CREATE TEMP TABLE weeks AS
SELECT id AS player_id, coalesce(is_brief AND ends_at IS NOT NULL, FALSE) AS is_taking_it,
    moved_at IS NULL AND year IS NOT NULL AS has_had_it,
    CASE
        WHEN is_brief AND ends_at IS NOT NULL THEN max(ends_at - (SELECT uptime FROM host), 0)
        WHEN json_valid(settings) AND json_extract(settings, '$.auto_vacation') IN ('always', 'never') THEN 0
        WHEN year >= CAST(strftime('%Y', 'now') AS INTEGER) THEN min(banked, 7 * 86400)
        ELSE 7 * 86400
    END AS seconds
FROM players LEFT JOIN vacations ON player_id = id WHERE user_id IS NOT NULL;
CREATE INDEX temp.weeks_of_player ON weeks (player_id);

-- Whoever is to move also keeps the time for which the opponent's week would have held the game.
CREATE TEMP TABLE credits AS
SELECT id AS match_id, white.is_taking_it AS white_is_back, black.is_taking_it AS black_is_back,
    iif(turn = 'white' AND white.has_had_it AND NOT white.is_taking_it, 0, white.seconds)
        + iif(turn = 'white' AND black.is_taking_it, black.seconds, 0) AS white_gets,
    iif(turn = 'black' AND black.has_had_it AND NOT black.is_taking_it, 0, black.seconds)
        + iif(turn = 'black' AND white.is_taking_it, white.seconds, 0) AS black_gets
FROM matches
JOIN weeks AS white ON white.player_id = white_id JOIN weeks AS black ON black.player_id = black_id
WHERE status = 'playing' AND kind = 'people' AND clock_start >= 86400;
UPDATE credits SET white_gets = 0, black_gets = 0
WHERE match_id IN (SELECT id FROM matches WHERE NOT timed AND (old_silence_rule OR NOT rated));

UPDATE moves SET white_left = white_left + white_gets, black_left = black_left + black_gets
FROM credits WHERE credits.match_id = moves.match_id;
UPDATE matches SET
    white_left = white_left + white_gets,
    black_left = black_left + black_gets,
    -- Time above the cap would stop the increment, and ordinary play would use the week up.
    clock_cap = clock_cap + iif(timed AND (white_gets OR black_gets), 7 * 86400, 0),
    remind_at = iif(
        remind_again_at IS NULL,
        coalesce(remind_at, nullif(iif(turn = 'white', white_gets, black_gets), 0) / 5.0),
        remind_at + iif(turn = 'white', white_gets, black_gets)
    ),
    holds = trim(replace(
        replace(holds, iif(white_is_back, 'white-away', ''), ''), iif(black_is_back, 'black-away', ''), ''
    ))
FROM credits WHERE match_id = id;
UPDATE matches SET running_since = (SELECT uptime FROM host), due_at = 0
WHERE id IN (SELECT match_id FROM credits WHERE white_is_back OR black_is_back)
AND holds = '' AND running_since IS NULL;
UPDATE vacations SET banked = min(banked - min(banked, 7 * 86400) + seconds, banked), ends_at = NULL
FROM weeks WHERE weeks.player_id = vacations.player_id AND is_taking_it;

-- Each board gets its new deadline, and a game that a week was holding calls its player.
INSERT INTO outbox (topic, subject_id, kind, lane, due_at, guild_id)
SELECT 'match', id, 'refresh', 2, 0, guild_id FROM matches JOIN credits ON match_id = id
WHERE white_gets OR black_gets;
INSERT INTO outbox (topic, subject_id, kind, side, details, lane, due_at, guild_id)
SELECT 'match', id, 'back', iif(white_is_back, 'white', 'black'), json_object('serial', serial), 1, 0, guild_id
FROM matches JOIN credits ON match_id = id WHERE white_is_back OR black_is_back;
DROP TABLE weeks;
DROP TABLE credits;

-- A vacation that was asked for starts with the last reminder. If that has gone, it gets another.
UPDATE matches SET remind_at = last_call_at
WHERE status = 'playing' AND remind_at IS NULL AND iif(turn = 'white', white_id, black_id) IN (
    SELECT id FROM players WHERE json_valid(settings) AND json_extract(settings, '$.auto_vacation') = 'always'
);
UPDATE players SET settings = json_set(
    settings, '$.auto_vacation', json(iif(json_extract(settings, '$.auto_vacation') = 'always', 'true', 'false'))
) WHERE json_valid(settings) AND instr(settings, 'auto_vacation');

ALTER TABLE matches DROP COLUMN last_call_at;
ALTER TABLE vacations DROP COLUMN is_brief;
ALTER TABLE players DROP COLUMN moved_at;

-- What is yet to start gets the new `relaxed`. So does a ladder on `daily`, an earlier default.
-- A server's clock is stored by name.
CREATE TEMP TABLE longer_clocks AS
SELECT topic, id, guild_id FROM (
    SELECT 'ladder' AS topic, id, guild_id, control FROM ladders WHERE is_open
    UNION ALL SELECT 'tournament', id, guild_id, control FROM tournaments WHERE stage = 'open'
) WHERE json_extract(control, '$.cap') = 7 * 86400 AND (
    (json_extract(control, '$.start'), json_extract(control, '$.increment')) = (7 * 86400, 4 * 86400)
    OR topic = 'ladder'
    AND (json_extract(control, '$.start'), json_extract(control, '$.increment')) = (3 * 86400, 86400)
)
UNION ALL SELECT 'match', id, guild_id FROM matches WHERE status = 'challenge'
AND (clock_start, clock_increment, clock_cap) = (7 * 86400, 4 * 86400, 7 * 86400);
UPDATE ladders SET control = json_set(control, '$.start', 14 * 86400, '$.increment', 5 * 86400, '$.cap', 14 * 86400)
WHERE ('ladder', id) IN (SELECT topic, id FROM longer_clocks);
UPDATE tournaments SET control = json_set(control, '$.start', 14 * 86400, '$.increment', 5 * 86400, '$.cap', 14 * 86400)
WHERE ('tournament', id) IN (SELECT topic, id FROM longer_clocks);
UPDATE matches SET clock_start = 14 * 86400, clock_increment = 5 * 86400, clock_cap = 14 * 86400,
    white_left = 14 * 86400, black_left = 14 * 86400,
    remind_at = 11 * 86400, remind_again_at = 14 * 86400 / 5
WHERE ('match', id) IN (SELECT topic, id FROM longer_clocks);
INSERT INTO outbox (topic, subject_id, kind, lane, due_at, guild_id)
SELECT topic, id, 'card', 1, 0, guild_id FROM longer_clocks;
DROP TABLE longer_clocks;

-- A ladder has no rest, no wait after cancelling, and no standing offer to come back.
UPDATE ladder_members SET free_at = min(free_at, (SELECT uptime FROM host));
UPDATE ladders SET due_at = 0 WHERE is_open;
DELETE FROM deeds WHERE deed = 'cancelled';
DROP TABLE ladder_dropouts;

ALTER TABLE tournaments DROP COLUMN others_joined;

-- Whether an earlier crowd's game had its level named was not recorded.
ALTER TABLE matches ADD COLUMN level_is_fixed INTEGER NOT NULL DEFAULT 0;

-- A ladder that is running gives no handicaps until someone asks.
ALTER TABLE matches ADD COLUMN auto_handicap INTEGER NOT NULL DEFAULT 0;
ALTER TABLE ladders ADD COLUMN gives_handicaps INTEGER NOT NULL DEFAULT 0;

-- Who pressed Follow on a game under way. Its thread knows too, but may be deleted.
CREATE TABLE spectators (
    match_id  INTEGER NOT NULL REFERENCES matches ON DELETE CASCADE,
    player_id INTEGER NOT NULL REFERENCES players,
    PRIMARY KEY (match_id, player_id)
) STRICT;
CREATE INDEX spectators_by_player ON spectators (player_id);

-- Plainer names.
ALTER TABLE deeds RENAME TO counted_actions;
ALTER TABLE counted_actions RENAME COLUMN deed TO action;
ALTER TABLE ballast RENAME TO disk_probe;
ALTER TABLE outbox RENAME COLUMN strikes TO failures;
ALTER TABLE recent_notices RENAME COLUMN rested_at TO bucket_full_at;

-- A post that failed waits in memory now, so it needs its attempts to sort behind new ones.
DROP INDEX outbox_retries;
DROP INDEX outbox_due;
CREATE INDEX outbox_due ON outbox (lane, due_at, attempts);
