from functools import partial
from types import SimpleNamespace
from uuid import uuid4

import keyring
import pytest

from tests.support.gm import GM
from tests.support.keyrings import MemoryKeyring
from tests.support.servers import PASSWORD, dovecot, smtp_server


@pytest.fixture(autouse=True)
def _own_keyring(monkeypatch):
    monkeypatch.setattr(keyring.core, "_keyring_backend", MemoryKeyring())
    monkeypatch.delenv("FINISHPOST_MAIL_PASSWORD", raising=False)


@pytest.fixture(scope="session")
def imap():
    with dovecot() as server:
        yield server


@pytest.fixture
def post(tmp_path, imap, monkeypatch):
    """A plain club on the real clock, which the servers share, with a mailbox of its own."""
    monkeypatch.setenv("SSL_CERT_FILE", str(imap.top / "authority.pem"))
    gm, user = GM(tmp_path / "club").init("--name 'Fen Harriers'"), uuid4().hex
    with smtp_server(imap.certificate) as smtp:
        line = f"mailbox gm@club.example --user {user} --imap 127.0.0.1:{imap.port} --smtp 127.0.0.1:{smtp.port}"
        gm(line, stdin=f"{PASSWORD}\n")
        yield SimpleNamespace(gm=gm, smtp=smtp, user=user, line=line, deliver=partial(imap.deliver, user))
