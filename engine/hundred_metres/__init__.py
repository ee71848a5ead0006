"""John Walker's 100 m. Rule numbers are those of the site's rules page."""
