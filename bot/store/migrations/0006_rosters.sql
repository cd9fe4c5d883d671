-- A campaign's ships and battles leave its record, so that a command reads and writes only those that it needs.
CREATE TABLE campaign_ships (
    campaign INTEGER NOT NULL REFERENCES campaigns ON DELETE CASCADE,
    id INTEGER NOT NULL,
    owner INTEGER NOT NULL,
    battle INTEGER,
    fought INTEGER NOT NULL,
    record TEXT NOT NULL,
    PRIMARY KEY (campaign, id)
);
CREATE INDEX campaign_ships_by_owner ON campaign_ships (campaign, owner);
CREATE INDEX campaign_ships_by_battle ON campaign_ships (campaign, battle) WHERE battle IS NOT NULL;

CREATE TABLE campaign_battles (
    campaign INTEGER NOT NULL REFERENCES campaigns ON DELETE CASCADE,
    id INTEGER NOT NULL, -- its game's, or below zero if it was fought elsewhere
    number INTEGER NOT NULL,
    record TEXT NOT NULL,
    PRIMARY KEY (campaign, id)
);
CREATE UNIQUE INDEX campaign_battles_by_number ON campaign_battles (campaign, number);

INSERT INTO campaign_ships
SELECT c.id, ship.key + 1, json_extract(ship.value, '$.owner'), json_extract(ship.value, '$.battle'),
    EXISTS (SELECT 1 FROM json_each(ship.value, '$.history') line WHERE line.value GLOB 'Battle *'),
    json_set(ship.value, '$.id', ship.key + 1)
FROM campaigns c, json_each(c.record, '$.ships') ship;

INSERT INTO campaign_battles
SELECT campaign, id, number, json_set(record, '$.id', id, '$.number', number) FROM (
    SELECT c.id AS campaign, CAST(battle.key AS INTEGER) AS id, battle.value AS record,
        row_number() OVER (PARTITION BY c.id ORDER BY battle.id) AS number
    FROM campaigns c, json_each(c.record, '$.battles') battle);

-- A result knew its ships by owner and name, which no two of a campaign share.
CREATE TEMP TABLE ship_ids AS SELECT campaign, owner, json_extract(record, '$.name') AS name, id FROM campaign_ships;
CREATE INDEX temp.ship_ids_by_name ON ship_ids (campaign, owner, name);

UPDATE campaign_battles AS b SET record = json_set(record,
    '$.booking.ships_before', json((
        SELECT json_group_array(json_set(ship.value, '$.id', known.id))
        FROM json_each(b.record, '$.booking.ships_before') ship JOIN ship_ids known ON known.campaign = b.campaign
            AND known.owner = json_extract(ship.value, '$.owner') AND known.name = json_extract(ship.value, '$.name'))),
    '$.booking.ships_after', json((
        SELECT json_group_array(json_set(ship.value, '$.id', known.id))
        FROM json_each(b.record, '$.booking.ships_after') ship JOIN ship_ids known ON known.campaign = b.campaign
            AND known.owner = json_extract(ship.value, '$.owner') AND known.name = json_extract(ship.value, '$.name'))))
WHERE json_type(record, '$.booking') = 'object';

UPDATE campaign_battles AS b SET record = json_set(record, '$.booking.claim.crews', json((
    SELECT json_group_array(known.id)
    FROM json_each(b.record, '$.booking.claim.crews') crew JOIN ship_ids known ON known.campaign = b.campaign
        AND known.owner = json_extract(crew.value, '$[0]') AND known.name = json_extract(crew.value, '$[1]'))))
WHERE json_type(record, '$.booking.claim') = 'object';

DROP TABLE ship_ids;

UPDATE campaigns SET record = json_set(
    json_remove(record, '$.ships', '$.battles'), '$.last_ship', coalesce(json_array_length(record, '$.ships'), 0));
