"""A battle's commands: its lobby, its turns, its clock and seats, corrections, and its records."""
