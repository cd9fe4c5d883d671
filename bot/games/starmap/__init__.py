"""The strategic game of a campaign: hidden fleets on a map of star systems."""
