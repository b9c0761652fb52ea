"""Caddy on loopback, run from the very file that the manual tells operators to install."""

import json
import os
import socket
import ssl
import subprocess

from tests.support.programs import needed
from tests.support.server import ROOT, free_port
from tests.support.services import Service

CADDYFILE = ROOT / "docs" / "deploy" / "Caddyfile"


class Caddy(Service):
    """The file is read as it stands. What Caddy makes of it is then kept to this machine."""

    def __init__(self, server):
        self.program = needed("caddy")
        super().__init__()
        self.plain_port = free_port()
        self.url = f"https://localhost:{self.port}"
        self.authority = self.folder / "pki/authorities/local/root.crt"
        self.homes = dict.fromkeys(("HOME", "XDG_CONFIG_HOME", "XDG_DATA_HOME"), str(self.folder))
        variables = {"RUMMY_PUBLIC_URL": self.url, "RUMMY_UPSTREAM": f"127.0.0.1:{server.port}"}
        adapt = [self.program, "adapt", "--config", CADDYFILE]
        adapted = subprocess.check_output(adapt, env=os.environ | self.homes | variables)
        (self.folder / "caddy.json").write_text(json.dumps(self._confined(json.loads(adapted))))

    def _confined(self, config):
        config["admin"] = {"disabled": True, "config": {"persist": False}}
        config["storage"] = {"module": "file_system", "root": str(self.folder)}
        apps = config["apps"]
        apps["tls"] = {"automation": {"policies": [{"issuers": [{"module": "internal"}]}]}}
        apps["pki"] = {"certificate_authorities": {"local": {"install_trust": False}}}
        apps["http"].update(http_port=self.plain_port, https_port=self.port, grace_period="1s")
        [site] = apps["http"]["servers"].values()
        site.update(listen=[f"127.0.0.1:{self.port}"], protocols=["h1", "h2"])
        # Caddy adds its redirect from plain HTTP to this one.
        apps["http"]["servers"]["plain"] = {"listen": [f"127.0.0.1:{self.plain_port}"]}
        return config

    def command(self):
        homes = [f"{name}={folder}" for name, folder in self.homes.items()]
        return ["env", *homes, self.program, "run", "--config", "caddy.json"]

    def trusting(self):
        return ssl.create_default_context(cafile=self.authority)

    def is_ready(self):
        """It listens a moment before it has its certificate."""
        try:
            with socket.create_connection(("127.0.0.1", self.port), timeout=10) as line:
                self.trusting().wrap_socket(line, server_hostname="localhost").close()
        except OSError:
            return False
        return "serving initial configuration" in self.log

    @property
    def log(self):
        return (self.folder / "log").read_text()
