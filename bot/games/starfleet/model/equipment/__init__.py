"""The records of each fitting: a module each."""
