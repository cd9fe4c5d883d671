-- The report that the status message shares its card with, which stays when the status moves on.
ALTER TABLE channels ADD COLUMN card TEXT;

-- Fleets that a player has saved, to bring again in one command.
CREATE TABLE fleets (
    user INTEGER NOT NULL,
    game TEXT NOT NULL,
    folded_name TEXT NOT NULL,
    name TEXT NOT NULL,
    fleet TEXT NOT NULL,
    PRIMARY KEY (user, game, folded_name)
);
