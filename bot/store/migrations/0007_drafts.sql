-- Ships in the designer. A draft need not be legal.
CREATE TABLE drafts (
    user INTEGER NOT NULL,
    id TEXT NOT NULL,
    draft TEXT NOT NULL,
    PRIMARY KEY (user, id)
);
