"""Pull requests, and the referee's workflow."""
