"""nginx on loopback, run from the very files that the manual tells operators to install."""

import shutil
import subprocess

from tests.support.server import HOST, ROOT, free_port
from tests.support.services import Service

DEPLOY = ROOT / "docs" / "deploy"
NAME = "rummy.example.org"
PROGRAM = shutil.which("nginx") or shutil.which("/usr/sbin/nginx")


class Nginx(Service):
    def __init__(self, *servers):
        super().__init__()
        self.url = f"https://{HOST}:{self.port}"
        self.plain_url = f"http://{HOST}:{free_port()}"
        certificate = ["openssl", "req", "-x509", "-nodes", "-newkey", "rsa:2048"]
        certificate += ["-subj", f"/CN={HOST}", "-keyout", "privkey.pem", "-out", "fullchain.pem"]
        subprocess.run(certificate, cwd=self.folder, check=True, capture_output=True)
        site = self._here(
            "nginx.conf",
            {
                ":8001;": f":{servers[0].port};",
                ":8002;": f":{servers[-1].port};",
                "listen 80": f"listen {self.plain_url.replace(f'http://{HOST}', '127.0.0.1')}",
                "listen 443": f"listen 127.0.0.1:{self.port}",
                f"/etc/letsencrypt/live/{NAME}": str(self.folder),
                "/var/log/nginx": str(self.folder),
            },
        )
        spools = ("client_body", "proxy", "fastcgi", "uwsgi", "scgi")
        site += "".join(f"{kind}_temp_path spool;" for kind in spools)
        (self.folder / "nginx.conf").write_text(
            "daemon off; master_process off; pid nginx.pid; error_log stderr;\n"
            f"events {{}}\nhttp {{\n{site}\n}}"
        )

    def command(self):
        return [PROGRAM, "-p", self.folder, "-c", "nginx.conf"]

    @property
    def operators_environment(self):
        lines = self._here("carousel-rummy.env", {}).splitlines()
        variables = dict(line.split("=", 1) for line in lines if line and line[0] != "#")
        del variables["RUMMY_DATA_DIR"]
        return variables

    @property
    def logs(self):
        return (self.folder / "rummy.log").read_text() + (self.folder / "log").read_text()

    def _here(self, name, changes):
        text = (DEPLOY / name).read_text()
        for theirs, ours in {**changes, f"https://{NAME}": self.url, NAME: HOST}.items():
            text = text.replace(theirs, ours)
        return text
