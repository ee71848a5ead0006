"""Cut off at each step in turn, and begun again with that build or with another."""

import ftplib
import json
import shutil
import socket
from itertools import count

import pytest

from generator.hosts import ftp as ftp_host
from generator.hosts import neocities as neocities_host
from generator.hosts import sending
from generator.hosts.filelist import NAME
from generator.refusal import Refusal
from tests.hosts.servers import SECRET, USER, hang_up

pytestmark = pytest.mark.posix
OLD = {"index.html": b"Turn 1", "races/a/old/index.html": b"To go"}
NEW = {"index.html": b"Turn 2", "races/b/final/index.html": b"To be held back"}
OWN = {"races/mine.html": b"The GM's own"}


def send(connected, site):
    with connected() as host:
        plan = sending.plan(host, "club", site, (), lambda *_: None, every=False)
        assert plan.in_the_way == []
        sending.carry_out(host, plan, lambda *_: None)


def cut_everywhere(space, connected, cut_at, then):
    """Returns how many places there were to cut."""
    space.by_hand(OWN)
    send(connected, OLD)
    before = space.files()
    for step in count(1):
        shutil.rmtree(space.site)
        space.by_hand(before)
        cut_at(step)
        try:
            send(connected, NEW)
        except Refusal as refusal:
            assert "cut off" in refusal.reason
        else:
            break
        cut_at(None)
        left = space.files()
        assert left["index.html"] == OLD["index.html"] or left.items() >= NEW.items()
        assert json.loads(left[NAME])["files"].keys() <= {*left, *OLD}
        send(connected, then)
        files = space.files()
        assert json.loads(files.pop(NAME))["files"].keys() == then.keys()
        if left[NAME] == before[NAME]:  # Only the list was on its way, and nothing may have followed it.
            files.pop("finishpost-part.tmp", None)
        assert (step, files) == (step, then | OWN)
    return step


@pytest.mark.parametrize("then", [NEW, OLD], ids=["the same", "held back"])
def test_ftp(ftp, monkeypatch, then):
    given, put_command = [], ftplib.FTP.putcmd
    last = [None]

    def until_cut(client, line):
        given.extend([line] if line.startswith(("STOR", "RNFR", "RNTO", "MKD", "DELE", "RMD")) else [])
        if last[0] and len(given) >= last[0]:
            socket.socket.shutdown(client.sock, socket.SHUT_RDWR)
        put_command(client, line)

    def cut_at(step):
        given.clear()
        last[0] = step

    monkeypatch.setattr(ftplib.FTP, "putcmd", until_cut)
    assert (
        cut_everywhere(ftp, lambda: ftp_host.connected(ftp.server, USER, SECRET, "public_html/club"), cut_at, then) > 15
    )


@pytest.mark.parametrize("then", [NEW, OLD], ids=["the same", "held back"])
def test_neocities(neocities, then):
    """Each request is carried out, and its answer is lost."""

    def cut_at(step):
        def mishap(request, carry_out):
            answer = carry_out()
            return hang_up(request) if neocities.requests == step else answer

        neocities.requests, neocities.mishap = 0, mishap

    assert cut_everywhere(neocities, lambda: neocities_host.connected(SECRET), cut_at, then) > 10


def test_a_long_upload_goes_on_from_near_where_it_was_cut(ftp):
    site = {f"page-{number}.html": b"%d" % number for number in range(32)}

    def cut(_, done, __):
        if done == 30:
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt), ftp_host.connected(ftp.server, USER, SECRET, "public_html") as host:
        sending.carry_out(host, sending.plan(host, "club", site, (), cut, every=False), cut)
    with ftp_host.connected(ftp.server, USER, SECRET, "public_html") as host:
        plan = sending.plan(host, "club", site, (), cut, every=False)
    assert (len(plan.send), plan.in_the_way) == (7, [])
