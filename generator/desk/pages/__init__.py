"""The desk's pages, one subject to a file."""
