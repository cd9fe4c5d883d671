"""The data of a battle: house values, designs, the scenario and the stored state."""
