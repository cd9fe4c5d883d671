-- Times are seconds on the referee's clock, which stands still while the bot is down.

CREATE TABLE settings (name TEXT PRIMARY KEY, value) WITHOUT ROWID;

-- Interactions that have been applied.
CREATE TABLE interactions (id INTEGER PRIMARY KEY, at REAL NOT NULL);

CREATE TABLE games (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    server INTEGER,
    channel INTEGER NOT NULL,
    creator INTEGER NOT NULL,
    stage TEXT NOT NULL CHECK (stage IN ('tracking', 'lobby', 'playing', 'over')),
    wake_at REAL,
    record TEXT NOT NULL,
    state_version INTEGER NOT NULL,
    state TEXT NOT NULL
);
CREATE INDEX games_by_channel ON games (channel, id);
CREATE UNIQUE INDEX one_tracker_a_channel ON games (channel) WHERE stage = 'tracking';
CREATE UNIQUE INDEX one_battle_a_channel ON games (channel) WHERE stage IN ('lobby', 'playing');
CREATE INDEX battles_by_server ON games (server) WHERE stage IN ('lobby', 'playing');
CREATE INDEX battles_by_creator ON games (creator) WHERE stage IN ('lobby', 'playing');
CREATE INDEX games_by_wake ON games (wake_at) WHERE wake_at IS NOT NULL;

CREATE TABLE waiting (
    user INTEGER NOT NULL,
    game INTEGER NOT NULL REFERENCES games ON DELETE CASCADE,
    PRIMARY KEY (game, user)
) WITHOUT ROWID;
CREATE INDEX waiting_by_user ON waiting (user);

CREATE TABLE actions (
    game INTEGER NOT NULL REFERENCES games ON DELETE CASCADE,
    number INTEGER NOT NULL,
    turn INTEGER NOT NULL,
    seat TEXT NOT NULL,
    kind TEXT NOT NULL,
    action TEXT NOT NULL,
    revealing INTEGER NOT NULL,
    undone INTEGER NOT NULL DEFAULT 0,
    state_version INTEGER NOT NULL,
    state_before BLOB NOT NULL, -- zlib
    PRIMARY KEY (game, number)
);

CREATE TABLE rolls (
    game INTEGER NOT NULL REFERENCES games ON DELETE CASCADE,
    seed INTEGER NOT NULL, -- an index into the record's seeds
    turn INTEGER NOT NULL,
    purpose TEXT NOT NULL,
    sides INTEGER NOT NULL,
    faces TEXT NOT NULL
);
CREATE INDEX rolls_by_game ON rolls (game);

CREATE TABLE reports (
    game INTEGER NOT NULL REFERENCES games ON DELETE CASCADE,
    number INTEGER NOT NULL,
    turn INTEGER NOT NULL,
    title TEXT NOT NULL,
    scene TEXT,
    PRIMARY KEY (game, number)
);

CREATE TABLE events (
    game INTEGER NOT NULL REFERENCES games ON DELETE CASCADE,
    action INTEGER NOT NULL,
    report INTEGER, -- none, when nothing in it was public
    turn INTEGER NOT NULL,
    audience TEXT,
    working INTEGER NOT NULL,
    text TEXT NOT NULL
);
CREATE INDEX events_by_game ON events (game, action);

CREATE TABLE outbox (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    channel INTEGER NOT NULL,
    kind TEXT NOT NULL CHECK (kind IN ('post', 'new status', 'status edit', 'last status')),
    message TEXT NOT NULL
);
CREATE INDEX outbox_by_channel ON outbox (channel, id);

CREATE TABLE channels (
    id INTEGER PRIMARY KEY,
    status_message INTEGER,
    closed TEXT CHECK (closed IN ('forbidden', 'deleted'))
);

CREATE TABLE designs (
    user INTEGER NOT NULL,
    game TEXT NOT NULL,
    folded_name TEXT NOT NULL,
    name TEXT NOT NULL,
    design TEXT NOT NULL,
    PRIMARY KEY (user, game, folded_name)
);

CREATE TABLE quiet_hours (user INTEGER PRIMARY KEY, zone TEXT NOT NULL, start INTEGER NOT NULL, end INTEGER NOT NULL);

CREATE TABLE campaigns (id INTEGER PRIMARY KEY AUTOINCREMENT, server INTEGER NOT NULL, record TEXT NOT NULL);
CREATE INDEX campaigns_by_server ON campaigns (server);
