"""Publishing the site."""

from flask import request

from generator.desk.parts import Action, Buttons, Item, Link, Page
from generator.desk.screens import screen
from generator.operations.publishing.bulletin import awaited_by_the_site
from generator.operations.publishing.publish_site import ZIP, publish, site_is_behind
from generator.operations.transaction import Transaction


@screen("/publish")
def publish_site(tx: Transaction) -> Page:
    club, links = tx.club, [Link("Preview the site", "/preview/index.html")]
    if remote := club.register.github:
        parts: list[Item] = [f"This sends the club to {remote.repository} on GitHub, which then makes the site."]
    else:
        parts = ["This makes the site, as a folder and as a zip. Upload either to your web host."]
        if (club.home / ZIP).exists() and not site_is_behind(club):
            links.insert(0, Link("Download the zip", "/site.zip", style="download"))
    if awaited_by_the_site(club):
        parts.append("What the bulletin has yet to print is left off the site until that has gone out.")
        links.append(Link("Make the bulletin", "/bulletin"))
    if "done" in request.args:
        links.append(Link("Write to the players", "/messages"))
    return Page("Publish the site", [*parts, Buttons(links)], Action("Publish", lambda tx, _: publish(tx), "/publish"))
