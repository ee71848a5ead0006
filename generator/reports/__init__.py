"""A race in words and data, from its published records: for the zine, the site and programs."""
