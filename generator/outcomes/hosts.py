"""Choosing a web host, and putting the site on it."""

from generator.english import counted, listed
from generator.outcomes import Problem, Words, refused
from generator.refusal import Remedy

_MOST_NAMED = 6


class NotPublished(Problem, frozen=True):
    has_pages: bool
    """The host may have some, from this time or the last."""

    def words(self) -> Words:
        yield from refused(self.refusal, "publishing did not finish: ")
        if self.has_pages:
            yield "Until you publish again, the site may have some old pages, even ones that you have held back."


class FilesInTheWay(Problem, frozen=True):
    host: str
    paths: tuple[str, ...]
    another_club: bool

    @property
    def question(self) -> str:
        if self.another_club:
            return f"{self.host} has the site of another finishpost club there. This one would replace it whole."
        more = [f"{len(self.paths) - _MOST_NAMED:,} more"] if len(self.paths) > _MOST_NAMED else []
        named = listed([*sorted(self.paths, key=lambda path: path.count("/"))[:_MOST_NAMED], *more])
        return (
            f"{self.host} already has {counted(len(self.paths), 'file')} that the club's site would replace or remove, "
            f"and that finishpost did not put there: {named}. Any others are left alone."
        )

    def words(self) -> Words:
        yield f"{self.refusal} {self.question}"
        yield Remedy("take over")
