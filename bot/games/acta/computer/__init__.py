"""The computer opponent: scored choices among legal orders, from one seat's view."""
