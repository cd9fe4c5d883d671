"""From what a player types or presses to what each ship will do, defaults included."""
