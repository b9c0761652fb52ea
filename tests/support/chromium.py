"""Find a Chromium. Run as a program, install one if there is none."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

from playwright.sync_api import sync_playwright

USUAL_NAMES = (
    # The same engine without the browser's own windows, and so far quicker to open a page in.
    "chromium-headless-shell",
    "chromium",
    "chromium-browser",
    "google-chrome",
    "/Applications/Google Chrome.app/Contents/MacOS/Google Chrome",
    r"C:\Program Files\Google\Chrome\Application\chrome.exe",
    r"C:\Program Files (x86)\Microsoft\Edge\Application\msedge.exe",
)
MISSING = "No Chromium found. Install Chromium or Chrome, or set CHROMIUM to its path."


def find(playwright):
    """The path in CHROMIUM, else the system's browser, else Playwright's own."""
    for name in filter(None, (os.environ.get("CHROMIUM"), *USUAL_NAMES)):
        if path := shutil.which(name):
            return path
    own = playwright.chromium.executable_path
    return own if Path(own).exists() else None


def installers():
    if shutil.which("apt-get") and os.geteuid() == 0:
        yield [["apt-get", "update", "-qq"], ["apt-get", "install", "-qqy", "chromium"]]
    yield [[sys.executable, "-m", "playwright", "install", "--no-shell", "chromium"]]


def main():
    with sync_playwright() as playwright:
        for commands in installers():
            if find(playwright):
                return
            print("Installing Chromium for the browser tests.", file=sys.stderr)
            for command in commands:
                subprocess.call(command, env={**os.environ, "DEBIAN_FRONTEND": "noninteractive"})
        if not find(playwright):
            sys.exit(MISSING)


if __name__ == "__main__":
    main()
