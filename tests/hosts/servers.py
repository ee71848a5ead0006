"""Web hosts on this computer, over TLS: a real vsftpd with a web server beside it, and a mock of Neocities."""

import hashlib
import os
import re
import shutil
import signal
import socket
import ssl
import subprocess
import tempfile
import threading
from contextlib import ExitStack, contextmanager
from pathlib import Path

import pytest
from werkzeug import Request, Response
from werkzeug.exceptions import NotFound
from werkzeug.serving import WSGIRequestHandler, make_server
from werkzeug.utils import send_from_directory

from tests.support.servers import free_port, wait_for

SECRET = "0pen5e5ame0pen5e5ame"
USER = "ftp"
_VSFTPD = {
    "listen": "YES",
    "listen_address": "127.0.0.1",
    # One account with a password, which needs neither root nor a user of this computer's.
    "run_as_launching_user": "YES",
    "anonymous_enable": "YES",
    "secure_email_list_enable": "YES",
    "anon_upload_enable": "YES",
    "anon_mkdir_write_enable": "YES",
    "anon_other_write_enable": "YES",
    "anon_umask": "022",
    "write_enable": "YES",
    "ssl_enable": "YES",
    "allow_anon_ssl": "YES",
    "force_anon_logins_ssl": "YES",
    "force_anon_data_ssl": "YES",
    "require_ssl_reuse": "YES",
    "strict_ssl_read_eof": "YES",
    "ssl_ciphers": "HIGH",
    "delay_failed_login": "0",
    "xferlog_enable": "YES",
    "log_ftp_protocol": "YES",
    "seccomp_sandbox": "NO",
    "isolate": "NO",
    "isolate_network": "NO",
}


class _Quiet(WSGIRequestHandler):
    disable_nagle_algorithm = True

    def log(self, *_):
        pass


@contextmanager
def https(answer, certificate):
    tls = ssl.create_default_context(ssl.Purpose.CLIENT_AUTH)
    certificate.configure_cert(tls)
    app = Request.application(answer)
    server = make_server("127.0.0.1", 0, app, threaded=True, request_handler=_Quiet, ssl_context=tls)
    threading.Thread(target=server.serve_forever, kwargs={"poll_interval": 0.02}, daemon=True).start()
    try:
        yield f"127.0.0.1:{server.port}"
    finally:
        server.shutdown()


class Space:
    """A folder, and the web server that shows it."""

    headers = ()

    def __init__(self, web):
        self.web = self.site = web
        self.cached = {}
        """Old answers that it goes on giving, by path."""
        self.banner, self.forbidden = b"", ()

    def show(self, request):
        path = request.path.lstrip("/") + ("index.html" if request.path.endswith("/") else "")
        if any(folder in path for folder in self.forbidden):
            return Response("Forbidden", 403)
        if path in self.cached:
            return Response(self.cached[path], mimetype="text/html")
        try:
            answer = send_from_directory(self.web, path, request.environ, conditional=False)
        except NotFound:
            return Response("No such page", 404)
        answer.direct_passthrough = False
        if path.endswith(".html"):
            answer.data = answer.data.replace(b"<body>", b"<body>" + self.banner)
        answer.headers.extend(self.headers)
        return answer

    def files(self):
        paths = (path for path in self.site.rglob("*") if path.is_file())
        return {path.relative_to(self.site).as_posix(): path.read_bytes() for path in paths}

    def by_hand(self, files):
        for name, data in files.items():
            (self.site / name).parent.mkdir(parents=True, exist_ok=True)
            (self.site / name).write_bytes(data)
        for path in (self.web, *self.web.rglob("*")):
            path.chmod(0o777 if path.is_dir() else 0o666)


class FtpSpace(Space):
    """The account's top folder has `public_html`, and the club's site belongs in `club` within that."""

    def __init__(self, top, certificate):
        super().__init__(top / "home/public_html")
        self.top, self.site, self.port, self.running = top, self.web / "club", free_port(), ExitStack()
        self.server = f"127.0.0.1:{self.port}"
        self.web.mkdir(parents=True)
        for folder in (top, top / "home", self.web):
            folder.chmod(0o777)
        (top / "passwords").write_text(f"{SECRET}\n")
        self.start(certificate)

    def start(self, certificate=None, largest_file=None, **settings):
        """Again, with other settings."""
        self.running.close()
        program, top = shutil.which("vsftpd", path=f"{os.environ['PATH']}:/usr/sbin"), self.top
        if not program:
            (pytest.fail if os.environ.get("CI") else pytest.skip)("vsftpd is not installed")
        if certificate:
            certificate.private_key_and_cert_chain_pem.write_to_path(top / "server.pem")
        files = {"anon_root": "home", "rsa_cert_file": "server.pem", "email_password_file": "passwords"}
        places = {key: top / name for key, name in (files | {"vsftpd_log_file": "log"}).items()}
        lines = _VSFTPD | places | {"listen_port": self.port} | settings
        (top / "vsftpd.conf").unlink(missing_ok=True)
        (top / "vsftpd.conf").write_text("".join(f"{key}={value}\n" for key, value in lines.items()))
        as_nobody = {"user": "nobody", "group": "nogroup"} if os.getuid() == 0 else {}
        if as_nobody:
            shutil.chown(top / "vsftpd.conf", "nobody")
        blocks = largest_file // 512 if largest_file else "unlimited"
        command = ["sh", "-c", f'trap "" XFSZ; ulimit -f {blocks}; exec "$@"', "sh", program, top / "vsftpd.conf"]
        server = self.running.enter_context(subprocess.Popen(command, process_group=0, **as_nobody))
        self.running.callback(os.killpg, server.pid, signal.SIGKILL)
        wait_for(self.port, server)

    def said(self):
        """Every command that it was given."""
        return re.findall(r'FTP command: Client "[^"]*", "(.*)"', (self.top / "log").read_text())

    @property
    def received(self):
        return re.findall(r'RNTO (.*)"\n.*OK RENAME', (self.top / "log").read_text())


