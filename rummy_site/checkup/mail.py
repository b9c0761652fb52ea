"""Whether the mail server in the settings takes our mail."""

import smtplib
import ssl

from django.conf import settings
from django.core.mail import get_connection, send_mail

from rummy_site import checkup, environment
from rummy_site.checkup import Finding, note, ok, problem

SMTP = "django.core.mail.backends.smtp.EmailBackend"


def _failure(error: OSError) -> Finding:
    server = f"{settings.EMAIL_HOST}:{settings.EMAIL_PORT}"
    match error:
        case smtplib.SMTPAuthenticationError():
            return problem(
                f"{server} refuses the user or the password in EMAIL_URL. Many providers want an "
                "app password, and not the one that you sign in with."
            )
        case smtplib.SMTPSenderRefused():
            return problem(
                f"{server} will not send from {settings.DEFAULT_FROM_EMAIL}. Set RUMMY_MAIL_FROM "
                "to an address of the account in EMAIL_URL."
            )
        case smtplib.SMTPRecipientsRefused():
            return problem(f"{server} will not send to that address. Check its spelling.")
        case smtplib.SMTPResponseException():
            return problem(f"{server} refuses the mail. It says: {error.smtp_error!r}")
        case ssl.SSLError() | smtplib.SMTPNotSupportedError():
            return problem(
                f"No secure connection to {server} could be made. Check its name in EMAIL_URL, "
                "and use smtp+tls:// with port 587, or smtp+ssl:// with port 465."
            )
    return problem(
        f"{server} cannot be reached. Check the host and port in EMAIL_URL. Some providers of "
        "servers block mail's ports until you ask."
    )


def finding(recipient: str | None, is_on_in_server: bool | None) -> Finding:
    """`is_on_in_server` is None if the running server could not be asked."""
    if not settings.RUMMY_MAIL:
        if environment.text("EMAIL_URL"):
            return problem("Mail is off until RUMMY_PUBLIC_URL is set, as its links need that.")
        if is_on_in_server:
            return note("The server has mail settings that this command has not. Not checked.")
        return (problem if recipient else note)(
            "Mail is off, so you reset forgotten passwords yourself. EMAIL_URL turns it on."
        )
    if settings.EMAIL_BACKEND != SMTP:
        return problem("EMAIL_URL names no mail server. It must begin smtp+tls:// or smtp+ssl://.")
    try:
        with get_connection(timeout=checkup.PATIENCE) as connection:
            if recipient:
                words = f"Mail from {settings.RUMMY_PUBLIC_URL} reaches you."
                send_mail("Carousel Rummy", words, None, [recipient], connection=connection)
    except OSError as error:
        return _failure(error)
    except ValueError:
        return problem("RUMMY_MAIL_FROM, EMAIL_URL or the address to send to is not well formed.")
    if is_on_in_server is False:
        return problem("Mail works, but the server was started without it. Restart the server.")
    if recipient:
        return ok(f"A mail is on its way to {recipient}. Look in the spam folder too.")
    return ok(f"{settings.EMAIL_HOST} lets us in. `--mail-to ADDRESS` sends a mail as well.")
