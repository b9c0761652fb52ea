"""The product as its host meets it: commands and servers in processes, on the real settings."""

import http.client
import os
import subprocess
import sys
from contextlib import closing
from types import SimpleNamespace

from tests.support.server import ROOT, Server


class Installation:
    def __init__(self, folder, **environment):
        folder.mkdir(exist_ok=True)
        self.folder = folder
        self.environment = {
            "DJANGO_SETTINGS_MODULE": "rummy_site.settings",
            "RUMMY_DATA_DIR": str(folder),
            "RUMMY_WORKERS": "1",
            "DJANGO_ALLOW_ASYNC_UNSAFE": "",
            "DATABASE_URL": "",
            "REDIS_URL": "",
            **environment,
        }
        self._servers = []

    def run(self, *arguments, **environment):
        return subprocess.run(
            [sys.executable, "manage.py", *map(str, arguments)],
            cwd=ROOT,
            env={**os.environ, **self.environment, **environment},
            capture_output=True,
            text=True,
            timeout=180,
        )

    def output(self, *arguments, **environment):
        done = self.run(*arguments, **environment)
        assert done.returncode == 0, done.stderr
        return done.stdout.strip()

    def refusal(self, *arguments, **environment):
        """The one line with which a command fails."""
        done = self.run(*arguments, **environment)
        assert done.returncode == 1, done.stdout + done.stderr
        [line] = done.stderr.splitlines()
        return line

    def python(self, code, **environment):
        return self.output("shell", "--verbosity=0", "--command", code, **environment)

    def server(self, **environment):
        self._servers.append(Server(self.folder, **{**self.environment, **environment}))
        return self._servers[-1]

    def serve(self, **environment):
        return self.server(**environment).start()

    def samples(self):
        """The paths that `demo` prints, by name."""
        return dict(line.split(": ") for line in self.output("demo").splitlines())

    def stop_servers(self):
        for server in self._servers:
            server.stop()


def fetch(server, path, **headers):
    """One GET, following no redirect. `Accept_Encoding=` sends Accept-Encoding."""
    with closing(http.client.HTTPConnection("127.0.0.1", server.port, timeout=60)) as connection:
        connection.request("GET", path, None, {k.replace("_", "-"): v for k, v in headers.items()})
        reply = connection.getresponse()
        return SimpleNamespace(status=reply.status, headers=reply.headers, body=reply.read())
