"""Findings as a page in the site's style, with the rules beside it."""

from pathlib import Path
from zoneinfo import ZoneInfo

from markupsafe import Markup

from generator.lab.charts import chart
from generator.lab.findings import Findings
from generator.lab.tables import findings_csv
from generator.reports.templates import environment
from generator.site import output
from generator.site.clubpages import rules_files
from generator.site.pages import Site, assets


def build_page(findings: Findings, folder: Path) -> Path:
    site, before = Site("The lab", ZoneInfo("UTC"), lone=True), output.claim(folder, "lab report")
    figures = figures_html(findings, ("A", "B"), with_findings=True)
    files = assets("lab") | dict(rules_files(site))
    files["index.html"] = site.render("lab/findings.html", "index.html", findings=findings, figures=figures)
    files["findings.csv"] = findings_csv(findings)
    output.finish(folder, before, output.write(folder, files))
    return folder.resolve() / "index.html"


def figures_html(findings: Findings, arms: tuple[str, str], *, with_findings: bool) -> Markup:
    """Every section's chart and table. `arms` names the two things that are compared."""
    charted = [(section, chart(section, 1 / findings.arms[0].runners)) for section in findings.sections]
    template = environment().get_template("lab/figures.html")
    return Markup(template.render(charted=charted, arms=arms, with_findings=with_findings))
