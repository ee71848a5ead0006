"""What is sent to a web host after one turn. The hosts are the tests' own, on this computer."""

import os
import subprocess
import time
from collections.abc import Iterator
from importlib import import_module
from pathlib import Path
from typing import Any

import trustme
from msgspec import structs

from generator.club.club import Club
from generator.hosts import account, filelist, neocities
from scripts.benchmarks.waiting import one_turn_due


def after_one_turn(top: Path, clubs: dict[int, Path]) -> Iterator[str]:
    servers, authority = import_module("tests.hosts.servers"), trustme.CA()  # By name, since tests have no types.
    authority.cert_pem.write_to_path(top / "authority.pem")
    certificate = authority.issue_cert("127.0.0.1")
    env = os.environ | {"SSL_CERT_FILE": str(top / "authority.pem"), account.PASSWORD_VARIABLE: servers.SECRET}
    with servers.neocities_mock(top / "neocities", certificate) as mock, servers.ftp_space(certificate) as ftp:
        env[neocities.ADDRESS_VARIABLE] = mock.api_address
        by_ftp = ["ftp", ftp.server, "--user", servers.USER, "--address", ftp.address]
        for space, host in ((mock, ["neocities"]), (ftp, by_ftp)):
            one_turn_due(root := top / f"to-{host[0]}", clubs[1000])
            yield from _published_twice(root, space, host, env)


def _published_twice(root: Path, space: Any, host: list[str], env: dict[str, str]) -> Iterator[str]:
    def run(*line: str) -> float:
        began = time.perf_counter()
        subprocess.run(["finishpost", *line], cwd=root, env=env, check=True, capture_output=True)
        return time.perf_counter() - began

    run("host", *host)
    first, before, count = run("publish"), space.files(), len(space.received)
    yield f"  {host[0]}, the first time: {len(before):,} files, {_megabytes(before, list(before))}, {first:.0f} s"
    run("resolve")
    chosen = account.stored_account(club := Club(root))
    assert chosen
    account.save_account(club, structs.replace(chosen, sent=0))  # As if Neocities' minute had passed.
    second, after, sent = run("publish"), space.files(), space.received[count:]
    lists, files = [one for one in sent if one == filelist.NAME], [one for one in sent if one != filelist.NAME]
    changed = [name for name, data in after.items() if before.get(name) != data and name != filelist.NAME]
    met = "met" if sorted(files) == sorted(changed) else "NOT MET"
    yield f"  {host[0]}, after one turn: {len(files)} files, {_megabytes(after, files)}, {second:.1f} s"
    yield f"    and the list {len(lists)} times, {_megabytes(after, lists)}"
    yield f"    aim: only the {len(changed)} that changed; {met}"


def _megabytes(files: dict[str, bytes], names: list[str]) -> str:
    return f"{sum(len(files[name]) for name in names) / 1e6:.1f} MB"
