"""The club's key, seals, personal links and sealed addresses."""
