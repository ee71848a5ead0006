"""Order files, plain or sealed, their e-mail codes, and the inbox."""
