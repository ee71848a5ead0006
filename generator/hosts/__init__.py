"""Putting a site on a web host: Neocities, or any other by FTP over TLS."""
