"""Text, dates and YAML as people type them, and refusals. Knows nothing of clubs."""
