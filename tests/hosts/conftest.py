import keyring
import pytest
import trustme

from generator.hosts import web
from generator.hosts.account import PASSWORD_VARIABLE
from generator.hosts.neocities import ADDRESS_VARIABLE
from generator.operations.publishing import upload_site
from tests.hosts.servers import SECRET, ftp_space, neocities_mock
from tests.support.keyrings import MemoryKeyring


@pytest.fixture(scope="session")
def _authority(tmp_path_factory):
    authority, file = trustme.CA(), tmp_path_factory.mktemp("authority") / "authority.pem"
    authority.cert_pem.write_to_path(file)
    return authority, file


@pytest.fixture
def certificate(_authority, monkeypatch):
    authority, file = _authority
    monkeypatch.setenv("SSL_CERT_FILE", str(file))
    monkeypatch.setattr(keyring.core, "_keyring_backend", MemoryKeyring())
    monkeypatch.delenv(PASSWORD_VARIABLE, raising=False)
    monkeypatch.setattr(web, "PAUSES", (0, 0))
    monkeypatch.setattr(upload_site, "NEOCITIES_REST_SECONDS", 0)
    return authority.issue_cert("127.0.0.1")


@pytest.fixture
def ftp(certificate):
    with ftp_space(certificate) as space:
        yield space


@pytest.fixture
def neocities(certificate, tmp_path, monkeypatch):
    with neocities_mock(tmp_path / "neocities", certificate) as mock:
        monkeypatch.setenv(ADDRESS_VARIABLE, mock.api_address)
        mock.command = "host neocities"
        yield mock


@pytest.fixture(params=["neocities", "ftp"])
def space(request):
    return request.getfixturevalue(request.param)


@pytest.fixture
def publishing(gm):
    """Gives a club with a turn played, which has chosen this host."""

    def chosen(space):
        gm.new()
        gm.play(Ann=5, Ben=6, Cy=7)
        gm("comment r", "A cagey start.")
        gm(space.command, stdin=SECRET)
        return gm

    return chosen
