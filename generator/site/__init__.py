"""Pages, feeds and exports, from published records alone."""
