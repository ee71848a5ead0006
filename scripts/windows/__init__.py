"""The Windows installer, which is built on Linux."""
