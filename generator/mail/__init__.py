"""E-mail: finding the orders in a message, and the signs that one is not what its player means."""
