"""A mail's subject, and what a mail server's refusal means for those who are shown it."""

import re
from email.header import Header
from smtplib import SMTPAuthenticationError, SMTPRecipientsRefused, SMTPResponseException, SMTPSenderRefused

REFUSED = {
    SMTPAuthenticationError: "the site’s sign-in",
    SMTPSenderRefused: "the site’s own address",
    SMTPRecipientsRefused: "the recipient’s address",
}


def subject_line(text: str) -> str:
    """One line, which reads as it was typed. Mail programs decode `=?…?=`, so that is itself encoded."""
    line = " ".join(text.split())
    if "=?" not in line:
        return line
    return " ".join(Header(line, "utf-8", header_name="Subject").encode().split())


def is_final(error: Exception) -> bool:
    """Whether a mail error is permanent. A 5xx answer says not to send the same again (RFC 5321)."""
    return _answer(error)[0] >= 500


def explain(error: Exception) -> str:
    """The server's own words, less the addresses that they quote. The log has them whole."""
    code, words = _answer(error)
    words = " ".join(re.sub(r"\S*@\S*", "…", words).replace("\0", "").split())
    if code > 0:
        return f"The mail server refused {REFUSED.get(type(error), 'it')}: {code} {words}"
    return f"The mail server could not be reached, or did not take it: {words}"


def _answer(error: Exception) -> tuple[int, str]:
    said: bytes | str
    if isinstance(error, SMTPRecipientsRefused) and error.recipients:
        code, said = next(iter(error.recipients.values()))
    elif isinstance(error, SMTPResponseException):
        code, said = error.smtp_code, error.smtp_error
    else:
        code, said = 0, getattr(error, "strerror", None) or str(error)
    return code, said.decode(errors="replace") if isinstance(said, bytes) else said
