"""Transporters, and the marines who go by them."""
