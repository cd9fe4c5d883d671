"""`/fleet`: a player's designs and saved fleets, the designer, and the ships brought to a battle."""
