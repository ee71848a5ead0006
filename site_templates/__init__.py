"""The Jinja templates, styles and scripts of the site."""
