"""A connection that fails, in plain words."""

import socket
import ssl

from generator.parsing.text import one_line
from generator.refusal import Refusal, Remedy

STALL_SECONDS = 30
_CHECK_IT = "Check that this computer is on the internet"


def failure(error: BaseException, server: str, set_up: Remedy | None) -> Refusal:
    while not isinstance(error, OSError) and (cause := error.__cause__ or error.__context__):
        error = cause
    match error:
        case ssl.SSLCertVerificationError():
            why = one_line(error.verify_message).rstrip(".")
            reason = f"{server} has a certificate that cannot be trusted ({why}), so nothing was sent there."
            way_out = "Check this computer's date, and the name: a host's certificate may be for its own name alone."
            return Refusal(f"{reason} {way_out}", remedy=set_up)
        case socket.gaierror():
            return Refusal(f"{server} was not found. {_CHECK_IT}, and that the name is right.", remedy=set_up)
        case ConnectionRefusedError():
            return Refusal(f"{server} refused the connection. Try later, or check its name and port.", remedy=set_up)
        case TimeoutError():
            reason = f"{server} stalled: it gave no answer for {STALL_SECONDS} seconds."
            return Refusal(f"{reason} {_CHECK_IT}, and that no firewall is in the way. Then try again.")
    return Refusal(f"the connection to {server} was cut off. {_CHECK_IT}, then try again.")


def in_its_words(said: object, secret: str) -> str:
    """A server may repeat what it was sent."""
    return one_line(str(said).replace(secret, "***"))[:200].rstrip(".")
