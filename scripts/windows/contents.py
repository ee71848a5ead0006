"""What the installer holds: Python, the locked libraries, finishpost, and the licences."""

import json
import shutil
import subprocess
import sys
from collections.abc import Iterator
from importlib import metadata
from pathlib import Path

HERE = Path(__file__).parent
ROOT = HERE.parents[1]
_UNUSED = shutil.ignore_patterns(
    *("site-packages", "__pycache__", "test", "ensurepip", "venv", "idlelib", "tkinter", "turtledemo", "pydoc_data"),
    *("_test*.pyd", "_ctypes_test.pyd", "xxlimited*.pyd", "_tkinter.pyd"),
)
_BESIDE_PYTHON = ("python.exe", "python3*.dll", "vcruntime140.dll", "vcruntime140_1.dll", "zlib.dll")


def output_of(*command: str | Path, folder: Path = ROOT) -> str:
    return subprocess.run(command, cwd=folder, check=True, capture_output=True, text=True).stdout.strip()


def gather(work: Path, url: str, commit: str) -> str:
    """Into `contents` in the work folder. Returns finishpost's version."""
    contents, conda = work / "contents", work / "conda"
    libraries = contents / "python" / "Lib" / "site-packages"
    print("Fetching Python ...")
    version = _fetch_python(conda)
    _lay_out_python(conda, contents / "python")
    print("Fetching the libraries ...")
    install = ["uv", "pip", "install", "--no-deps", "--only-binary", ":all:", "--link-mode", "copy"]
    install += ["--python", sys.executable, "--python-platform", "windows", "--python-version", version]
    output_of(*install, "--target", libraries, "--require-hashes", "--requirement", HERE / "libraries.txt")
    notices = [*_pythons_licences(conda), *library_licences(libraries)]
    (contents / "Licences.txt").write_text("\n\n".join(notices), encoding="utf-8", newline="\r\n")
    output_of(*install, "--target", libraries, _wheel(work, commit))
    shutil.rmtree(libraries / "bin")  # These start the Python of the computer that built them.
    (own,) = libraries.glob("finishpost-*.dist-info")
    record_source(own, url, commit)
    return metadata.Distribution.at(own).version


def record_source(dist_info: Path, url: str, commit: str) -> None:
    """As an install from git does, which is where a club's pin is read from."""
    origin = {"url": url, "vcs_info": {"vcs": "git", "commit_id": commit}}
    (dist_info / "direct_url.json").write_text(json.dumps(origin), encoding="utf-8")


def _wheel(work: Path, commit: str) -> Path:
    output_of("git", "archive", "--output", work / "source.zip", commit)
    shutil.unpack_archive(work / "source.zip", work / "source")
    output_of(sys.executable, "-m", "hatchling", "build", "--target", "wheel", folder=work / "source")
    (wheel,) = (work / "source" / "dist").iterdir()
    return wheel


def _fetch_python(conda: Path) -> str:
    lines = (HERE / "python.txt").read_text(encoding="utf-8").splitlines()
    locked = dict(line.split() for line in lines if not line.startswith("#"))
    where = ["--prefix", str(conda), "--platform", "win-64", "--override-channels", "--channel", "conda-forge"]
    output_of("micromamba", "create", "--yes", "--no-deps", "--no-pyc", *where, *locked)
    fetched = {f"{one['name']}={one['version']}={one['build']}": one["sha256"] for one in _packages(conda)}
    if differing := sorted(dict(fetched.items() ^ locked.items())):
        sys.exit(f"conda-forge did not give what scripts/windows/python.txt has for {', '.join(differing)}.")
    return next(one["version"] for one in _packages(conda) if one["name"] == "python")


def _packages(conda: Path) -> list[dict[str, str]]:
    """But for pip, which comes unasked and is left behind."""
    packages = [json.loads(file.read_bytes()) for file in sorted(conda.glob("conda-meta/*.json"))]
    return [package for package in packages if package["name"] != "pip"]


def _lay_out_python(conda: Path, python: Path) -> None:
    for folder in ("Lib", "DLLs"):
        shutil.copytree(conda / folder, python / folder, ignore=_UNUSED)
    for pattern in _BESIDE_PYTHON:
        for file in conda.glob(pattern):
            shutil.copy(file, python)
    for file in conda.glob("Library/bin/*.dll"):
        if not (conda / file.name).exists():
            shutil.copy(file, python / "DLLs")  # Windows looks beside the module that needs one.
    # With this file, Python heeds no variable, registry key or library of another Python on the computer.
    (python / "python._pth").write_text("Lib\nDLLs\nimport site\n", encoding="utf-8")


def _pythons_licences(conda: Path) -> Iterator[str]:
    for package in _packages(conda):
        files = sorted(Path(package["extracted_package_dir"]).glob("info/licenses/*"))
        plain = [file for file in files if file.suffix.lower() not in (".rtf", ".docx")]
        yield _notice(package["name"], package["version"], package["license"], plain)


def library_licences(libraries: Path) -> Iterator[str]:
    for folder in sorted(libraries.glob("*.dist-info")):
        about = metadata.Distribution.at(folder).metadata
        files = [
            file
            for file in sorted(folder.rglob("*"))
            if file.is_file() and any(word in str(file.relative_to(folder)).lower() for word in ("licen", "copying"))
        ]
        named = about.get_all("License-Expression") or about.get_all("License") or [""]
        yield _notice(about["Name"], about["Version"], named[0], files)


def _notice(name: str, version: str, licence: str, files: list[Path]) -> str:
    if not (licence or files):
        sys.exit(f"{name} {version} comes with no licence, so it cannot be passed on.")
    texts = [file.read_text(encoding="utf-8", errors="replace").strip() for file in files]
    return "\n\n".join([f"{'=' * 78}\n{name} {version}\n{'=' * 78}", *(texts or [f"Licence: {licence}"])])
