"""Typed orders. Every button and command enters one of these."""
