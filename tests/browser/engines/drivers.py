"""WebKit and Firefox under Selenium, kept from everything but this machine."""

import os
import subprocess
from contextlib import contextmanager
from pathlib import Path

from selenium import webdriver

from tests.support.programs import needed

WIDTH, HEIGHT = 360, 740
# MiniBrowser's toolbar would hold the window wider than a phone.
NO_TOOLBAR = "* { min-width: 0; padding: 0; margin: 0; border-width: 0; font-size: 1px; }"


@contextmanager
def virtual_screen():
    command = [needed("Xvfb"), "-displayfd", "1", "-nolisten", "tcp", "-screen", "0", "800x900x24"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as screen:
        try:
            yield f":{screen.stdout.readline().strip()}"
        finally:
            screen.terminate()


@contextmanager
def webkit(folder, proxy_port):
    program = needed("WebKitWebDriver")
    options = webdriver.WebKitGTKOptions()
    options.binary_location = str(next(Path("/usr/lib").glob("*/webkit2gtk-4.*/MiniBrowser")))
    for argument in ("--automation", f"--proxy=http://127.0.0.1:{proxy_port}"):
        options.add_argument(argument)
    options.add_argument("--ignore-host=127.0.0.1")
    (folder / "gtk-3.0").mkdir()
    (folder / "gtk-3.0/gtk.css").write_text(NO_TOOLBAR)
    with virtual_screen() as display:
        own = {f"XDG_{kind}_HOME": str(folder) for kind in ("CONFIG", "CACHE", "DATA")}
        environment = {**os.environ, **own, "DISPLAY": display}
        service = webdriver.WebKitGTKService(program, env=environment)
        with webdriver.WebKitGTK(options, service) as driver:
            driver.set_window_size(WIDTH, HEIGHT)
            yield driver


@contextmanager
def firefox(folder, proxy_port):
    options = webdriver.FirefoxOptions()
    options.binary_location = needed("firefox-esr", "firefox")
    options.add_argument("-headless")
    options.enable_bidi = True
    preferences = {
        # Loopback is never sent to a proxy.
        "network.proxy.type": 1,
        **{f"network.proxy.{scheme}": "127.0.0.1" for scheme in ("http", "ssl")},
        **{f"network.proxy.{scheme}_port": proxy_port for scheme in ("http", "ssl")},
        "network.proxy.failover_direct": False,
        "network.proxy.allow_bypass": False,
        "network.dns.disabled": True,
        "services.settings.server": "data:,",
    }
    for name, value in preferences.items():
        options.set_preference(name, value)
    environment = {**os.environ, "HOME": str(folder), "MOZ_REMOTE_SETTINGS_DEVTOOLS": "1"}
    service = webdriver.FirefoxService(needed("geckodriver"), env=environment)
    with webdriver.Firefox(options, service) as driver:
        size = {"width": WIDTH, "height": HEIGHT}
        driver.browsing_context.set_viewport(context=driver.current_window_handle, viewport=size)
        yield driver
