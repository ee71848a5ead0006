"""Everything around the rules: a club on disk, its post, its referee and its site."""
