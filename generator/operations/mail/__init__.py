"""E-mail from players, and to them."""
