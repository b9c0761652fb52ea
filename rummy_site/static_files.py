"""Static files: compressed once, and cached for good under an address that names the release.

ES modules import each other by relative path, so a new release renews all of them together.
"""

import re
import shutil
from pathlib import Path
from typing import Any

from django.conf import settings
from django.core.management import call_command
from django.http import HttpRequest, HttpResponseBase
from filelock import FileLock
from servestatic.middleware import ServeStaticMiddleware
from servestatic.storage import CompressedStaticFilesStorage

ANY_RELEASE = re.compile(r"/static/(?:[0-9a-f]{10}/)?(?P<name>.+)")
RELEASES_KEPT = 3
# Indentation, and a comment that begins its line.
UNNEEDED = re.compile(r"^ *(//.*|/\*(?s:.*?)\*/)?", re.MULTILINE)


def trimmed(source: str) -> str:
    """A script or stylesheet of ours, a tenth smaller when compressed, with each line in its place.

    ServeStatic's own minifiers have no wheels for Windows or macOS.
    """
    return UNNEEDED.sub(lambda found: "\n" * found[0].count("\n"), source)


class TrimmedStorage(CompressedStaticFilesStorage):
    def post_process(self, paths: dict[str, Any], dry_run: bool = False, **options: Any) -> Any:
        for name in paths:
            if Path(name).parts[0] in ("js", "css") and not dry_run:
                file = Path(self.path(name))
                file.write_text(trimmed(file.read_text("utf-8")), "utf-8")
        return super().post_process(paths, dry_run, **options)


def _collected_mark() -> Path:
    return Path(settings.STATIC_ROOT) / ".collected"


def collect() -> None:
    """Compress this release's files into the data folder, unless that is already done."""
    releases = Path(settings.STATIC_ROOT).parent
    with FileLock(releases.with_suffix(".lock")):
        if _collected_mark().exists():
            return
        call_command("collectstatic", interactive=False, clear=True, verbosity=0)
        _collected_mark().touch()
        # A process that has not been upgraded yet still reads the release before.
        for old in sorted(releases.iterdir(), key=lambda p: p.stat().st_mtime)[:-RELEASES_KEPT]:
            shutil.rmtree(old, ignore_errors=True)


class StaticFilesMiddleware(ServeStaticMiddleware):
    """Serves the compressed files where `start` has made them, else the sources."""

    def __init__(self, get_response: Any) -> None:
        super().__init__(get_response)
        if not settings.DEBUG and _collected_mark().exists():
            self.add_files(settings.STATIC_ROOT, prefix=self.static_prefix)

    def immutable_file_test(self, path: str, url: str) -> bool:
        return not settings.DEBUG

    async def __call__(self, request: HttpRequest) -> HttpResponseBase:
        asked = ANY_RELEASE.fullmatch(request.path_info)
        if asked is None or request.path_info.startswith(self.static_prefix):
            response: HttpResponseBase = await super().__call__(request)
            if "immutable" in response.get("Cache-Control", ""):
                # Never asked for again, so these would only add bytes to each small module.
                for header in ("ETag", "Last-Modified"):
                    del response[header]
            return response
        # A page from before an upgrade gets today's file, but may not keep it under that address.
        file = self.files.get(self.static_prefix + asked["name"])
        if file is None:
            return await self.get_response(request)
        response = await self.aserve(file, request)
        response["Cache-Control"] = "no-cache"
        return response
