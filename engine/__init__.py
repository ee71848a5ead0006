"""The rules of the games: frozen values in; frozen values, events and objections out."""
