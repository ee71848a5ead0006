"""Keeping a variant in the club, for its races, its meetings and its Play page."""

from functools import partial

from generator.club import disk
from generator.club.racefile import read_title
from generator.disciplines import variants
from generator.disciplines.variants import Variant
from generator.english import quoted
from generator.operations.transaction import Transaction
from generator.outcomes import Outcome, said
from generator.parsing import yamlfile
from generator.parsing.text import RESERVED, fold, slug
from generator.refusal import Refusal


def variant_name(title: str) -> str:
    """What names its file, and stands for it in a command."""
    if (name := slug(read_title(title))) in ("", *RESERVED):
        raise Refusal(f"{quoted(title)} cannot name a variant's file. Add a word or a number in plain letters.")
    return name


def save_variant(tx: Transaction, variant: Variant) -> list[Outcome]:
    """Under the name that its title gives. No other variant is ever written over."""
    name = variant_name(variant.title)
    try:
        variant = variants.variant_in(yamlfile.parse(variant.text(), ""))
    except Refusal as refusal:
        raise Refusal(refusal.reason) from None
    if not variant.differences:
        raise Refusal("this is the sheet's own game, so there is nothing to save. Change a number or a ruling.")
    if name not in variants.saved_files(tx.club):
        tx.club.writes.append(partial(disk.write, tx.club.games / variants.FOLDER / f"{name}.yaml", variant.text()))
    elif variants.saved_variants(tx.club)[0].get(name) != variant:
        raise Refusal(f"the club already has a variant called {name}. Give this one another name.")
    return [said(f"{variant.title} is saved as the variant {name}. A new race or meeting can use it.", public=True)]


def remove_variant(tx: Transaction, name: str) -> list[Outcome]:
    """Each race has its own copy, so none changes."""
    title = variants.saved_variant(tx.club, name).title
    tx.club.writes += [path.unlink for path in variants.saved_files(tx.club)[fold(name)]]
    return [said(f"The variant {title} is removed.", public=True)]
