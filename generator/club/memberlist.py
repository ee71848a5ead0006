"""Names and e-mail addresses as people keep them: in a spreadsheet, or typed one to a line."""

import csv
import io
import re
from collections.abc import Sequence
from dataclasses import dataclass, field

from generator.club.clubfile import ADDRESS, read_email, read_name
from generator.english import listed, quoted
from generator.parsing.text import clean, fold, one_line, slug
from generator.parsing.textfile import KIB
from generator.refusal import Refusal

SIZE_LIMIT, MOST_PEOPLE, _LONGEST_CELL = 256 * KIB, 500, 1000
_HEADINGS = {
    "mail": r"(?!.*(label|type|name|mailing))(.*e-? ?mail.*|mail( address)?)",
    "first": r"(first|given|christian|fore) ?names?|first",
    "last": r"(last|family|sur|second) ?names?|last",
    "name": r"((full|display|real|your|member'?s?|player'?s?) ?)?names?|members?|players?|runners?",
}
_OWN = re.compile(
    r"(?:\W|1|e-? ?mails?|mail|address(es)?|contact|value|what is|your|member'?s?|player'?s?|runner'?s?"
    r"|primary|main|preferred|personal|home|work|required|optional)*+"
)
"""A heading that has only these words is over the member's own address. Any other word may make it someone else's."""
_SPARE = re.compile(r"\b(secondary|second|other|alternat(e|ive))\b|[2-9]")
_TOTAL = re.compile(r"((grand|sub) ?)?totals?\b.*|(sum|count|average):?")
_NUMBER = re.compile(r"(\d[\s().-]*){6}")
_NONE = ("", "none", "n/a", "na", "no", "null", "unknown", "?")
_GIVE_HEADINGS = "Put a row of headings above, such as Name and E-mail, or First name, Surname and E-mail."
Row = tuple[int, list[str]]
"""A line's number, and its cells."""


@dataclass(frozen=True)
class Person:
    line: int
    name: str
    addresses: tuple[str, ...]


@dataclass
class MemberList:
    people: list[Person] = field(default_factory=list)
    unread: list[Refusal] = field(default_factory=list)
    titles: list[Refusal] = field(default_factory=list)
    """Rows that plainly list nobody: a title above the headings, or a total."""


@dataclass(frozen=True)
class _Table:
    rows: list[Row]
    names: list[list[int]]
    """The columns that make a name, and then any that make one where those are blank."""
    mails: list[int]
    """The columns of addresses. We write to the first."""
    above: list[Row] = field(default_factory=list)
    headed: bool = False


def read_member_list(text: str, label: str) -> MemberList:
    """A row that cannot be read stops no other, but a list that could mean two things is refused whole."""
    if len(text) > SIZE_LIMIT:
        raise Refusal(f"is larger than the limit of {SIZE_LIMIT // KIB} KiB. Is it the right list?", label)
    if re.search(r"(?im)^\W*BEGIN:VCARD", text):
        raise Refusal(
            "is a file of contact cards (vCards), which finishpost does not read. Export the contacts as CSV, or type "
            "them one to a line, like Ann Lee <ann@example.org>.",
            label,
        )
    found = MemberList()
    try:
        table = _table(clean(text))
    except Refusal as refusal:
        raise refusal.at(label) from None
    for line, cells in table.above:  # With no headings below it, what looks like a title may be a member.
        title = Refusal(f"{_quote(cells)} looks like a title, so it was left.", label, line)
        (found.titles if table.headed and not ADDRESS.search(" ".join(cells)) else found.unread).append(title)
    seen: dict[str, Person] = {}
    for line, cells in table.rows:
        names = next((columns for columns in table.names if any(cells[n] for n in columns)), table.names[0])
        if _TOTAL.fullmatch(fold(next(filter(None, cells)))) and not ADDRESS.search(" ".join(cells)):
            found.titles.append(Refusal(f"{_quote(cells)} looks like a total, so it was left.", label, line))
            continue
        try:
            person = _person(line, cells, names, table.mails)
        except Refusal as refusal:
            found.unread.append(refusal.at(label, line))
            continue
        if set((earlier := seen.setdefault(fold(person.name), person)).addresses) != set(person.addresses):
            way_out = "If they are one person, keep one row. If two, tell their names apart."
            raise Refusal(f"{person.name} is on line {earlier.line} too, with another address. {way_out}", label, line)
    found.people = list(seen.values())
    return found


