"""The manual's pictures, taken from the sample data. `scripts/screenshots` runs this."""

import base64
import os
import subprocess
import sys
import tempfile
from pathlib import Path

from playwright.sync_api import sync_playwright

from tests.support import chromium
from tests.support.server import ROOT, Server

PICTURES = ROOT / "docs" / "img"
PHONE = {"viewport": {"width": 360, "height": 740}, "has_touch": True, "is_mobile": True}
DESKTOP = {"viewport": {"width": 1440, "height": 900}}
ON_PHONES = {"table": "en", "crowded": "en", "pad": "en", "league": "fa"}
ROW = """<style>
  body { display: flex; gap: 24px; width: max-content; margin: 0; padding: 12px }
  img { width: 360px; border: 6px solid #2a231c; border-radius: 24px }
</style>"""


def photograph(browser, url, **device):
    page = browser.new_page(reduced_motion="reduce", **device)
    page.goto(url)
    page.click("[data-accept]")
    page.wait_for_selector("#live[data-online]", state="attached")
    page.wait_for_load_state("networkidle")
    if (tip := page.locator('#first-draw [value="no"]')).is_visible():
        tip.click()
        tip.wait_for(state="hidden")
    return page.screenshot()


def side_by_side(browser, pictures):
    page = browser.new_page()
    encoded = (base64.b64encode(picture).decode() for picture in pictures)
    page.set_content(ROW + "".join(f'<img src="data:image/png;base64,{one}">' for one in encoded))
    return page.locator("body").screenshot(omit_background=True)


def main():
    with tempfile.TemporaryDirectory() as folder, sync_playwright() as playwright:
        for name in ("DATABASE_URL", "REDIS_URL"):
            os.environ.pop(name, None)
        os.environ["RUMMY_DATA_DIR"] = folder
        printed = subprocess.check_output(
            [sys.executable, "manage.py", "demo"], cwd=ROOT, text=True
        )
        server = Server(Path(folder)).start()
        try:
            paths = dict(line.split(": ") for line in printed.splitlines())
            urls = {name: server.local_url + path for name, path in paths.items()}
            browser = playwright.chromium.launch(executable_path=chromium.find(playwright))
            phones = [
                photograph(browser, urls[name], locale=language, **PHONE)
                for name, language in ON_PHONES.items()
            ]
            (PICTURES / "phones.png").write_bytes(side_by_side(browser, phones))
            (PICTURES / "table.png").write_bytes(photograph(browser, urls["table"], **DESKTOP))
        finally:
            server.stop()


if __name__ == "__main__":
    main()
