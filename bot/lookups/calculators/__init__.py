"""`/calc`: wording round the games' own rule code."""
