"""What `start` prints once the server is listening."""

import io

import segno
from django.conf import settings

from rummy_site.server import network


def qr_code(address: str, encoding: str) -> str:
    drawing = io.StringIO()
    # Half-height blocks make a smaller code, but not every console has them.
    segno.make_qr(address).terminal(drawing, border=2, compact="utf" in encoding.lower())
    return drawing.getvalue()


def banner(host: str, port: int, encoding: str) -> str:
    lines = [f"Carousel Rummy is running at {network.own_url(host, port)}/"]
    if (shared := settings.RUMMY_SHARE_URL) and settings.RUMMY_INVITED_ONLY:
        # Its QR code would lead friends to a closed door, and the invitation's must not be logged.
        lines.append(f"Players open it at {shared}/")
    elif shared:
        who = "Friends" if settings.RUMMY_PUBLIC_URL else "Phones on your home network"
        lines += [f"{who} can open {shared}/ or scan this code:", qr_code(f"{shared}/", encoding)]
    elif host in network.EVERYWHERE:
        lines.append("No home network was found. If there is one, set RUMMY_PUBLIC_URL.")
    else:
        lines.append("Only this computer can reach it. For phones at home, add --host 0.0.0.0")
        lines.append("For friends further away, see docs/going-online.md")
    if settings.RUMMY_INVITED_ONLY:
        lines.append("Only the invited get in. The command `invite` prints the invitation.")
    lines += [f"Data folder: {settings.RUMMY_DATA_DIR}", "Press Ctrl+C to stop."]
    return "\n".join(lines)
