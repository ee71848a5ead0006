"""The Jinja templates, in which all text is escaped."""

from collections.abc import Callable, Iterable
from functools import cache, lru_cache
from itertools import starmap
from pathlib import Path

import msgspec
from jinja2 import BytecodeCache, Environment, FunctionLoader, StrictUndefined
from jinja2.bccache import Bucket
from markupsafe import Markup

import site_templates
from generator.disciplines import DISCIPLINES
from generator.english import counted, listed
from generator.reports.keeping import keep, recall
from generator.reports.press import press_html

TEMPLATES = Path(site_templates.__file__).parent
COMPILED = TEMPLATES / "__pycache__" / "templates"
"""These are code, so they are kept beside finishpost's own, as Python keeps its modules, and never in a club."""

_remembered = lru_cache(maxsize=4096)
"""For a macro that is called with the same values on page after page."""


class _Compiled(BytecodeCache):
    def load_bytecode(self, bucket: Bucket) -> None:
        bucket.bytecode_from_string(recall(COMPILED / bucket.key, bucket.key) or b"")

    def dump_bytecode(self, bucket: Bucket) -> None:
        keep(COMPILED / bucket.key, bucket.bytecode_to_string(), bucket.key)


def _source(name: str) -> tuple[str, str, None]:
    """One that is missing is reported as any other file is."""
    return (TEMPLATES / name).read_text(encoding="utf-8"), str(TEMPLATES / name), None


@cache
def environment() -> Environment:
    jinja = Environment(
        loader=FunctionLoader(_source),
        bytecode_cache=_Compiled(),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        auto_reload=False,
        keep_trailing_newline=True,
    )
    jinja.globals.update(disciplines=DISCIPLINES, remembered=_remembered)
    jinja.filters.update(
        listed=listed,
        counted=counted,
        each=_each,
        script_json=_script_json,
        press=lambda text: Markup(press_html(text)),
    )
    return jinja


@cache
def part(name: str) -> Callable[..., Markup]:
    """A macro in `parts.html`."""
    return _remembered(getattr(environment().get_template("parts.html").module, name))


def _each(items: Iterable[Iterable[object]], macro: Callable[..., Markup]) -> Markup:
    """A loop over a remembered macro. Escaping the same few numbers afresh would be a tenth of a build."""
    return Markup("".join(starmap(macro, items)))


def _script_json(value: object) -> Markup:
    """For a script element of type application/json, which only `<` could break out of."""
    return Markup(msgspec.json.encode(value).decode().replace("<", "\\u003c"))
