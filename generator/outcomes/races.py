"""When a race's turns fall due, in words."""

MODES = {
    "early": "once all orders are in, or at its deadline",
    "deadline": "only at its deadline",
    "manual": "only when you close it",
}
