"""Fleet Referee: a referee for starship wargames played by post."""
