"""When a turn is due, resolving it, and the GM's interventions. Time is an argument."""
