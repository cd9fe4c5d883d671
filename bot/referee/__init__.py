"""One action from start to finish: lock, apply, store, tell. Knows no Discord."""
