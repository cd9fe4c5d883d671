"""How each fitting is shown: a module each, and a line of the registry."""
