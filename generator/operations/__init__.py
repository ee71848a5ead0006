"""What a GM does. Each operation checks its own input, and returns outcomes or raises a `Refusal`."""
