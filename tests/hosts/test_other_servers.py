"""FTP servers besides vsftpd, each with its own quirks."""

import socket

import pytest

from generator.hosts import ftp as ftp_host
from generator.hosts import network
from generator.hosts.ftp import Ftp
from generator.refusal import Refusal
from tests.hosts.other_servers import ProFtpd, PureFtpd, silent_at_the_close
from tests.hosts.servers import SECRET, USER, ftp_space
from tests.hosts.test_publishing import built, live

pytestmark = pytest.mark.posix


@pytest.fixture
def server(request, certificate):
    with ftp_space(certificate, request.param) as space:
        yield space


@pytest.mark.parametrize("server", [PureFtpd, ProFtpd], indirect=True)
def test_a_site_goes_up_follows_a_turn_and_loses_what_is_held(server, publishing):
    gm = publishing(server)
    gm.finish()
    gm("publish")
    assert live(server) == built(gm)
    (server.site / Ftp.part).write_text("Left by a cut connection")
    gm("hold r 0")
    gm("publish")
    assert (live(server), "races/r/sandbox.yaml" in server.files()) == (built(gm), False)


@pytest.mark.parametrize("server", [PureFtpd], indirect=True)
def test_a_rename_that_is_not_permitted_is_no_full_disk_and_spoils_no_page(server):
    server.by_hand({"index.html": b"Old"})
    server.start(None, "--norename")
    with (
        pytest.raises(Refusal, match="does not let this account"),
        ftp_host.connected(server.server, USER, SECRET, "public_html/club") as host,
    ):
        host.put({"index.html": b"New"}, lambda _: None)
    assert server.files() == {"index.html": b"Old"}


@pytest.mark.parametrize("server", [ProFtpd], indirect=True)
def test_a_server_with_too_many_callers_is_quoted(server, gm):
    server.start(None, 'MaxClientsPerUser 1 "Too many connections"')
    with ftp_host.connected(server.server, USER, SECRET):
        assert "530 Too many connections" in gm.refused(server.command, stdin=SECRET)


def test_a_server_that_never_answers_the_close_of_a_transfer(certificate, monkeypatch):
    monkeypatch.setattr(network, "STALL_SECONDS", 10)
    files, stored = {"small": b"Small", "large": bytes(5_000_000), "empty": b""}, []
    with socket.create_server(("127.0.0.1", 0)) as listening:
        silent_at_the_close(certificate, listening, stored)
        with ftp_host.connected(f"127.0.0.1:{listening.getsockname()[1]}", USER, SECRET) as host:
            host.put(files, lambda _: None)
    assert stored == list(files.values())
