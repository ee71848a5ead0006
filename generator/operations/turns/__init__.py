"""Orders and turns: entering, resolving and correcting them."""
