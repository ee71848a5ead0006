"""The operations: one function for each thing that a GM does, and the transaction that they run in."""