def _table(text: str) -> _Table:
    rows, comma = _rows(text)
    if len(rows) > MOST_PEOPLE + 1:
        raise Refusal(f"has {len(rows):,} rows, and a list can have {MOST_PEOPLE}. Give it in parts.")
    width = max((len(cells) for _, cells in rows), default=0)
    rows = [(line, cells + [""] * (width - len(cells))) for line, cells in rows]
    first_address = next((at for at, (_, cells) in enumerate(rows) if ADDRESS.search(" ".join(cells))), len(rows))
    headed = [
        (at, kinds)
        for at, (line, cells) in enumerate(rows[:10])
        if not ADDRESS.search(" ".join(cells)) and (all(kinds := _headed(cells, line)) or at < first_address)
    ]
    # A title such as "Members" is a heading too, so the row with most of them is the one.
    at, (names, mails) = max(headed, key=lambda one: sum(map(len, [*one[1][0], one[1][1]])), default=(0, ([], [])))
    if names or mails:
        body = [row for row in rows[at + 1 :] if row[1] != rows[at][1]]
        own = _own_addresses(rows[at], body, mails, [n for columns in names for n in columns])
        names = names or [_loosely_headed_name(rows[at], mails)]
        return _Table(body, names, own, rows[:at], headed=True)
    if comma and len(rows) == 1 and first_address:
        return _Table([(rows[0][0], [name]) for name in rows[0][1] if name], [[0]], [])
    titles = _titles(rows, first_address) if first_address < len(rows) else 0
    body, mails = rows[titles:], _with_addresses(rows[titles:], width)
    if len(mails) > 1:
        line, cells = next(row for row in body if row[1][mails[1]])
        reason = f"more than one column has addresses, and we cannot tell whose {quoted(cells[mails[1]])} is."
        raise Refusal(f"{reason} {_GIVE_HEADINGS}", line=line)
    return _Table(body, [_name_columns(body, mails, comma=comma)], mails, rows[:titles])


def _loosely_headed_name(headings: Row, mails: Sequence[int]) -> list[int]:
    """One such as "Nickname", or "What is your name?"."""
    line, cells = headings
    named = [n for n, cell in enumerate(cells) if n not in mails and re.search(r"name|^who|^nom\b", _plain(cell))]
    if len(named) != 1:
        raise Refusal(f'we cannot tell which of {_quote(cells)} is the name. Head that column "Name".', line=line)
    return named


def _own_addresses(headings: Row, rows: Sequence[Row], mails: Sequence[int], names: Sequence[int]) -> list[int]:
    """A member's private link goes to the first of these columns, so it is never guessed."""
    line, cells = headings
    plain = [_plain(cell) for cell in cells]
    filled = [n for n in mails if any(ADDRESS.search(row[n]) for _, row in rows)]
    filled = filled or [n for n in _with_addresses(rows, len(cells)) if n not in names]
    spare = [n for n in filled if _SPARE.search(plain[n]) and _OWN.fullmatch(_SPARE.sub("", plain[n]))]
    first = [n for n in filled if n not in spare]
    if len(first) > 1:
        which = listed([quoted(cells[n]) if cells[n] else f"column {n + 1}" for n in first], "or")
        way_out = 'Head theirs "E-mail", and delete the other column or take that word out of its heading.'
        raise Refusal(f"which has the members' own addresses: {which}? {way_out}", line=line)
    if first and not _OWN.fullmatch(plain[first[0]]):
        way_out = 'If so, head that column "E-mail". If not, delete it.'
        raise Refusal(f"are the addresses under {quoted(cells[first[0]])} the members' own? {way_out}", line=line)
    # A column with no address in it is read only if it plainly should have some, so that their slips are named.
    return [*(first or [n for n in mails if _OWN.fullmatch(plain[n])]), *spare]


def _titles(rows: Sequence[Row], first_address: int) -> int:
    """How many rows above the first address are a title: those before a blank line, or with fewer cells filled."""
    filled = [sum(map(_has_letters, cells)) for _, cells in rows[: first_address + 1]]
    apart = (n for n in range(1, min(first_address + 1, 4)) if rows[n][0] > rows[n - 1][0] + 1)
    short = (n + 1 for n in range(first_address) if filled[n] < filled[-1] or ":" in rows[n][1][0])
    return max([0, *apart, *short])


def _rows(text: str) -> tuple[list[Row], bool]:
    """Those that are not blank, and whether commas part their cells."""
    text = re.sub(r"(?m)\Asep=.$|^```.*", "", text)
    lines = text.split("\n")
    if "\t" not in text and re.search("<[^<>@]+@", text) and not any(_headed(re.split("[,;]", lines[0]), 1)):
        entries = [(n, one) for n, line in enumerate(lines, 1) for one in re.split(r"(?<=>)\s*[,;]", line)]
        return [(n, [re.sub(r"(?i)^(to|cc|bcc):", "", one)]) for n, one in entries if one.strip()], False
    separator = max("\t;|,", key=lambda mark: sum(mark in line for line in lines))
    reader, rows = csv.reader(io.StringIO(text), delimiter=separator, skipinitialspace=True, strict=True), list[Row]()
    line = 1
    try:
        for cells in reader:
            if re.search(r"\w", "".join(cells)):
                rows.append((line, [cell.strip()[:_LONGEST_CELL] for cell in cells[:100]]))
            line = reader.line_num + 1
    except csv.Error:
        raise Refusal(
            "a quotation mark is not closed, or is in the middle of a cell. Take it out.", line=line
        ) from None
    return rows, separator in ",;"


