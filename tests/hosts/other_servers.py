"""Other FTP servers, on this computer: Debian's Pure-FTPd and ProFTPD, and a stand-in for IIS."""

import os
import signal
import socket
import ssl
import subprocess
import threading
from contextlib import ExitStack, suppress
from functools import partial
from pathlib import Path

import pytest

from tests.hosts.servers import USER, FtpSpace
from tests.support.programs import program
from tests.support.servers import wait_for

_OWNER = (os.getuid(), os.getgid()) if os.name == "posix" and os.getuid() else (65534, 65534)
_HASHED = "$6$finishpost$FqMZIMQWEZyhEGivZ9isw4S30XbrJf0bd.YyOlNKV.DW.ncx21OQ22E0H/KL/WneWB7Q6iWBmHXGQHyea/zOF0"
"""`SECRET`, as `openssl passwd -6` gives it."""


class _Daemon(FtpSpace):
    def start(self, certificate=None, *options):
        """Again, with these options of its own."""
        self.running.close()
        if certificate:
            certificate.private_key_and_cert_chain_pem.write_to_path(self.top / "server.pem")
        server = self.running.enter_context(subprocess.Popen(self.line(options), process_group=0))
        self.running.callback(os.killpg, server.pid, signal.SIGKILL)
        wait_for(self.port, server)


class PureFtpd(_Daemon):
    def line(self, options):
        top, daemon = self.top, program("pure-ftpd")
        if os.getuid():
            pytest.skip("Debian's Pure-FTPd serves only as root, so ci.yml has a step for it")
        (top / "users").write_text(f"{USER}:{_HASHED}:{_OWNER[0]}:{_OWNER[1]}::{top}/home/./{':' * 12}\n")
        subprocess.run([program("pure-pw"), "mkdb", top / "users.pdb", "-f", top / "users"], check=True)
        files = ["--login", f"puredb:{top}/users.pdb", "--certfile", top / "server.pem", "--pidfile", top / "pid"]
        return [daemon, "--bind", f"127.0.0.1,{self.port}", "--tls", "3", "--noanonymous", "-H", *files, *options]


class ProFtpd(_Daemon):
    def line(self, options):
        import grp
        import pwd

        top, daemon = self.top, Path(program("proftpd"))
        unpacked = daemon.parents[1] / "debian/usr/lib/proftpd"
        (top / "users").write_text(f"{USER}:{_HASHED}:{_OWNER[0]}:{_OWNER[1]}::{top}/home:/bin/sh\n")
        (top / "users").chmod(0o600)
        top.chmod(0o755)  # It reads no passwords from a folder that anyone can write in.
        settings = f"""
            ModulePath {unpacked if unpacked.exists() else "/usr/lib/proftpd"}
            LoadModule mod_tls.c
            User {pwd.getpwuid(_OWNER[0]).pw_name}
            Group {grp.getgrgid(_OWNER[1]).gr_name}
            DefaultAddress 127.0.0.1
            SocketBindTight on
            Port {self.port}
            UseIPv6 off
            UseReverseDNS off
            PidFile {top}/pid
            ScoreboardFile {top}/scoreboard
            DelayTable none
            ControlsEngine off
            WtmpLog off
            TransferLog none
            AuthOrder mod_auth_file.c
            AuthUserFile {top}/users
            RequireValidShell off
            UseFtpUsers off
            TLSEngine on
            TLSRequired on
            TLSECCertificateFile {top}/server.pem
            TLSECCertificateKeyFile {top}/server.pem
        """
        (top / "proftpd.conf").write_text("\n".join([settings, *options, ""]))
        return [daemon, "--nodaemon", "--quiet", "--config", top / "proftpd.conf"]


def silent_at_the_close(certificate, listening, stored):
    """Takes files as IIS does, which never answers a transfer's TLS close. It knows only enough of FTP for that."""
    tls = ssl.create_default_context(ssl.Purpose.CLIENT_AUTH)
    certificate.configure_cert(tls)
    replies = {"USER": "331 Go on", "PASS": "230 In", "RNFR": "350 Go on", "DELE": "550 Not there"}

    def serve():
        with listening.accept()[0] as plain, socket.create_server(("127.0.0.1", 0)) as data, suppress(OSError):
            plain.sendall(b"220 Ready\r\n")
            plain.recv(100)
            plain.sendall(b"234 Go on\r\n")
            replies["PASV"] = "227 (127,0,0,1,{},{})".format(*divmod(data.getsockname()[1], 256))
            with tls.wrap_socket(plain, server_side=True) as control, control.makefile() as lines, ExitStack() as kept:
                for line in lines:
                    if line.startswith("STOR"):
                        control.sendall(b"150 Go on\r\n")
                        transfer = kept.enter_context(tls.wrap_socket(data.accept()[0], server_side=True))
                        stored.append(b"".join(iter(partial(transfer.recv, 65536), b"")))
                    control.sendall(f"{replies.get(line[:4], '226 Done')}\r\n".encode())

    threading.Thread(target=serve, daemon=True).start()
