"""Work that may take minutes. It runs beside the desk, so that a page can show how far it has got."""

from collections.abc import Callable
from threading import Event, Thread

from generator.desk.parts import Progress
from generator.outcomes import Fault, Outcome
from generator.refusal import Refusal, as_refusal

Report = Callable[[str, int, int], None]


class Job:
    """The work must be safe to cut short, since the desk may be closed at any time."""

    def __init__(self, work: Callable[[Report], list[Outcome]]) -> None:
        self.progress = Progress("Getting ready")
        self.outcomes: list[Outcome] | None = None
        """None until it has ended."""
        self._stopping = Event()
        Thread(target=self._run, args=[work], daemon=True).start()

    def stop(self) -> None:
        """The work ends when it next reports its progress."""
        self._stopping.set()

    def _run(self, work: Callable[[Report], list[Outcome]]) -> None:
        try:
            self.outcomes = work(self._report)
        except Exception as error:
            self.outcomes = [Fault(as_refusal(error))]

    def _report(self, doing: str, done: int, of: int) -> None:
        if self._stopping.is_set():
            raise Refusal("you stopped it.")
        self.progress = Progress(doing, done, of)
