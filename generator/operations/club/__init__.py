"""The club as a whole: making it, its settings, its key, and checking its records."""
