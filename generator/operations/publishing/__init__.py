"""The site, the zine's bulletin, and reports."""
