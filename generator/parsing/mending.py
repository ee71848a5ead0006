"""Turning the near-YAML that people type into YAML, line for line, so that errors keep their line numbers.

A value in quotes or brackets, or a `|` block, stays as it is. Any other is put in quotes, which makes all of it text.
"""

import json
import re
from collections.abc import Collection, Iterator
from functools import lru_cache
from itertools import accumulate, islice

import yaml

from generator.parsing.text import fold, one_line, without_curly_quotes
from generator.refusal import Refusal

LOADER = getattr(yaml, "CBaseLoader", yaml.BaseLoader)
TAGS = ("null", "bool", "int", "float", "str", "timestamp", "seq", "map")
NULLS = ("null", "Null", "NULL", "~")
IDLE = re.compile(r"\s*+(?:(?:```|~~~)\w*|-{3,}|[–—]+|\.\.\.|%YAML .*+|(?:---\s+|\.\.\.\s+)?#.*+)?\s*")
"""A line that says nothing: a blank, a comment, a code fence, or the start or end of a document."""

_QUOTED = re.compile(r""""[^"\\]*(?:\\[\s\S][^"\\]*)*"|'[^']*(?:''[^']*)*'(?!')""")
_TOKEN = re.compile(rf"([\[{{,:?])(?:(?:\s|(?<=\s)#.*\n)*(?:![!\w]*\s+)?(?:{_QUOTED.pattern}))?|([\]}}])|\s#.*")
_LEAD = re.compile(r"^(?:--- +)?(\s*(?:[-–—•?:](?:\s+|$)|•)*)")
_TAG = re.compile(rf"""^((?:! (?=["'|>])|!!(?:{"|".join(TAGS)})(?: +|$))?)""")
_NAME = rf"""((?:![!\w]* +)?(?:{_QUOTED.pattern})\s*|[^\s"'#\[{{!|>](?:(?!\s#).)*?)"""
_KEY, _YAML_KEY = re.compile(rf"{_NAME}[:：]"), re.compile(rf"{_NAME}:(?=\s|$)")
_FIELD = re.compile(r"""\s*["'“]?([^\W\d_][\w-]{0,30})["'”]?[ \t]*[:：](?!//)(\s*)(.*)""")
_NO_PRESS = re.compile(rf"(?:(?:{'|'.join(NULLS)}) +)?# .*")
_JSON_VALUE = re.compile(r': ?"[^"\\\n]*+(?:\\.[^"\\\n]*+)++"')
_JSON_PAIR = re.compile(r"\\u(?i:d[89ab][0-9a-f]{2})\\u(?i:d[c-f][0-9a-f]{2})")
_BLOCK = re.compile(r"[|>][-+\d]*\s*(#.*)?$")


def mended(text: str, fields: Collection[str] = ()) -> str:
    """A file of one level may name its `fields`. Its values then need no indent, and may start with *, & or !."""
    # JSON writes an emoji as two escapes, which YAML's parser will not join.
    text = _JSON_VALUE.sub(lambda value: _JSON_PAIR.sub(lambda pair: json.loads(f'"{pair[0]}"'), value[0]), text)
    lines = text.replace("\xa0", " ").split("\n")
    first = next((line for line in lines if not IDLE.fullmatch(line)), "")
    if fields and not re.match(r"\s*(--- +)?([{?]|!!)", first) and not re.search(r"(?m)^\? .*\n: ", text):
        return "\n".join(_one_level(lines, fields, len(first) - len(first.lstrip())))
    return "\n".join(_nested([_untabbed(line.replace("\u3000", " ")) for line in lines]))


def _untabbed(line: str) -> str:
    return line.replace("\t", "  ", line.count("\t", 0, len(line) - len(line.lstrip()))) if "\t" in line else line


def _nested(lines: list[str]) -> Iterator[str]:
    text, ends = "\n".join(lines), list(accumulate(len(line) + 1 for line in lines))
    roster = one_line("".join(re.findall(r'(?s)\nrunners:(.*?)(?=\n[\w"]|\Z)', "\n" + text))[:1000])
    parent, done = -1, 0
    while (at := done) < len(lines):
        lead, key, tag, value = _cut(lines[at], roster)
        if key or lead.strip():
            parent = len(lead) if key else len(lead.rstrip()) - 1
        done, block = at + 1, _BLOCK.match(value)
        if value[:1] in ("'", '"', "[", "{"):
            start = ends[at] - 1 - len(value)
            done += text.count("\n", start, _end(text, start))
            value = "\n".join([value, *lines[at + 1 : done]])
        elif block or (value and not re.match(r"[#*&!|>]|-\s(?!.*: )", value)):
            while done < len(lines) and not lines[done][: parent + 1].strip():
                if not block and re.search(r":(\s|$)", re.split(r"\s#", lines[done])[0]):
                    break
                done += 1
            typed = (value, *lines[at + 1 : done])
            comment = r"^#|\s#" if key[:1] in "'\"!" else r"^#|\s#(?!\d)"
            value = "\n".join(typed) if block else _plain(typed, comment, "\n")
        yield f"{lead}{key}: {tag}{value}" if key else f"{lead}{tag}{value}"


