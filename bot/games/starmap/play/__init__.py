"""The course of a campaign: the turn sequence, the forecast and corrections."""
