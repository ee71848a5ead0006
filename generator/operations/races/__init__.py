"""A race as a whole: starting it, its deadlines, rulings, tactics and press."""
