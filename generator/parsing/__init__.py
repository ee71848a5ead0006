"""Text, dates and YAML as people type them. Knows nothing of clubs."""
