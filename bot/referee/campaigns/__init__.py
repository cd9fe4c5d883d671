"""Campaigns: battles linked across a server, with ships that carry their scars."""
