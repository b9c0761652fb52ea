"""nginx on loopback, run from the very files that the manual tells operators to install."""

import re
import shutil
import subprocess

from tests.support.server import HOST, ROOT, free_port
from tests.support.services import Service, is_listening

DEPLOY = ROOT / "docs" / "deploy"
NAME = "rummy.example.org"
PROGRAM = shutil.which("nginx") or shutil.which("/usr/sbin/nginx")


class Nginx(Service):
    """With no servers, it has only the file that is installed before there is a certificate."""

    def __init__(self, *servers):
        super().__init__()
        self.plain_port = free_port()
        self.url = f"https://{HOST}:{self.port}"
        self.plain_url = f"http://{HOST}:{self.plain_port}"
        self.site = self._here(
            "nginx-http.conf",
            {"listen 80": f"listen 127.0.0.1:{self.plain_port}", "/var/www/html": str(self.folder)},
        )
        if servers:
            self.add_https(*servers)

    def add_https(self, *servers):
        certificate = ["openssl", "req", "-x509", "-nodes", "-newkey", "rsa:2048"]
        certificate += ["-subj", f"/CN={HOST}", "-keyout", "privkey.pem", "-out", "fullchain.pem"]
        subprocess.run(certificate, cwd=self.folder, check=True, capture_output=True)
        self.site += self._here(
            "nginx.conf",
            {
                ":8001;": f":{servers[0].port};",
                "#server 127.0.0.1:8002;": f"server 127.0.0.1:{servers[-1].port};",
                "listen 443": f"listen 127.0.0.1:{self.port}",
                f"/etc/letsencrypt/live/{NAME}": str(self.folder),
                "/var/log/nginx": str(self.folder),
            },
        )

    def command(self):
        spools = ("client_body", "proxy", "fastcgi", "uwsgi", "scgi")
        site = self.site + "".join(f"{kind}_temp_path spool;" for kind in spools)
        (self.folder / "nginx.conf").write_text(
            "daemon off; master_process off; pid nginx.pid; error_log stderr;\n"
            f"events {{}}\nhttp {{\n{site}\n}}"
        )
        return [PROGRAM, "-p", self.folder, "-c", "nginx.conf"]

    def is_ready(self):
        # nginx writes this once all its ports are open.
        return (self.folder / "nginx.pid").exists() and is_listening(self.plain_port)

    @property
    def logs(self):
        return (self.folder / "rummy.log").read_text() + (self.folder / "log").read_text()

    def _here(self, name, changes):
        text = re.sub(r"listen \[::\].*", "", (DEPLOY / name).read_text())
        for theirs, ours in {**changes, f"https://{NAME}": self.url, NAME: HOST}.items():
            assert theirs in text or theirs == f"https://{NAME}", f"{name} has no {theirs}"
            text = text.replace(theirs, ours)
        return text
