"""Words and pictures: reports, panels, maps, sheets and rule tables."""
