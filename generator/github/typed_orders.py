"""Typed orders in a sealed club. One counts when GitHub vouches for its sender, and then only as a sealed copy."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from datetime import datetime
from functools import partial

from generator.disciplines import has_gone_by, turn_number, turn_words
from generator.disciplines.fit import checked
from generator.disciplines.plan_notation import read_plan
from generator.github.api import GitHubFailed
from generator.github.ordersbranch import Files
from generator.github.posts import digest
from generator.github.senders import Sender
from generator.github.workingcopy import WorkingCopy
from generator.orders import inbox
from generator.orders.envelopes import seal_order
from generator.orders.orderfile import Fields, order_file
from generator.parsing.dates import read_moment, stamp
from generator.parsing.text import slug
from generator.referee.letters import runner_id, runner_of, turn_of
from generator.referee.sitting import Sitting
from generator.refusal import Refusal, Remedy

ANYONE_CAN_READ = "It is typed and not sealed, so anyone can read it. A personal link keeps an order secret."


class Untraced(Refusal):
    """GitHub does not say who sent the file, so it may be an order that should count."""

    race = ""


class Sittings(dict[str, Sitting]):
    """Each race as it stands, opened once and only to look at."""

    def __init__(self, club: WorkingCopy, now: datetime) -> None:
        super().__init__()
        self.club, self.now = club, now

    def __missing__(self, name: str) -> Sitting:
        self[name] = Sitting(self.club, checked(self.club.race(name)), self.now)
        return self[name]


def sealed_copies(sittings: Sittings, name: str, data: bytes, sender: Callable[[], Sender | None]) -> Files:
    """A copy of each order in a typed file. Every refusal depends only on the file and on what is public."""
    copies = {}
    for arrival in inbox.arrivals_in(f"orders/{name}", data):
        if isinstance(fields := arrival.content, Refusal):
            raise fields
        try:
            sitting = sittings[_race_of(sittings.club, name, fields)]
            copy_name, text = _sealed_copy(sitting, sittings.club, fields, sender)
        except (Untraced, GitHubFailed):
            raise
        except Refusal as refusal:
            raise refusal.at(arrival.label) from None
        copies[f"{sitting.race.name}/{copy_name}"] = text.encode()
    return copies


def _race_of(club: WorkingCopy, name: str, fields: Fields) -> str:
    if "/" in name:
        return club.race_name(name.partition("/")[0])
    running = list(club.running())
    if "race" in fields:
        return fields["race"].read(lambda typed: slug(typed) if slug(typed) in running else club.race_name(typed))
    if len(running) != 1:
        raise Refusal("this does not say its race. Add a line that starts `race: `.")
    return running[0]


def _sealed_copy(
    sitting: Sitting, club: WorkingCopy, fields: Fields, sender: Callable[[], Sender | None]
) -> tuple[str, str]:
    race, turn, (lane, holder) = sitting.race, turn_of(sitting, fields), runner_of(sitting, fields)
    if "sealed" in fields:
        raise fields["sealed"].refusal("this mixes a seal with a typed order. Send them in separate files.")
    if race.over or has_gone_by(race, turn):
        raise fields["turn"].refusal(f"this came too late for {turn_words(race, turn)}, and changes nothing.")
    if (sent := sender()) is None:
        untraced = Untraced("GitHub does not say who sent this typed order.", fields["turn"].file)
        untraced.race = race.name
        raise untraced
    key = _key_for(sitting, club, sent, holder.member, race.name_of(holder))
    planner, runner = sitting.planner(lane), runner_id(lane, holder)
    is_open = turn == str(race.open_turn)
    plan = fields["order"].read(
        lambda words: read_plan(planner, sitting.game.turn_name(sitting.state) if is_open else turn, words)
    )
    written = sent.came
    if "written" in fields:
        written = min(written, fields["written"].read(lambda text: read_moment(text, club.settings.zone)))
    # Sealed for the edition in which it was sent, it lapses at a reopening as any other order does.
    edition = 1 + sum(1 for one in race.reopenings if not one.at or one.at.replace(microsecond=0) <= sent.came)
    is_for_the_gm_alone = race.reopened and edition == race.edition and turn_number(race, turn) == race.open_turn
    if is_for_the_gm_alone and key != sitting.key.gm_key:
        raise fields["turn"].refusal("this turn was reopened, so only the GM replaces an order. Ask the GM.")
    press = fields["press"].text() if "press" in fields else ""
    seal = seal_order(key, sitting.address(turn, runner, edition), planner.shorthand(plan), stamp(written), press)
    facts = digest(sent.author.account.id, stamp(sent.came), turn, runner, fields["order"].text(), press)
    return f"typed-{facts}.yaml", order_file(race=race.name, turn=turn, runner=runner, sealed=seal)


def _key_for(sitting: Sitting, club: WorkingCopy, sent: Sender, member: str | None, name: str) -> bytes:
    """A writer's order is the GM's own, so it also serves for an NPC or a reopened turn."""
    account, on_file = sent.author.account, club.register.accounts.get(member or "")
    is_their_own = on_file is not None and on_file.id == account.id
    if club.writers.can_ask_about(sent.author) and club.writers.include(account.login):
        return sitting.key.gm_key
    if member and is_their_own:
        return sitting.link_key(member)
    raise Refusal(
        f"this is typed, and it came from the account {account.login}, which is not on file as {name}'s. "
        "Order with the personal link, or have the GM file the account.",
        remedy=Remedy("file account", value=name) if member else None,
    )


def put_in_inbox(club: WorkingCopy, files: Files, came: datetime) -> None:
    """A copy's name says what it holds, so one that is there already is left as it is."""
    for name, data in files.items():
        if not (path := club.inbox / name).exists():
            path.parent.mkdir(exist_ok=True)
            path.write_bytes(data)
            club.came[name] = came


@dataclass
class TypedFiles:
    """What became of the unsealed files on the branch."""

    taken: list[str] = field(default_factory=list)
    set_aside: dict[str, Refusal] = field(default_factory=dict)
    """By their names on the branch. One that is `Untraced` holds its race's turn."""


def take_typed_files(sittings: Sittings) -> TypedFiles:
    """Each that GitHub vouches for gives way to its sealed copy. The others stay, and are looked at again next time."""
    club, found = sittings.club, TypedFiles()
    for name, data in _typed_on_the_branch(club):
        try:
            copies = sealed_copies(sittings, name, data, partial(club.senders.of, name))
        except GitHubFailed:
            raise
        except Refusal as refusal:
            found.set_aside[name] = refusal
            continue
        sent = club.senders.of(name)
        put_in_inbox(club, copies, sent.came if sent else sittings.now)
        (club.inbox / name).unlink()
        found.taken.append(name)
    return found


def _typed_on_the_branch(club: WorkingCopy) -> Iterator[tuple[str, bytes]]:
    if not (club.branch and club.register.sealed):
        return
    over = set(club.race_names()).difference(club.running())
    for name, data in club.branch.files.items():
        is_live = name.partition("/")[0] not in over and (club.inbox / name).is_file()
        if is_live and name.lower().endswith(inbox.ENDINGS) and not inbox.is_sealed(data):
            yield name, data
