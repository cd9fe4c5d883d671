"""What every game shares. Pure: no Discord, database, pictures, clock or global random."""
