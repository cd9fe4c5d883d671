"""`/campaign` and `/umpire`, with or without a star map."""
