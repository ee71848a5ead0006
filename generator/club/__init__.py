"""A club's files on disk: reading, checking and atomic writing. Knows no key."""
