"""Ways out of a refusal, as values. Each front shows one in its own way: the terminal, as a command."""

from msgspec import Struct


class Remedy(Struct, frozen=True):
    pass
