"""Order files, the inbox, keys and seals."""
