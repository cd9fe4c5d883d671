"""The data of the strategic game: maps, options, the stored state, its actions and its facts."""
