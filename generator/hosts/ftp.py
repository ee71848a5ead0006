"""Any host, by FTP over TLS. The password and the files are encrypted, or are not sent."""

import ftplib
import re
import select
import socket
import ssl
from collections.abc import Callable, Collection, Iterator, Mapping
from contextlib import closing, contextmanager, suppress
from functools import partial

from generator.english import quoted
from generator.hosts import network
from generator.hosts.host import folders_of
from generator.keys.logins import tls_context
from generator.refusal import Refusal, Remedy

SET_UP = Remedy("set up host", value="ftp")
NOT_SFTP = 'finishpost uses "FTP with explicit TLS", which is usually on port 21. Ask your host for that.'
_REFUSED = (ftplib.error_perm, ftplib.error_temp)
_FULL = re.compile(r"452|552|.*(quota|disk (is )?full|no space|failure writing)", re.IGNORECASE)
"""The code 451 is vsftpd's for a full disk, and Pure-FTPd's for a rename that it does not permit."""


class _Client(ftplib.FTP_TLS):
    def getline(self) -> str:
        """ftplib would take SSH's greeting for the first of several lines, and wait for the rest."""
        if (line := super().getline()).startswith("SSH-2"):
            raise ftplib.error_proto(line)
        return line

    def ntransfercmd(self, cmd: str, rest: int | str | None = None) -> tuple[socket.socket, int | None]:
        """Servers such as vsftpd require a transfer to resume the login's TLS session, which ftplib does not do.

        A resumed session has no chain for the system to check. So the certificate must be the very one that passed.
        """
        login = self.sock
        assert isinstance(login, ssl.SSLSocket)
        login.context.check_hostname, login.context.verify_mode = False, ssl.CERT_NONE
        plain, size = ftplib.FTP.ntransfercmd(self, cmd, rest)
        plain.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        transfer = login.context.wrap_socket(plain, server_hostname=self.host, session=login.session)
        if transfer.getpeercert(binary_form=True) != login.getpeercert(binary_form=True):
            transfer.close()
            raise Refusal(f"{self.host} showed another certificate for a file than for the login. Tell your host.")
        return transfer, size

    def transfer(self, command: str, data: bytes | None = None) -> bytes:
        """Sends `data`, or else receives. ftplib waits for the TLS close to be answered, which IIS never does.

        The server's reply says whether all arrived. The connection stays open until then, so that nothing is dropped.
        """
        self.voidcmd("TYPE I")
        with self.transfercmd(command) as connection:
            assert isinstance(connection, ssl.SSLSocket)
            connection.sendall(data or b"")
            received = b"".join(iter(partial(connection.recv, 65536), b"")) if data is None else b""
            select.select([], [connection], [], self.timeout)
            connection.setblocking(False)
            with suppress(OSError):
                connection.unwrap()
            with suppress(OSError):
                connection.shutdown(socket.SHUT_WR)
            self.voidresp()
        return received


@contextmanager
def connected(server: str, user: str, password: str, folder: str = "") -> Iterator["Ftp"]:
    """`server` may end with a port."""
    name, _, port = server.partition(":")
    try:
        with closing(_Client(context=tls_context(), timeout=network.STALL_SECONDS)) as client:
            client.connect(name, int(port or 21))
            host = Ftp(client, server, password)
            host.log_in(user)
            if folder and not host.enter(folder):
                raise Refusal(f"{server} has no folder {quoted(folder)} now. Choose the folder again.", remedy=SET_UP)
            yield host
    except ftplib.error_proto:
        raise Refusal(f"{server} does not speak FTP. It may be for SFTP. {NOT_SFTP}", remedy=SET_UP) from None
    except ftplib.Error as error:
        said = network.in_its_words(error, password)
        raise Refusal(f'{server} stopped, and said "{said}". Try again, and if it lasts ask your host.') from None
    except (OSError, EOFError, UnicodeDecodeError) as error:
        if getattr(error, "filename", None):  # One of this computer's own files.
            raise
        raise network.failure(error, server, SET_UP) from None


