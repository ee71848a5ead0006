"""Build the Windows installer of the last commit, in dist/. It needs git, micromamba and NSIS."""

import argparse
import os
import re
import shutil
import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from scripts.windows.contents import HERE, ROOT, gather, output_of

_NEEDED = {"git": "apt-get install git", "makensis": "apt-get install nsis", "micromamba": "conda-forge has it"}
_NEEDED_BY_THE_TRIAL = {
    "wine": "apt-get install wine wine64",
    "xvfb-run": "apt-get install xvfb xauth",
    "x86_64-w64-mingw32-ld": "apt-get install binutils-mingw-w64-x86-64",
}


def public_address(remote: str) -> str | None:
    """Never one with a login in it, since every club's workflows show it."""
    match = re.fullmatch(r"(?:https://|ssh://git@|git@)([\w.-]+)[:/]((?:[\w.~-]+/)*[\w.~-]+?)(?:\.git)?/?", remote)
    return f"https://{match[1]}/{match[2]}" if match else None


def build(url: str, commit: str) -> Path:
    if output_of("git", "status", "--porcelain", "--untracked-files=no"):
        print("What is not committed is left out of the program, since a club's workflows could not install it.")
    with TemporaryDirectory(prefix="finishpost-") as scratch:
        work = Path(scratch)
        version = gather(work, url, commit)
        print("Packing ...")
        made = work / f"finishpost-{version}-setup.exe"
        settings = {"VERSION": version, "CONTENTS": work / "contents", "OUT": made}
        output_of("makensis", "-WX", *(f"-D{name}={value}" for name, value in settings.items()), HERE / "setup.nsi")
        (ROOT / "dist").mkdir(exist_ok=True)
        installer = Path(shutil.move(made, ROOT / "dist" / made.name))
    print(f"Made {installer.relative_to(ROOT)} ({installer.stat().st_size / 1e6:.1f} MB) of {url or 'commit'} {commit}")
    return installer


def main() -> int:
    parser = argparse.ArgumentParser(prog="scripts/installer", description=__doc__)
    parser.add_argument("--url", help="where a club's workflows can fetch this commit; by default, git's origin")
    parser.add_argument("--try", dest="trial", action="store_true", help="then use it under Wine, as a GM would")
    asked = parser.parse_args()
    needed = _NEEDED | _NEEDED_BY_THE_TRIAL if asked.trial else _NEEDED
    if missing := [f"{program} ({how})" for program, how in needed.items() if not shutil.which(program)]:
        sys.exit(f"This needs {', '.join(missing)}.")
    try:
        url = public_address(asked.url or output_of("git", "config", "--default=", "remote.origin.url"))
        if asked.url and not url:
            parser.error("--url must be a public git address, such as https://github.com/OWNER/finishpost")
        if not url:
            print(
                "git's origin is no public address, and there is no --url. A GM who uses GitHub will be asked for one."
            )
        commit = output_of("git", "rev-parse", "HEAD")
        installer = build(url or "", commit)
    except subprocess.CalledProcessError as failure:
        sys.exit(f"{failure.stdout}{failure.stderr}{Path(failure.cmd[0]).name} failed, so no installer was made.")
    if not asked.trial:
        return 0
    trial = ["xvfb-run", "--auto-servernum", sys.executable, "-m", "pytest", "-sq", "tests/windows/under_wine.py"]
    return subprocess.call(
        trial, cwd=ROOT, env=os.environ | {"INSTALLER": str(installer), "COMMIT": commit, "CI": "true"}
    )


if __name__ == "__main__":
    sys.exit(main())
