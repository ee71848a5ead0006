"""Members, their links, standbys and waiting lists."""
