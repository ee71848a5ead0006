"""Choosing a web host, and putting the site on it."""

from collections.abc import Sequence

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
        named = _some_of(sorted(self.paths, key=lambda path: path.count("/")))
        return (
            f"{self.host} already has {counted(len(self.paths), 'file')} that the club's site would replace or remove, "
            f"and that finishpost did not put there: {named}. Any others are left alone."
        )

    def words(self) -> Words:
        yield f"{self.refusal} {self.question}"
        yield Remedy("take over")


class RacesAtStake(Problem, frozen=True):
    """Publishing would take these off the web, or put them back to an earlier state."""

    host: str
    races: tuple[str, ...]
    older_copy: bool

    @property
    def question(self) -> str:
        named = _some_of(self.races)
        if self.older_copy:
            return (
                f"The site on {self.host} has more of {named} than this folder has, so this may be an older copy of "
                "the club. Publishing it would take the newer pages off, and undo any newer hold. If you have a newer "
                "copy, publish from that."
            )
        return (
            f"No pages could be made for {named}, because a file of the club's is damaged or missing. The old ones "
            f"are still on {self.host}, with anything that you have since taken back. Mend the file and publish "
            "again, or take them off."
        )

    def words(self) -> Words:
        yield f"{self.refusal} {self.question}"
        yield Remedy("take off")


def _some_of(names: Sequence[str]) -> str:
    more = [f"{len(names) - _MOST_NAMED:,} more"] if len(names) > _MOST_NAMED else []
    return listed([*names[:_MOST_NAMED], *more])
