"""Logging in to another computer: the TLS that checks who it is, and the password that it is given."""

import os
from contextlib import suppress
from dataclasses import dataclass
from typing import TYPE_CHECKING

from generator.refusal import Refusal, Remedy

if TYPE_CHECKING:
    import ssl


def tls_context() -> "ssl.SSLContext":
    """The system checks the certificate. Python alone sees only the roots that Windows happens to have cached."""
    import ssl

    import truststore

    context = truststore.SSLContext(ssl.PROTOCOL_TLS_CLIENT)
    context.load_default_certs()  # So that SSL_CERT_FILE is heeded on every system.
    return context


@dataclass(frozen=True)
class Login:
    """An account. Its password is in an environment variable, or else in the system's keyring, and never in a file."""

    host: str
    user: str
    variable: str
    set_up: Remedy
    """Where the GM gives the password."""

    def password(self) -> str:
        import keyring

        with suppress(keyring.errors.KeyringError):
            if password := os.environ.get(self.variable) or keyring.get_password(self._service, self.user):
                return password
        reason = f"the password for {self.host} is not in this computer's keyring, or in {self.variable}."
        raise Refusal(reason, remedy=self.set_up)

    def keep(self, password: str) -> None:
        import keyring

        if overriding := os.environ.get(self.variable):
            if without_spaces(overriding) != without_spaces(password):
                raise Refusal(f"{self.variable} holds another password, which would be used. Change it, or unset it.")
            return
        try:
            keyring.set_password(self._service, self.user, password)
        except keyring.errors.KeyringError:
            way_out = f"Put the password in the variable {self.variable}, and start finishpost again."
            raise Refusal(f"this computer has no keyring to keep a password in. {way_out}") from None

    @property
    def _service(self) -> str:
        return f"finishpost {self.host}"


def without_spaces(password: str) -> str:
    """Providers show an app password in groups, and the spaces are no part of it."""
    return "".join(password.split())
