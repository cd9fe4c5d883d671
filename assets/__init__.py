"""Data shipped in the wheel: fonts, ship designs, scenarios and rule cards."""
