"""A race from one file."""
