"""What a seat is shown: panels, maps, sheets and status."""
