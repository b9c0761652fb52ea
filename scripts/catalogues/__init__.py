"""Keep the .po and .mo files in step with the source: the work behind scripts/translations."""

from pathlib import Path

import polib

from .extraction import CannotExtract, extract, plural_rule
from .proofreading import faults_of

__all__ = ["CannotExtract", "check", "update"]

ROOT = Path(__file__).resolve().parents[2]
LOCALE = "rummy_site/locale"


def update(root: Path = ROOT, new_language: str | None = None) -> list[str]:
    """Add new messages, drop unused ones and compile. Returns what a translator has left to do."""
    if new_language:
        (root / LOCALE / new_language / "LC_MESSAGES").mkdir(parents=True, exist_ok=True)
    faults = []
    for domain, messages in extract(root).items():
        for path in _paths(root, domain):
            catalogue = _merged(path, messages)
            catalogue.save(str(path), newline="\n")
            catalogue.save_as_mofile(str(path.with_suffix(".mo")))
            faults += _faults(path.relative_to(root), catalogue)
    return faults


def check(root: Path = ROOT) -> list[str]:
    """Everything that would show a reader English or a broken sentence."""
    faults = []
    for domain, messages in extract(root).items():
        for path in _paths(root, domain):
            faults += _faults(path.relative_to(root), _merged(path, messages))
            if not _is_compiled(path):
                faults.append(f"{path.relative_to(root).with_suffix('.mo')}: stale")
    return faults


def _paths(root: Path, domain: str) -> list[Path]:
    return [folder / f"{domain}.po" for folder in sorted((root / LOCALE).glob("*/LC_MESSAGES"))]


def _merged(path: Path, messages: polib.POFile) -> polib.POFile:
    """The source's messages, in its order, with the translations that the file has for them."""
    earlier = polib.pofile(str(path)) if path.exists() else _blank(path.parents[1].name)
    known = {(entry.msgctxt, entry.msgid): entry for entry in earlier}
    # Unwrapped, because right-to-left text is hard to edit across line breaks.
    catalogue = polib.POFile(wrapwidth=0)
    catalogue.header, catalogue.metadata = earlier.header, earlier.metadata
    forms = int(earlier.metadata["Plural-Forms"].split(";")[0].partition("=")[2])
    for message in messages:
        entry = polib.POEntry()
        entry.merge(message)
        if old := known.get((message.msgctxt, message.msgid)):
            entry.tcomment = old.tcomment
            if old.fuzzy or old.msgid_plural != message.msgid_plural:
                entry.flags = ["fuzzy", *entry.flags]
        if message.msgid_plural:
            said = old.msgstr_plural if old else {}
            entry.msgstr_plural = {form: said.get(form, "") for form in range(forms)}
        elif old:
            entry.msgstr = old.msgstr
        catalogue.append(entry)
    return catalogue


def _blank(language: str) -> polib.POFile:
    catalogue = polib.POFile()
    catalogue.header = "Carousel Rummy"
    catalogue.metadata = {
        "Project-Id-Version": "carousel-rummy",
        "Language": language,
        "MIME-Version": "1.0",
        "Content-Type": "text/plain; charset=UTF-8",
        "Content-Transfer-Encoding": "8bit",
        "Plural-Forms": plural_rule(language),
    }
    return catalogue


def _is_compiled(path: Path) -> bool:
    compiled = path.with_suffix(".mo")
    if not (path.exists() and compiled.exists()):
        return False
    return compiled.read_bytes() == polib.pofile(str(path)).to_binary()


def _faults(name: Path, catalogue: polib.POFile) -> list[str]:
    return [
        f"{name}: {fault}: {entry.msgid!r}" for entry in catalogue for fault in faults_of(entry)
    ]
