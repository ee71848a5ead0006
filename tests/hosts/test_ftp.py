"""FTP over TLS, against vsftpd."""

import ftplib
import shutil
import socket
import threading

import pytest
import trustme

from generator.hosts import finding, network
from generator.operations.publishing.choose_host import read_ftp_server
from generator.refusal import Refusal
from tests.hosts.servers import SECRET, USER

pytestmark = pytest.mark.posix


@pytest.mark.parametrize(
    ("typed", "server"),
    [
        (" FTP.Example.org ", "ftp.example.org"),
        ("ftp://ftp.example.org:21/", "ftp.example.org"),
        ("ftpes://example.org:2121", "example.org:2121"),
        ("sftp://example.org", None),
        ("example.org:22", None),
        ("example.org:990", None),
        ("example.org:99999", None),
        ("example..org", None),
        ("ftp://me:secret@example.org", None),
    ],
)
def test_a_servers_name_as_it_is_typed(typed, server):
    if server:
        assert read_ftp_server(typed) == server
    else:
        with pytest.raises(Refusal) as refused:
            read_ftp_server(typed)
        assert "secret" not in refused.value.reason


@pytest.mark.parametrize(
    ("server", "user", "folder", "first"),
    [
        ("ftp.example.org", "ann", "public_html/club", "https://example.org/club/"),
        ("box7.host.example:2121", "ann@zine.example", "", "https://zine.example/"),
        ("box7.host.example", "ann", "/domains/zine.example/public_html/my club", "https://zine.example/my%20club/"),
    ],
)
def test_where_an_address_is_looked_for(server, user, folder, first):
    assert finding.likely_addresses(server, user, folder)[:2] == [first, first.replace("//", "//www.")]


def test_an_address_that_is_not_given_is_found_by_the_test_file_or_else_asked_for(ftp, gm, monkeypatch):
    command = f"host ftp {ftp.server} --user {USER} --folder", "public_html\\club\\"
    assert "could not be found" in gm.refused(*command, stdin=SECRET)
    monkeypatch.setattr(finding, "likely_addresses", lambda *_: [f"{ftp.address}elsewhere/", ftp.address])
    gm(*command, stdin="\n")
    assert f"published at {ftp.address}\n" in gm("publish")


def test_an_account_whose_top_folder_is_the_sites(ftp, gm):
    ftp.by_hand({"hello.txt": b"Hello"})
    ftp.start(anon_root=ftp.site)
    gm(ftp.command.replace("https://", ""), stdin=SECRET)
    gm("publish")
    assert "index.html" in ftp.files()


def test_a_wrong_folder_is_found_out_and_leaves_nothing_behind(ftp, gm):
    told = gm.refused(f"{ftp.command} --folder pubic_html/club", stdin=SECRET)
    assert ('"pubic_html/club"' in told, "has public_html" in told) == (True, True)
    assert [path.name for path in (ftp.top / "home").rglob("*")] == ["public_html"]


def test_a_folder_that_has_gone_is_not_made_again(ftp, publishing):
    gm = publishing(ftp)
    ftp.site.rmdir()
    assert 'no folder "public_html/club"' in gm.refused("publish")


@pytest.mark.parametrize(
    ("settings", "cause"),
    [
        ({"write_enable": "NO"}, "does not let this account"),
        ({"anon_other_write_enable": "NO"}, "does not let this account"),
        ({"largest_file": 8192, "xferlog_enable": "NO"}, "is full"),
    ],
)
def test_a_host_that_is_read_only_or_full_spoils_no_page(ftp, publishing, settings, cause):
    gm = publishing(ftp)
    gm("publish")
    before = ftp.files()
    gm.play()
    ftp.start(**settings)
    result = gm.attempt("publish")
    assert (result.exit_code, cause in result.stderr, result.stdout) == (1, True, "")
    assert ftp.files()["races/r/index.html"] == before["races/r/index.html"]
    ftp.start()
    gm("publish")
    assert ftp.files().keys() == before.keys()


def test_a_login_that_cannot_write_fails_its_trial(ftp, gm):
    ftp.start(write_enable="NO")
    assert "may write there" in gm.refused(ftp.command, stdin=SECRET)


@pytest.mark.parametrize("fault", ["no TLS", "an unknown authority", "another name"])
def test_no_password_is_sent_without_tls_that_can_be_trusted(ftp, gm, _authority, fault):
    if fault == "no TLS":
        ftp.start(ssl_enable="NO")
    else:
        ftp.start(
            _authority[0].issue_cert("box7.example")
            if fault == "another name"
            else trustme.CA().issue_cert("127.0.0.1")
        )
    assert ("not offer TLS" if fault == "no TLS" else "certificate") in gm.refused(ftp.command, stdin=SECRET)
    assert ftp.said() == ["AUTH TLS"]


@pytest.mark.parametrize(("greeting", "cause"), [(b"", "stalled"), (b"SSH-2.0-OpenSSH\r\n", "SFTP")])
def test_a_server_that_is_silent_or_is_not_ftp(certificate, gm, monkeypatch, greeting, cause):
    def greet():
        with listening.accept()[0] as caller:
            caller.sendall(greeting)
            caller.recv(1)

    monkeypatch.setattr(network, "STALL_SECONDS", 30 if greeting else 0.3)
    with socket.create_server(("127.0.0.1", 0)) as listening:
        threading.Thread(target=greet, daemon=True).start()
        assert cause in gm.refused(f"host ftp 127.0.0.1:{listening.getsockname()[1]} --user ann", stdin=SECRET)


def test_a_server_that_renames_nothing_over_a_file(ftp, publishing, monkeypatch):
    def as_on_windows(client, old, new):
        if (ftp.site / new).exists():
            raise ftplib.error_perm("550 Cannot create a file when that file already exists.")
        return rename(client, old, new)

    gm, rename = publishing(ftp), ftplib.FTP.rename
    monkeypatch.setattr(ftplib.FTP, "rename", as_on_windows)
    gm("publish")
    gm.play()
    gm("publish")
    assert ftp.files()["races/r/index.html"] == (gm.root / "site/races/r/index.html").read_bytes()


def test_files_that_were_deleted_or_changed_by_hand_come_back(ftp, publishing):
    gm = publishing(ftp)
    gm("publish")
    before = ftp.files()
    shutil.rmtree(ftp.site / "races/r")
    for name in ("assets/site.css", "assets/order/parcel.js", "members/ann/index.html", "rules/index.html"):
        (ftp.site / name).unlink()
    gm("publish")
    assert ftp.files() == before
    (ftp.site / "index.html").write_bytes(b"Edited")
    assert "--all" in gm.refused("publish")
    gm("publish --all")
    assert ftp.files() == before


@pytest.mark.parametrize("folder", ["races/", "assets/"])
def test_it_is_not_published_while_inner_pages_or_scripts_are_forbidden(ftp, publishing, folder):
    gm, ftp.forbidden = publishing(ftp), [folder]
    assert f"does not show {folder}" in gm.refused("publish")
