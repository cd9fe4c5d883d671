"""Star Fleet Battles, with the Accelerator, the Wanderers and Misfire."""
