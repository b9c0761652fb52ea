"""Zip files, which workbooks and whole leagues both are."""

import io
import zipfile

from django.utils.translation import gettext as _

from games.web.text import digits

from .. import limits
from ..understood import Unreadable

ZIP_START = b"PK\x03\x04"
LEAGUE_PART = "league.json"


def damaged() -> Unreadable:
    return Unreadable(_("The file is damaged or cut off. Save or download it again."))


def open_zip(content: bytes) -> zipfile.ZipFile:
    try:
        archive = zipfile.ZipFile(io.BytesIO(content))
    except (zipfile.BadZipFile, ValueError, NotImplementedError, OSError):
        raise damaged() from None
    parts = archive.infolist()
    unpacked = sum(part.file_size for part in parts)
    if len(parts) > limits.MAX_PARTS or unpacked > limits.MAX_UNPACKED_BYTES:
        message = _("Unpacked, the file is larger than %(size)s MB or %(parts)s parts.")
        size = limits.MAX_UNPACKED_BYTES // limits.MEGABYTE
        raise Unreadable(message % {"size": digits(size), "parts": digits(limits.MAX_PARTS)})
    return archive
