"""The front for a GM with nothing installed: tasks, and the GM's issue. All that it says is public."""