@lru_cache(maxsize=256)
def _cut(line: str, roster: str) -> tuple[str, str, str, str]:
    """A line's indent and dashes, its key, its value's tag, and the rest."""
    _, lead, rest = _LEAD.split("" if IDLE.fullmatch(line) else line, maxsplit=1)
    key = _KEY.match(rest)
    # With no space after it, a colon may only be part of a time, a web address or a runner's name.
    time = r"[^:]*\d:\d\d" if lead.strip() else r"[^:]*[ T]\d\d?:\d\d"
    if key and (re.match(rf"{time}|[^:]*://", rest) or key[0] in roster):
        key = _YAML_KEY.match(rest)
    _, tag, value = _TAG.split(rest[key.end() if key else 0 :].lstrip(), maxsplit=1)
    return re.sub("[–—•] ?", "- ", re.sub(r"\s", " ", lead)), key[1].rstrip() if key else "", tag, value


def _end(text: str, start: int) -> int:
    """Where the quote or bracket that opens at `start` is closed."""
    depth = 0
    for token in _TOKEN.finditer(text, start) if text[start] in "[{" else ():
        depth += (token[1] in ("[", "{")) - bool(token[2])
        if not depth:
            return token.end()
    return quoted.end() if (quoted := _QUOTED.match(text, start)) else len(text)


def _one_level(lines: list[str], fields: Collection[str], margin: int) -> Iterator[str]:
    entries: list[tuple[str, int, list[str]]] = []
    in_yaml, in_press, done = None, False, 0
    for at, line in enumerate(lines):
        indented, field = not line[: margin + 1].strip(), _FIELD.fullmatch(line)
        # A slip of the space bar before a key must not turn it into part of the value above.
        if field and indented and entries:
            wrapped = in_press and line[margin:].startswith("  ") and field[3] and not field[2]
            field = field if fold(field[1]) in fields and not in_yaml and not wrapped else None
        if field:
            entries.append((field[1], at, [field[3]]))
            in_yaml, in_press = None, fold(field[1]) == "press" and not indented
        elif not entries and not IDLE.fullmatch(line):
            raise Refusal("expected `key: value` here, such as `turn: 3`. Remove anything else.", line=at + 1)
        elif entries and (indented or not IDLE.fullmatch(line)):
            entries[-1][2].append(line[margin:] if indented else line.strip())
        if entries and in_yaml is None and (first := _first(entries[-1][2][-1:])):
            first = _TAG.sub("", first)
            in_yaml = first.startswith(("|", ">")) or (first.startswith(("'", '"')) and not _QUOTED.match(first))
    for key, at, typed in entries:
        press, first = fold(key) == "press", _first(typed)
        listed = not press and re.match(r"[\[{]|[-–•]\s", first)
        value = _plain(
            tuple(typed), "$" if press and not _NO_PRESS.fullmatch("\n".join(typed).strip()) else r"^#|\s#", "\n\n"
        )
        if listed or first.startswith(("'", '"')) or _BLOCK.match(first) or _TAG.sub("", first) != first:
            rest = [re.sub(r"^(\s*)[–•]\s", r"\1- ", line) if listed else line for line in map(_untabbed, typed[1:])]
            as_yaml = ("\n" if re.match(r"[|>][-+]?\d", first) else "\n ").join([typed[0], *rest])
            try:
                list(islice(yaml.parse(f"{key}: {as_yaml}", Loader=LOADER), 100))
                value = as_yaml
            except yaml.YAMLError:
                if not press:  # The parser will report it, and must not look for its end among the other fields.
                    yield "\n" * (at - done) + f"{key}: {as_yaml}"
                    return
        yield "\n" * (at - done) + f"{key}: {value}"
        done = at + len(typed)


def _first(lines: list[str]) -> str:
    return next((line.strip() for line in lines if line.strip()[:1] not in ("", "#")), "")


@lru_cache(maxsize=256)
def _plain(lines: tuple[str, ...], comment: str, blank_line: str) -> str:
    """Unquoted text, such as `Final: heat #2`, in quotes. It takes as many lines as it did."""
    uncommented = re.compile(rf"^([“„‘«][^”“’»]*[”“’»])|(?:{comment}).*")
    bare = "\n".join(uncommented.sub(r"\1", line.strip()).strip() for line in lines)
    text = re.sub(r"\n+", lambda gap: " " if gap[0] == "\n" else blank_line, bare.strip())
    value = text if text in NULLS else json.dumps(without_curly_quotes(text), ensure_ascii=False)
    return value + "\n" * (len(lines) - 1)