@contextmanager
def ftp_space(certificate, kind=FtpSpace):
    with tempfile.TemporaryDirectory() as folder:  # vsftpd's user must be able to enter, which pytest's folders forbid.
        space = kind(Path(folder), certificate)
        with space.running, https(space.show, certificate) as web:
            space.address = f"https://{web}/club/"
            space.command = f"host ftp {space.server} --user {USER} --address {space.address}"
            yield space


class Neocities(Space):
    """Its API, with the quirks that its server's source has."""

    headers = (("Content-Security-Policy", "connect-src 'self'; form-action 'self'"),)
    TYPES = ("html", "css", "js", "svg", "json", "csv", "xml", "yaml", "txt", "png")

    def __init__(self, web):
        super().__init__(web)
        self.received, self.requests, self.name = [], 0, "fenharriers"
        self.confirmed, self.takes_any_text, self.most_bytes, self.most_files = True, True, 10**9, 15_000
        self.takes_scripts = True
        self.loses = {}
        """How many more times it will say "success" of each of these files, and not keep it."""
        self.mishap = lambda request, carry_out: carry_out()
        web.mkdir()

    def as_new(self):
        self.by_hand(dict.fromkeys(("index.html", "not_found.html", "style.css", "neocities.png"), b"Welcome!"))

    def api(self, request):
        self.requests += 1
        request.get_data()
        return self.mishap(request, lambda: self._answer(request))

    def _answer(self, request):
        if request.headers.get("Authorization") != f"Bearer {SECRET}" or not self.confirmed:
            return _error("invalid_auth", 403)
        calls = {"GET info": self._info, "GET list": self._list, "POST upload": self._upload}
        return (calls | {"POST delete": self._delete})[f"{request.method} {request.path.removeprefix('/api/')}"](
            request
        )

    def _info(self, _):
        return _json({"info": {"sitename": self.name, "hits": 0, "domain": self.domain}})

    def _list(self, _):
        def entry(path):
            about = {"path": path.relative_to(self.web).as_posix(), "is_directory": path.is_dir()}
            data = b"" if path.is_dir() else path.read_bytes()
            return about if path.is_dir() else about | {"size": len(data), "sha1_hash": hashlib.sha1(data).hexdigest()}

        return _json({"files": [entry(path) for path in sorted(self.web.rglob("*"))]})

    def _upload(self, request):
        files = {name: file.read() for name, file in request.files.items()}
        after = self.files() | files
        if len(files) >= 128:
            return Response("Internal Server Error", 500)
        for error, is_so in {
            "missing_files": not files,
            "too_large": sum(map(len, after.values())) > self.most_bytes,
            "too_many_files": len(after) > self.most_files,
            "invalid_filename": any(".." in name or "\\" in name for name in files),
            "invalid_file_type": any(not self._takes(name, data) for name, data in files.items()),
            "directory_exists": any((self.web / name).is_dir() for name in files),
        }.items():
            if is_so:
                return _error(error)
        for name, data in files.items():
            self.received.append(name)
            self.loses[name] = self.loses.get(name, 0) - 1
            if self.loses[name] < 0:
                (self.web / name).parent.mkdir(parents=True, exist_ok=True)
                (self.web / name).write_bytes(data)
        return _json({"message": "your file(s) have been successfully uploaded"})

    def _takes(self, name, data):
        if data.startswith(b'"use strict"') and not self.takes_scripts:  # A newer libmagic knows them by that.
            return False
        return name.rpartition(".")[2] in self.TYPES or (self.takes_any_text and b"\0" not in data)

    def _delete(self, request):
        names = request.form.getlist("filenames[]")
        if "index.html" in names:
            return _error("cannot_delete_index")
        if not names or not all((self.web / name).exists() for name in names):
            return _error("missing_files")
        for path in (self.web / name for name in names):
            (shutil.rmtree if path.is_dir() else Path.unlink)(path)
        return _json({"message": "file(s) have been deleted"})


def _json(content, status=200):
    return Response(Response.json_module.dumps({"result": "success"} | content), status, mimetype="application/json")


def _error(kind, status=400):
    return _json({"result": "error", "error_type": kind, "message": kind.replace("_", " ")}, status)


def hang_up(request):
    request.environ["werkzeug.socket"].shutdown(socket.SHUT_RDWR)
    raise ConnectionResetError


@contextmanager
def neocities_mock(web, certificate):
    mock = Neocities(web)
    with https(mock.api, certificate) as api, https(mock.show, certificate) as mock.domain:
        mock.api_address, mock.address = f"https://{api}", f"https://{mock.domain}/"
        yield mock
