"""Order files, their e-mail codes, and the inbox."""
