"""What stands above single races: meetings and the ranking. These rules are ours, not John Walker's."""
