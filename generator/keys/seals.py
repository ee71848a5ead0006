"""All the cryptography: HKDF-SHA256 for keys, and AES-256-GCM for seals. `post.js` does the same in the browser."""

import base64
import binascii
import hashlib
import hmac
import os

from cryptography.exceptions import InvalidTag
from cryptography.hazmat.primitives.ciphers.aead import AESGCM
from cryptography.hazmat.primitives.hashes import SHA256
from cryptography.hazmat.primitives.kdf.hkdf import HKDF

from engine.game import Draw

SECRET_BYTES = 32
_NONCE_BYTES = 12


def new_secret() -> bytes:
    return os.urandom(SECRET_BYTES)


def derive(secret: bytes, label: str) -> bytes:
    return HKDF(SHA256(), SECRET_BYTES, salt=None, info=f"finishpost 1 {label}".encode()).derive(secret)


def fingerprint(secret: bytes) -> str:
    return hashlib.sha256(secret).hexdigest()


def digest(key: bytes, text: str) -> str:
    return hmac.digest(key, text.encode(errors="replace"), "sha256")[:12].hex()


def draws(secret: bytes) -> Draw:
    key = derive(secret, "draws")
    return lambda label, n: int.from_bytes(hmac.digest(key, label.encode(), "sha256")) % n


def seal(key: bytes, plain: bytes, *about: object) -> str:
    """`about` is the associated data: the seal opens only for the same values."""
    nonce = os.urandom(_NONCE_BYTES)
    return encode(nonce + AESGCM(key).encrypt(nonce, plain, _associated(about)))


def unseal(key: bytes, sealed: str, *about: object) -> bytes | None:
    data = decode(sealed)
    try:
        return AESGCM(key).decrypt(data[:_NONCE_BYTES], data[_NONCE_BYTES:], _associated(about))
    except (InvalidTag, ValueError):
        return None


def padded(plain: bytes, step: int) -> bytes:
    """JSON, with spaces up to a multiple of `step`."""
    return plain + b" " * (-len(plain) % step)


def encode(data: bytes) -> str:
    return base64.urlsafe_b64encode(data).decode().rstrip("=")


def decode(text: str) -> bytes:
    """Empty if it is not base64."""
    try:
        return base64.b64decode("".join(text.split()).rstrip("=") + "==", altchars=b"-_")
    except (binascii.Error, ValueError):
        return b""


def _associated(about: tuple[object, ...]) -> bytes:
    return "\n".join(map(str, about)).encode()
