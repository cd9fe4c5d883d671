"""Finding and showing the rule cards of every game."""
