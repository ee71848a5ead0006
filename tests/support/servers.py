"""A real IMAP server (Dovecot) and a real SMTP server (aiosmtpd), on this computer, over TLS."""

import email
import email.policy
import getpass
import os
import shutil
import socket
import ssl
import subprocess
import tempfile
import time
from contextlib import contextmanager
from itertools import count
from pathlib import Path

import pytest
import trustme
from aiosmtpd.controller import Controller
from aiosmtpd.smtp import AuthResult

PASSWORD = "open-sesame"
_CONFIG = """
base_dir = {top}/run
state_dir = {top}/state
log_path = {top}/log
protocols = imap
listen = 127.0.0.1
ssl = required
ssl_cert = <{top}/server.pem
ssl_key = <{top}/server.pem
auth_failure_delay = 0
first_valid_uid = 1
default_login_user = {login}
default_internal_user = {internal}
default_internal_group = {group}
mail_location = maildir:{top}/mail/%u
namespace inbox {{
  inbox = yes
  mailbox Unwanted {{
    special_use = \\Junk
  }}
}}
passdb {{
  driver = static
  args = password={password}
}}
userdb {{
  driver = static
  args = uid={internal} gid={group} home={top}/mail/%u
}}
service anvil {{
  chroot =
  unix_listener anvil-auth-penalty {{
    mode = 0
  }}
}}
service imap-login {{
  chroot =
  inet_listener imap {{
    port = {plain}
  }}
  inet_listener imaps {{
    port = {port}
  }}
}}
"""


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as listening:
        return listening.getsockname()[1]


class Imap:
    def __init__(self, top):
        self.top, self.port, self.plain, self.numbers = top, free_port(), free_port(), count()
        self.authority = trustme.CA()
        self.certificate = self.authority.issue_cert("127.0.0.1")
        self.certificate.private_key_and_cert_chain_pem.write_to_path(top / "server.pem")
        self.authority.cert_pem.write_to_path(top / "authority.pem")

    def deliver(self, user, data, age_days=0, *, spam=False):
        inbox = self.top / "mail" / user
        for folder in (inbox, inbox / ".Unwanted") if spam else (inbox,):
            for part in ("", "new", "cur", "tmp"):
                (folder / part).mkdir(exist_ok=True)
                (folder / part).chmod(0o777)
        path = folder / "new" / f"{next(self.numbers):08}.test"
        path.write_bytes(data)
        os.utime(path, (time.time() - age_days * 86400,) * 2)

    def flags(self, user):
        """Maildir keeps a message's flags at the end of its name."""
        paths = [*(self.top / "mail" / user).glob("new/*"), *(self.top / "mail" / user).glob("cur/*")]
        return [path.name.partition(":2,")[2] for path in paths]


@contextmanager
def dovecot():
    program = shutil.which("dovecot", path=f"{os.environ['PATH']}:/usr/sbin")
    if not (
        program and subprocess.run([program, "--version"], capture_output=True, text=True).stdout.startswith("2.3")
    ):
        missing = pytest.fail if os.environ.get("CI") else pytest.skip
        missing("Dovecot 2.3 is not installed. On Debian 12: apt-get install dovecot-imapd")
    with tempfile.TemporaryDirectory() as folder:  # Its own users must be able to enter, which pytest's folders forbid.
        top, me = Path(folder), getpass.getuser()
        top.chmod(0o755)
        (top / "mail").mkdir()
        (top / "mail").chmod(0o777)
        imap = Imap(top)
        login, internal, group = ("dovenull", "dovecot", "dovecot") if os.getuid() == 0 else (me, me, top.group())
        users = {"login": login, "internal": internal, "group": group, "password": PASSWORD}
        (top / "dovecot.conf").write_text(_CONFIG.format(top=top, port=imap.port, plain=imap.plain, **users))
        with subprocess.Popen([program, "-F", "-c", top / "dovecot.conf"]) as server:
            try:
                wait_for(imap.port, server)
                yield imap
            finally:
                server.terminate()


def wait_for(port, server):
    while server.poll() is None:
        with socket.socket() as probe:
            if probe.connect_ex(("127.0.0.1", port)) == 0:
                return
        time.sleep(0.05)
    pytest.fail("The server did not start")


class Smtp:
    def __init__(self):
        self.port, self.received, self.refuses, self.drops_after = free_port(), [], set(), None

    async def handle_RCPT(self, server, session, envelope, address, options):
        if len(self.received) == self.drops_after:
            server.transport.abort()
        if address in self.refuses:
            return "550 No such user"
        envelope.rcpt_tos.append(address)
        return "250 OK"

    async def handle_DATA(self, server, session, envelope):
        self.received.append(
            (envelope.rcpt_tos, email.message_from_bytes(envelope.content, policy=email.policy.default))
        )
        return "250 OK"


@contextmanager
def smtp_server(certificate, *, starttls=False):
    smtp, tls = Smtp(), ssl.create_default_context(ssl.Purpose.CLIENT_AUTH)
    certificate.configure_cert(tls)

    def judge(server, session, envelope, mechanism, given):
        return AuthResult(success=given.password.decode() == PASSWORD, handled=False)

    how = (
        {"tls_context": tls, "require_starttls": True} if starttls else {"ssl_context": tls, "auth_require_tls": False}
    )
    controller = Controller(smtp, "127.0.0.1", smtp.port, server_hostname="localhost", authenticator=judge, **how)
    controller.start()
    try:
        yield smtp
    finally:
        controller.stop()
