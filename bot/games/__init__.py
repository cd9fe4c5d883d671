"""One folder for each game. `registry` lists them."""
