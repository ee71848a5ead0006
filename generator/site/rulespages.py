"""The rules pages: each game's own, and one for each race that is run under changed numbers."""

from markupsafe import Markup

from generator.club.race import Race
from generator.disciplines import discipline_of, rulings_in_force
from generator.disciplines.discipline import Discipline
from generator.site.pages import Site


def variant_rules(site: Site, race: Race, address: str) -> str:
    discipline = discipline_of(race)
    return rules_page(
        site, discipline, address, race=race, unusual=discipline.differing(rulings_in_force(race)).values()
    )


def rules_page(site: Site, discipline: Discipline, address: str, **context: object) -> str:
    def figure(names: str, text: object = None) -> Markup:
        """A number, or `text` that follows from these numbers. It is marked if any of them was changed."""
        is_changed = not discipline.changed.keys().isdisjoint(names.split())
        return Markup("<mark>{}</mark>" if is_changed else "{}").format(
            discipline.shown[names] if text is None else text
        )

    return site.render(
        f"{discipline.slug}/rules.html",
        address,
        discipline=discipline,
        pictures=discipline.illustrations(discipline.numbers),
        values=discipline.sheet.values(discipline.changed),
        figure=figure,
        **context,
    )
