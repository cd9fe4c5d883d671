-- The words of each game that a person has had explained, so that each is explained once.
CREATE TABLE explained (
    user INTEGER NOT NULL,
    game TEXT NOT NULL,
    word TEXT NOT NULL,
    PRIMARY KEY (user, game, word)
) WITHOUT ROWID;
