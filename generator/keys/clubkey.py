"""The club's secret, and the keys that come from it."""

import base64
import os
import re
from dataclasses import dataclass, field

from generator.club import disk
from generator.club.club import Club
from generator.club.records import Secret
from generator.keys import seals
from generator.parsing import textfile
from generator.parsing.text import fold
from generator.refusal import Refusal, Remedy

FILE = ".finishpost-key"
UNSAVED = f"{FILE}-unsaved"
"""In the folder of a club that was made at the desk, until the GM says that the recovery code is safe."""
VARIABLE = "FINISHPOST_KEY"
_WAY_BACK = Remedy("restore key")


@dataclass(frozen=True)
class ClubKey:
    secret: bytes = field(repr=False)

    @classmethod
    def new(cls) -> "ClubKey":
        return cls(seals.new_secret())

    @classmethod
    def from_code(cls, code: str) -> "ClubKey | None":
        # Base32 has no 0, 1 or 8, so each of those is a letter misread from paper.
        letters = re.sub(r"[\s'\"-]", "", fold(code)).upper().translate(str.maketrans("018", "OIB"))
        return cls(base64.b32decode(letters + "====")) if re.fullmatch("[A-Z2-7]{52}", letters) else None

    @property
    def code(self) -> str:
        return "-".join(re.findall("[^=]{4}", base64.b32encode(self.secret).decode()))

    @property
    def check(self) -> str:
        return seals.derive(self.secret, "check")[:16].hex()

    def link_key(self, member: str, generation: int) -> bytes:
        return seals.derive(self.secret, f"link {member} {generation}")

    def link_check(self, member: str, generation: int) -> str:
        return seals.derive(self.link_key(member, generation), "check")[:8].hex()

    def sealed_id(self, member: str) -> str:
        return seals.seal(seals.derive(self.secret, "ids"), seals.padded(member.encode(), 64))

    @property
    def gm_key(self) -> bytes:
        """Stands in for a link's key on the orders that the GM enters."""
        return seals.derive(self.secret, "gm")

    @property
    def sightings_key(self) -> bytes:
        return seals.derive(self.secret, "sightings")

    @property
    def press_key(self) -> bytes:
        return seals.derive(self.secret, "press")

    @property
    def addresses_key(self) -> bytes:
        return seals.derive(self.secret, "addresses")

    @property
    def tray_key(self) -> bytes:
        return seals.derive(self.secret, "tray")

    def keep(self, secret: bytes, race_id: str, edition: int) -> Secret:
        sealed = seals.seal(seals.derive(self.secret, "race secrets"), secret, race_id, edition)
        return Secret(seals.fingerprint(secret), sealed)

    def open(self, kept: Secret, race_id: str, edition: int) -> bytes | None:
        return seals.unseal(seals.derive(self.secret, "race secrets"), kept.sealed, race_id, edition)


def stored_key(club: Club) -> ClubKey | None:
    """Whatever key this computer has, right or wrong."""
    if code := os.environ.get(VARIABLE, "").strip():
        return ClubKey.from_code(code)
    return key_in_file(club)


def key_in_file(club: Club) -> ClubKey | None:
    path = club.home / FILE
    return (
        ClubKey.from_code(textfile.decode(textfile.read_bytes(path, FILE, textfile.KIB), FILE))
        if path.exists()
        else None
    )


def club_key(club: Club) -> ClubKey:
    if club.register.key_check is None:
        raise Refusal("this club has no key yet.", remedy=Remedy("make key"))
    key = stored_key(club)
    if key and key.check == club.register.key_check:
        return key
    if os.environ.get(VARIABLE, "").strip():
        raise Refusal(f"{VARIABLE} is not this club's key. Set it to the recovery code.", remedy=Remedy("show key"))
    if (club.home / FILE).exists():
        raise Refusal("this is not this club's key.", FILE, remedy=_WAY_BACK)
    raise Refusal(f"the club's key is missing: there is no {FILE}, and {VARIABLE} is not set.", remedy=_WAY_BACK)


def has_club_key(club: Club) -> bool:
    key = stored_key(club)
    return key is not None and key.check == club.register.key_check


def save_key(club: Club, key: ClubKey) -> None:
    """Another key in its place is kept beside it, since it may be some club's only copy."""
    club.add_lines(".gitignore", (f"/{FILE}*",))
    other = key_in_file(club)
    if other and other != key:
        disk.write(club.home / f"{FILE}-{other.check[:8]}", other.code + "\n", mode=0o600)
    if other != key:
        disk.write(club.home / FILE, key.code + "\n", mode=0o600)
