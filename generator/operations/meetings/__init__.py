"""Meetings, from entries to the final."""
