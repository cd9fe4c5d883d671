"""The computer as a side of a campaign, from that side's view alone."""
