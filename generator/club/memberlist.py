"""Names and e-mail addresses as people keep them: in a spreadsheet, or typed one to a line."""

import csv
import io
import re
from collections.abc import Sequence
from dataclasses import dataclass, field

from generator.club.clubfile import ADDRESS, read_email, read_name
from generator.english import quoted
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


def read_member_list(text: str, label: str) -> MemberList:
    """A row that cannot be read stops no other, but a list that could mean two things is refused whole."""
    if len(text) > SIZE_LIMIT:
        raise Refusal(f"is larger than the limit of {SIZE_LIMIT // KIB} KiB. Is it the right list?", label)
    found = MemberList()
    try:
        above, rows, names, mails = _table(clean(text))
    except Refusal as refusal:
        raise refusal.at(label) from None
    found.unread += [
        Refusal(f"{_quote(cells)} looks like a title, so it was left.", label, line) for line, cells in above
    ]
    seen: dict[str, Person] = {}
    for line, cells in rows:
        try:
            person = _person(line, cells, names, mails)
        except Refusal as refusal:
            found.unread.append(refusal.at(label, line))
            continue
        if set((earlier := seen.setdefault(fold(person.name), person)).addresses) != set(person.addresses):
            way_out = "If they are one person, keep one row. If two, tell their names apart."
            raise Refusal(f"{person.name} is on line {earlier.line} too, with another address. {way_out}", label, line)
    found.people = list(seen.values())
    return found


def _table(text: str) -> tuple[list[Row], list[Row], list[int], list[int]]:
    """The rows above the list, those in it, and which columns have names and addresses."""
    rows, comma = _rows(text)
    if len(rows) > MOST_PEOPLE + 1:
        raise Refusal(f"has {len(rows):,} rows, and a list can have {MOST_PEOPLE}. Give it in parts.")
    width = max((len(cells) for _, cells in rows), default=0)
    rows = [(line, cells + [""] * (width - len(cells))) for line, cells in rows]
    first_address = next((at for at, (_, cells) in enumerate(rows) if ADDRESS.search(" ".join(cells))), len(rows))
    headed = [(at, _headed(cells, line)) for at, (line, cells) in enumerate(rows[: min(first_address, 10)])]
    # A title such as "Members" is a heading too, so the row with most of them is the one.
    at, (names, mails) = max(headed, key=lambda one: sum(map(len, one[1])), default=(0, ([], [])))
    if names:
        body = [row for row in rows[at + 1 :] if row[1] != rows[at][1]]
        return rows[:at], body, names, mails or _with_addresses(body, width)
    if mails:  # The name's heading is one that we do not know.
        rows, first_address = rows[:at] + rows[at + 1 :], first_address - 1
    if comma and len(rows) == 1 and first_address:
        return [], [(rows[0][0], [name]) for name in rows[0][1] if name], [0], []
    titles = _titles(rows, first_address) if first_address < len(rows) else 0
    body, mails = rows[titles:], _with_addresses(rows[titles:], width)
    return rows[:titles], body, _name_columns(body, mails, comma=comma), mails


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


def _headed(cells: Sequence[str], line: int) -> tuple[list[int], list[int]]:
    words = [fold(cell.replace("_", " ")).strip(':*"') for cell in cells]
    columns = {kind: [n for n, word in enumerate(words) if re.fullmatch(how, word)] for kind, how in _HEADINGS.items()}
    parts = [*(columns["first"] or (columns["name"] if columns["last"] else [])), *columns["last"]]
    names = columns["name"] if columns["name"] and (columns["first"] or not columns["last"]) else parts
    if len(names) > (2 if names is parts else 1):
        raise Refusal("more than one column is headed as the name. Keep one, or head the other differently.", line=line)
    return names, columns["mail"]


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
    whole_names = sum(" " in cells[columns[0]] for _, cells in rows) * 2 > len(rows)
    first, second = (_in_addresses(rows, column) for column in columns[:2])
    if len(columns) > 2 or whole_names or second > first or sum(len(own) == 2 for _, own in worded) * 2 <= len(rows):
        raise Refusal(f"we cannot tell which of {_quote(cells)} is the name. {_GIVE_HEADINGS}", line=line)
    return columns


def _in_addresses(rows: Sequence[Row], column: int) -> int:
    """How many addresses start with that cell's word, as they mostly do with a first name."""
    return sum(
        any(address.lower().startswith(slug(cells[column]) or "@") for address in ADDRESS.findall(" ".join(cells)))
        for _, cells in rows
    )


def _person(line: int, cells: Sequence[str], names: Sequence[int], mails: Sequence[int]) -> Person:
    name = " ".join(filter(None, (_words(cells[column]) for column in names)))
    if not _has_letters(name) or fold(name) in _NONE:
        raise Refusal(f"{_quote(cells)} has no name. Add it, or take the row out.")
    if any("\n" in cells[column] for column in names):
        raise Refusal(f"{quoted(name)} is on more than one line. Put the name on one.")
    if "@" in name:
        raise Refusal(f"{quoted(name)} seems to have a slip in its address. Write it like Ann Lee <ann@example.org>.")
    for column in mails:
        if fold(_words(cells[column])) not in (*_NONE, "or", "and"):
            raise Refusal(f"{quoted(cells[column])} is not an e-mail address. Mend it, or leave it blank.")
    found = (address.strip("'") for column in (*names, *mails) for address in ADDRESS.findall(cells[column]))
    return Person(line, read_name(name), tuple(dict.fromkeys(read_email(address).lower() for address in found)))


def _words(cell: str) -> str:
    """Without any address, or the number or bullet of a list."""
    rest = re.sub(r"(?i)mailto:|[<(\[][\s']*[>)\]]", " ", ADDRESS.sub("", one_line(cell)).replace("mailto:", ""))
    return one_line(re.sub(r"^(\d+[.)]|[*•])\s", "", rest.strip())).strip(' ,;:/"-–—')


def _has_letters(cell: str) -> bool:
    return any(letter.isalpha() for letter in _words(cell))


def _quote(cells: Sequence[str]) -> str:
    return quoted(", ".join(filter(None, cells)))
