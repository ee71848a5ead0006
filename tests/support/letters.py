"""Players' e-mails, and the sheet as a GM fills it in."""

import json
from email.message import EmailMessage
from email.utils import format_datetime

from generator.orders.codes import BEGINS, ENDS
from tests.support.desk import sit_down
from tests.support.stored import on_disk

MARSH = {"Nora Quill": "nora", "Ivo Brandt": "ivo", "Tess Okafor": "tess", "Wilf Dunmore": "wilf"}


def marsh_harriers(gm, turn=2):
    """All four run in `mile`, and hold every card."""
    gm("set name 'Marsh Harriers'")
    gm("set email gm@marsh.example")
    start(gm, "mile", "Frost Mile", "1500m", MARSH, turn)
    for name, box in MARSH.items():
        gm("member", name, "--email", f"{box}@post.example")
    gm.clock.wait(hours=1)
    return gm


def file_addresses(gm, *names, at="club.example"):
    """An order that is not sealed counts by itself only from an address on file."""
    for name in names:
        gm("member", name, "--email", f"{name.split()[0].lower()}@{at}")


def start(gm, race, title, game, players, turn=1):
    gm.new(race, f"--title '{title}'", game, players)
    for number in range(1, turn):
        gm.play(race, **dict.fromkeys(players, 10) if number == 1 and game != "100m" else {})


def e_mail(sender, text, when, subject="Orders", **headers):
    message = EmailMessage()
    message["From"] = sender if "@" in sender else f"{sender} <{sender.split()[0].lower()}@post.example>"
    message["Subject"], message["Date"] = subject, format_datetime(when)
    for name, value in headers.items():
        message[name.replace("_", "-")] = value
    message.set_content(text)
    return message.as_bytes()


def write_in(gm, sender, text, **more):
    """Returns the exit code."""
    gm.clock.wait(minutes=1)
    return gm.attempt("receive", stdin=e_mail(sender, text, gm.clock.now, **more)).exit_code


def typed(runner, order, race="mile", turn=2):
    return f"race: {race}\nturn: {turn}\nrunner: {runner}\norder: {order}\n"


def sealed_code(gm, member, *order):
    """As the order page makes it, from a site that is built for the purpose."""
    gm("build")
    said = gm("seal --email --link", on_disk(gm.link(member), gm.root), *order)
    return said[said.index(BEGINS) : said.index(ENDS) + len(ENDS)]


def tray(gm):
    return json.loads(gm("tray --json"))


def chosen(item):
    return [[one["race"], one["turn"], one["order"]] for one in item["suggestions"] if one["chosen"]]


def sheet(gm):
    return sit_down(gm.root).open("/tray?show=1")


def played(gm, race="mile"):
    """Those who ordered, and the press."""
    gm.play(race)
    turn = gm.data(race)["history"][-1]
    orders = {name.split()[0]: order for name, order in turn["orders"].items() if name not in turn["missed"]}
    return orders, [piece["text"] for piece in turn["pieces"]]


def field(tab, kind, letter=0, number=0):
    """The name of a field, by its kind and its place among one message's."""
    names = tab.page.xpath("//article")[letter].xpath(f".//*[starts-with(@name, '{kind}-')]/@name")
    return list(dict.fromkeys(names))[number]


def answer(tab, kind, letter=0, number=0):
    return tab.values()[field(tab, kind, letter, number)]


def take(tab, *answers):
    """Each answer is a kind of field, its value, and perhaps its message's place and its own."""
    return tab.send(**{field(tab, kind, *place): value for kind, value, *place in answers})
