"""Where the installed files are, and a short name for this exact version of them."""

import hashlib
from importlib.metadata import version
from pathlib import Path

PACKAGE = Path(__file__).resolve().parent
ROOT = PACKAGE.parent
# A wheel carries templates/ and static/ inside the package; a checkout has them at its top.
ASSETS = PACKAGE / "assets" if (PACKAGE / "assets").is_dir() else ROOT


def fingerprint(folders: list[Path], libraries: str = "") -> str:
    """Ten hex digits from the files' names and contents, wherever they are installed."""
    digest = hashlib.sha256(libraries.encode())
    for folder in folders:
        for path in sorted(folder.rglob("*")):
            name = path.relative_to(folder)
            if path.is_file() and not any(part.startswith((".", "__py")) for part in name.parts):
                digest.update(name.as_posix().encode() + b"\0" + path.read_bytes())
    return digest.hexdigest()[:10]


def current() -> str:
    code = [PACKAGE, ROOT / "games", ROOT / "scorepad"]
    # These two bring static files of their own.
    libraries = f"{version('django')} {version('django-htmx')}"
    return fingerprint([*code, ASSETS / "templates", ASSETS / "static"], libraries)
