"""The desk: the GM's front in a browser. Each page reads the club, and each form calls an operation."""