def _headed(cells: Sequence[str], line: int) -> tuple[list[list[int]], list[int]]:
    words = [_plain(cell) for cell in cells]
    columns = {kind: [n for n, word in enumerate(words) if re.fullmatch(how, word)] for kind, how in _HEADINGS.items()}
    parts = [*(columns["first"] or (columns["name"] if columns["last"] else [])), *columns["last"]]
    names = columns["name"] if columns["name"] and (columns["first"] or not columns["last"]) else parts
    if len(names) > (2 if names is parts else 1):
        raise Refusal("more than one column is headed as the name. Keep one, or head the other differently.", line=line)
    spare = parts if columns["first"] and len(parts) <= 2 and parts != names else []
    return [one for one in (names, spare) if one], columns["mail"]


def _plain(heading: str) -> str:
    return fold(heading[:100].replace("_", " ").replace("’", "'")).strip(':*"')


def _with_addresses(rows: Sequence[Row], width: int) -> list[int]:
    """The columns in which an address stands by itself."""
    return [n for n in range(width) if any(ADDRESS.search(cells[n]) and not _words(cells[n]) for _, cells in rows)]


def _name_columns(rows: Sequence[Row], mails: Sequence[int], *, comma: bool) -> list[int]:
    worded = [
        (line, {n for n, cell in enumerate(cells) if n not in mails and _has_letters(cell)}) for line, cells in rows
    ]
    columns = sorted({n for _, own in worded for n in own})
    if len(columns) < 2:
        return columns
    line, cells = next((row for row, (_, own) in zip(rows, worded, strict=True) if len(own) > 1), rows[0])
    if comma and not mails:
        raise Refusal(
            f"{_quote(cells)} could be one name or several. Put each whole name on a line of its own.", line=line
        )
    if len(columns) > 2 or not _are_name_and_surname(rows, *columns):
        raise Refusal(f"we cannot tell which of {_quote(cells)} is the name. {_GIVE_HEADINGS}", line=line)
    return columns


def _are_name_and_surname(rows: Sequence[Row], first: int, second: int) -> bool:
    """Only the addresses can show it, as ann.lee@ and alee@ do. Else the second may be a town, or "paid"."""

    def shows_it(cells: Sequence[str]) -> bool:
        name, surname = (slug(cells[column]).replace("-", "") for column in (first, second))
        owners = (slug(address.partition("@")[0]).replace("-", "") for address in ADDRESS.findall(" ".join(cells)))
        return bool(name and surname) and any(own.startswith(name[0]) and surname in own[1:] for own in owners)

    whole_names = sum(" " in cells[first] for _, cells in rows)
    return whole_names * 2 <= len(rows) < sum(shows_it(cells) for _, cells in rows) * 2


def _person(line: int, cells: Sequence[str], names: Sequence[int], mails: Sequence[int]) -> Person:
    name = " ".join(filter(None, (_words(cells[column]) for column in names)))
    if not _has_letters(name) or fold(name) in _NONE:
        raise Refusal(f"{_quote(cells)} has no name. Add it, or take the row out.")
    if any("\n" in cells[column] for column in names):
        raise Refusal(f"{quoted(name)} is on more than one line. Put the name on one.")
    if "@" in name:
        raise Refusal(f"{quoted(name)} seems to have a slip in its address. Write it like Ann Lee <ann@example.org>.")
    if _NUMBER.search(name):
        raise Refusal(f"{quoted(name)} seems to have a phone number in it, and names are published. Take it out.")
    for cell in (cells[column] for column in names):
        asides = (one for one in re.findall(r"[(\[]([^()\[\]]*)", cell) if ADDRESS.search(one) and _has_letters(one))
        if any(asides) or len({address.strip("'").lower() for address in ADDRESS.findall(cell)}) > 1:
            raise Refusal(f"{quoted(cell)} may have someone else's address. Write it like Ann Lee <ann@example.org>.")
    for column in mails:
        if fold(_words(cells[column])) not in (*_NONE, "or", "and"):
            raise Refusal(f"{quoted(cells[column])} is not an e-mail address. Mend it, or leave it blank.")
    found = (address.strip("'") for column in (*mails, *names) for address in ADDRESS.findall(cells[column]))
    return Person(line, read_name(name), tuple(dict.fromkeys(read_email(address).lower() for address in found)))


def _words(cell: str) -> str:
    """Without any address, or the number or bullet of a list."""
    rest = re.sub(r"(?i)mailto:|[<(\[][\s']*[>)\]]", " ", ADDRESS.sub("", one_line(cell)).replace("mailto:", ""))
    return one_line(re.sub(r"^(\d+[.)]|[*•])\s", "", rest.strip())).strip(' ,;:/"-–—')


def _has_letters(cell: str) -> bool:
    return any(letter.isalpha() for letter in _words(cell))


def _quote(cells: Sequence[str]) -> str:
    return quoted(", ".join(filter(None, cells)))
