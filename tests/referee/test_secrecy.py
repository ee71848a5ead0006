"""Nothing public tells a hand, an unresolved order or an NPC's coming play."""

import json
import re
import shutil

import pytest

from engine.sprint_finish.cards import DECK
from generator.disciplines.sprint_finish.notation import NAMES
from tests.support.gm import GM

PLAYED = ["Overtake 3", "Save Energy", "Overtake 2", "Hold Line", "Overtake 1", "Pass", "Pass"]
THE_RULING = re.compile('Refresh returns one spent card|"refresh": ?"one"')
SEALED = re.compile(rb"[A-Za-z0-9_-]{70,}")


def public(gm):
    """The records, the site, every report, and what a workflow would log."""
    gm("build")
    found = gm.files("games", "site") | (gm.files("orders") if gm.root.name.startswith("sealed") else {})
    for kind in ("text", "markdown", "html", "json"):
        found[f"report {kind}"] = gm(f"report r --format {kind}").encode()
    found["log"] = "".join(gm(line, env={"GITHUB_ACTIONS": "true"}) for line in ("status", "resolve")).encode()
    return found


def opaque(files):
    """With each seal and keyed digest reduced to its length, which is all that it shows."""
    seen = json.loads(files.pop("games/r/seen.json"))["seen"]
    files["seen"] = repr(sorted(sighting["at"] for sighting in seen.values())).encode()
    return {name: SEALED.sub(lambda seal: b"<%d>" % len(seal[0]), data) for name, data in files.items()}


@pytest.mark.parametrize("kind", ["plain", "sealed"])
def test_two_races_that_differ_only_in_their_secrets_look_the_same_on_every_turn(tmp_path, clock, kind):
    one = GM(tmp_path / f"{kind}-one", clock).init(f"--name Club {'--sealed' * (kind == 'sealed')}")
    one.new(options="--mode manual --npc 2")
    other = GM(shutil.copytree(one.root, tmp_path / f"{kind}-other"), clock)
    unplayed = {one: ["Dip", "Joker"], other: ["Refresh", "Move Alongside"]}

    def both(act):
        began, views = clock.now, []
        for gm in (one, other):
            clock.now = began
            act(gm)
            views.append(opaque(public(gm)))
        assert views[0] == views[1]

    both(lambda gm: gm("order r Ann", ", ".join([*PLAYED[:5], *unplayed[gm]]), "--press", f"From {gm is one:d}"))
    both(lambda gm: gm("order r Ann", ", ".join([*PLAYED[:5], *unplayed[gm]]), "--press", ""))
    both(lambda gm: gm.play())
    for order in PLAYED[:-1]:
        both(lambda gm: gm("order r Ann", unplayed[gm][0].replace("Refresh", "Move Alongside")))
        both(lambda gm, order=order: gm.play(Ann=order))
    one.play()
    assert one.data()["history"][0]["orders"]["Ann"].endswith("Dip, Joker]")


def test_no_unplayed_card_unresolved_order_or_key_is_in_anything_public(gm):
    gm.new(options="--mode manual")
    key = gm("key show").strip()
    hands = {"Ann": "Overtake 3, Dip, Joker", "Ben": "Overtake 1, Refresh, Joker", "Cy": "Increase Pace, Save Energy"}
    never = [card for card in DECK if NAMES[card] in ("Dip", "Joker", "Refresh", "Save Energy")]
    secrets = [key, "Mind the kerb", *(word for card in never for word in (NAMES[card], f'"{card.value}"'))]
    for orders in [hands, {"Ann": "Overtake 3"}, {"Ben": "Overtake 1"}, *[{}] * 4]:
        gm.play(**orders)
        gm("order r Ann Joker as Dip --press 'Mind the kerb'")
        gm.post("illegal.yaml", turn=gm.turns() + 1, runner="Cy", order="Refresh")
        for name, data in public(gm).items():
            if not name.startswith(
                ("site/rules/", "site/order/", "site/play/", "site/assets/")
            ):  # These list every card for everyone.
                text = THE_RULING.sub("", SEALED.sub(b"", data).decode())
                assert [secret for secret in secrets if secret in text] == [], name
        gm("order r Ann Pass --press ''")


def test_a_missed_first_turn_is_not_public_because_it_would_show_the_hand(gm):
    gm.new()
    gm.play(Ann=7)
    plays = json.loads((gm.root / "games/r/turns/01.json").read_bytes())["plays"]
    assert {(play["by"], play.get("order")) for play in plays} == {("secret", None)}
    assert gm.data()["history"][0]["missed"] == []
    gm.finish()
    assert gm.data()["history"][0]["missed"] == ["Ben", "Cy"]


def test_the_races_secret_is_published_only_at_the_finish_and_then_anyone_can_verify(gm):
    gm("new r --game 800m --player Ann --player Ben --player Cy")
    snapshots = []
    while not gm.data()["finished"]:
        snapshots.append(b"".join(public(gm).values()))
        gm.play()
    (secret,) = json.loads((gm.root / "games/r/turns/08.json").read_bytes())["reveal"]["secrets"]
    assert not any(secret.encode() in snapshot for snapshot in snapshots)
    (gm.root / ".finishpost-key").unlink()
    assert "8 turns replayed as published; the lanes were drawn from its secret; 40 NPC plays" in gm("verify r")


@pytest.mark.parametrize("line", ["key show", "status r --hand Ann", "order r Ann Pass", "export r"])
def test_no_secret_is_printed_in_a_workflows_log(gm, line):
    gm.new()
    gm.play()
    assert "would print a secret" in gm.refused(line, env={"GITHUB_ACTIONS": "true"})


def test_no_name_can_give_the_runner_a_command(gm):
    gm.new(players=["::stop-commands::x", "##[error]y", "Cy"])
    log = gm("status", env={"GITHUB_ACTIONS": "true"}) + gm("report r", env={"GITHUB_ACTIONS": "true"})
    assert "stop-commands" in log
    assert "##[" not in log
    assert not re.search(r"(?m)^\s*::", log)
