"""Why a letter did not go. It is in our own words, since a mail server's reply may quote the address."""

import smtplib
import socket
import ssl
from typing import NamedTuple

REFUSED: dict[type, str] = {
    smtplib.SMTPAuthenticationError: "our user name or password",
    smtplib.SMTPSenderRefused: "our sender’s address, or wants us to sign in",
    smtplib.SMTPRecipientsRefused: "the address",
    smtplib.SMTPDataError: "the message",
}
PUT_OFF: dict[type, str] = {
    smtplib.SMTPAuthenticationError: "our signing in",
    smtplib.SMTPRecipientsRefused: "mail for this address",
}
# The first that fits is used. Each may pass, or be mended while the letter waits.
UNANSWERED = {
    ssl.SSLCertVerificationError: "The mail server’s certificate is not trusted, or is for another name.",
    ssl.SSLError: "A secure connection to the mail server failed. Check its port and security.",
    smtplib.SMTPNotSupportedError: "The mail server does not offer the security or the sign-in that is set.",
    socket.gaierror: "The mail server’s name was not found. This computer may be offline.",
    OSError: "The mail server could not be reached, or hung up.",
}


class Trouble(NamedTuple):
    words: str
    is_final: bool


def trouble_of(error: Exception) -> Trouble:
    """A 4xx reply is temporary at every step, and a 5xx final."""
    if isinstance(error, smtplib.SMTPRecipientsRefused):
        code = max(code for code, _ in error.recipients.values())
    else:
        code = getattr(error, "smtp_code", 0)
    if code >= 500:
        return Trouble(f"The mail server refused {REFUSED.get(type(error), 'us')} ({code}).", True)
    if code >= 400:
        return Trouble(f"The mail server put off {PUT_OFF.get(type(error), 'the message')} for now ({code}).", False)
    if words := next((words for kind, words in UNANSWERED.items() if isinstance(error, kind)), None):
        return Trouble(words, False)
    return Trouble("The address, or our own sender or sign-in, has letters that mail cannot carry.", True)
