"""The key, seals, order files in and private notes out; git and GitHub."""
