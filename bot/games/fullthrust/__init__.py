"""Full Thrust, with the spinal mounts of the Weapon/Defence Archive."""
