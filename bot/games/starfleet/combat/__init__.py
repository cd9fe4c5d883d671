"""Fire, seekers and damage."""