class Ftp:
    gives_digests = False
    not_found_page = "404.html"
    part = "finishpost-part.tmp"
    """Every file goes up under this one name, so whatever a cut connection leaves is soon removed."""

    def __init__(self, client: _Client, server: str, password: str) -> None:
        self._client, self._server, self._password = client, server, password
        self._swept = self._may_rename = False

    def log_in(self, user: str) -> None:
        try:
            self._client.auth()
        except _REFUSED:
            reason = f"{self._server} does not offer TLS, so the password was not sent. {NOT_SFTP}"
            raise Refusal(reason, remedy=SET_UP) from None
        try:
            self._client.login(user, self._password)
        except ftplib.error_perm as error:
            said = network.in_its_words(error, self._password)
            raise Refusal(
                f'{self._server} did not accept the login. It said "{said}". If that gives no other cause, check the '
                "user name and password, which may differ from those of the host's control panel.",
                remedy=SET_UP,
            ) from None
        self._client.prot_p()

    def enter(self, folder: str) -> bool:
        with suppress(ftplib.error_perm):
            self._client.cwd(folder)
            return True
        return False

    @contextmanager
    def inside(self, folder: str) -> Iterator[None]:
        home = self._client.pwd()
        if folder and not self.enter(folder):
            reason = f"{self._server} has no folder {quoted(folder)}, and would not make one."
            raise Refusal(f"{reason} Check its name, and that this account may write there.", remedy=SET_UP)
        try:
            yield
        finally:
            self._client.cwd(home)

    def make_folder(self, folder: str) -> list[str]:
        """Returns those that were not there before."""
        made = []
        for step in sorted(filter(None, folders_of([f"{folder}/"]))):
            with suppress(*_REFUSED):
                self._client.mkd(step)
                made.append(step)
        return made

    def remove_if_empty(self, folders: Collection[str]) -> None:
        for folder in sorted(folders, reverse=True):
            with suppress(*_REFUSED):
                self._client.rmd(folder)

    def names(self, folder: str = "") -> list[str]:
        """NLST is the one listing that every server has. Some refuse it for an empty folder, and some give paths."""
        listing = b""
        try:
            listing = self._client.transfer(f"NLST {folder}".strip())
        except _REFUSED as error:
            if not str(error).startswith(("450", "550")):
                raise
        names = (line.rpartition("/")[2] for line in listing.decode(errors="replace").splitlines())
        return [name for name in names if name.strip(".")]

    def files(self, look_in: Callable[[str], bool]) -> dict[str, str | None]:
        found, waiting = dict[str, str | None](), self.names()
        while waiting:
            if look_in(path := waiting.pop()):
                waiting += [f"{path}/{name}" for name in self.names(path)]
            else:
                found[path] = None
        return found

    def read(self, path: str) -> bytes | None:
        return self._client.transfer(f"RETR {path}") if path in self.names() else None

    def put(self, files: Mapping[str, bytes], sent: Callable[[int], None]) -> list[str]:
        if not self._swept:
            self._sweep()
        for path, data in files.items():
            try:
                self._store(data)
                self._rename(path)
            except _REFUSED as error:
                with suppress(*ftplib.all_errors):
                    self._sweep()
                raise self._not_written(path, error) from None
            sent(1)
        return []

    def delete(self, paths: Collection[str]) -> None:
        for path in paths:
            try:
                self._client.delete(path)
            except _REFUSED as error:
                folder, _, name = path.rpartition("/")
                if name in self.names(folder):
                    raise self._not_written(path, error) from None
        self.remove_if_empty(folders_of(paths))

    def _sweep(self) -> None:
        """A server may refuse to store over what a cut connection has left."""
        for name in (self.part, f"{self.part}2"):
            with suppress(*_REFUSED):
                self._client.delete(name)
        self._swept = True

    def _store(self, data: bytes) -> None:
        try:
            self._client.transfer(f"STOR {self.part}", data)
        except (ConnectionError, ssl.SSLError):
            self._client.voidresp()  # A server that is full drops the transfer, and then says why.
            raise

    def _rename(self, path: str) -> None:
        with suppress(*_REFUSED):
            self._client.rename(self.part, path)
            return
        self.make_folder(path.rpartition("/")[0])
        with suppress(*_REFUSED):
            self._client.rename(self.part, path)
            return
        if not self._may_rename:  # Nothing must be deleted where nothing can be renamed.
            self._client.rename(self.part, f"{self.part}2")
            self._client.rename(f"{self.part}2", self.part)
            self._may_rename = True
        with suppress(*_REFUSED):
            self._client.delete(path)  # Some servers rename nothing over a file.
        self._client.rename(self.part, path)

    def _not_written(self, path: str, error: Exception) -> Exception:
        said = network.in_its_words(error, self._password)
        if _FULL.match(said):
            return Refusal(f'{self._server} is full. It said "{said}". Make room there, or ask your host for more.')
        if said.startswith(("45", "53", "55")):
            reason = f'{self._server} does not let this account change {path}. It said "{said}".'
            return Refusal(f"{reason} Check the folder, or ask your host to let you write there.", remedy=SET_UP)
        return error
