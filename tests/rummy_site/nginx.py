"""nginx on loopback, run from the very file that the manual tells operators to install."""

import http.client
import shutil
import socket
import ssl
import subprocess

from tests.rummy_site.installation import ask
from tests.support.server import ROOT, free_port
from tests.support.services import Service

DEPLOY = ROOT / "docs" / "deploy"
NAME = "rummy.example.org"
PROGRAM = shutil.which("nginx") or shutil.which("/usr/sbin/nginx")


def operators_environment():
    lines = (DEPLOY / "carousel-rummy.env").read_text().splitlines()
    variables = dict(line.split("=", 1) for line in lines if line and not line.startswith("#"))
    del variables["RUMMY_DATA_DIR"]
    return variables


class Nginx(Service):
    def __init__(self, first, second):
        super().__init__()
        certificate = ["openssl", "req", "-x509", "-nodes", "-newkey", "rsa:2048"]
        certificate += ["-subj", f"/CN={NAME}", "-keyout", "privkey.pem", "-out", "fullchain.pem"]
        subprocess.run(certificate, cwd=self.folder, check=True, capture_output=True)
        self.tls = ssl.create_default_context(cafile=self.folder / "fullchain.pem")
        site = (DEPLOY / "nginx.conf").read_text()
        for theirs, ours in {
            ":8001;": f":{first.port};",
            ":8002;": f":{second.port};",
            "listen 80": f"listen 127.0.0.1:{free_port()}",
            "listen 443": f"listen 127.0.0.1:{self.port}",
            f"/etc/letsencrypt/live/{NAME}": str(self.folder),
            "/var/log/nginx": str(self.folder),
        }.items():
            site = site.replace(theirs, ours)
        spools = ("client_body", "proxy", "fastcgi", "uwsgi", "scgi")
        site += "".join(f"{kind}_temp_path spool;" for kind in spools)
        (self.folder / "nginx.conf").write_text(
            "daemon off; master_process off; pid nginx.pid; error_log stderr;\n"
            f"events {{}}\nhttp {{\n{site}\n}}"
        )

    def command(self):
        return [PROGRAM, "-p", self.folder, "-c", "nginx.conf"]

    @property
    def logs(self):
        return (self.folder / "rummy.log").read_text() + (self.folder / "log").read_text()

    def connect(self):
        """A plain connection to loopback. The site's name is never looked up."""
        return socket.create_connection(("127.0.0.1", self.port), timeout=60)

    def fetch(self, path, *more, **headers):
        connection = http.client.HTTPConnection(NAME)
        connection.sock = self.tls.wrap_socket(self.connect(), server_hostname=NAME)
        return ask(connection, path, *more, **headers)
