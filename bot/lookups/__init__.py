"""Answers that need no game: dice, odds, rule cards and calculators."""
