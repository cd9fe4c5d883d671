"""SQLite, through aiosqlite. Reads take the database; writes go into a Batch, which commits as one."""
