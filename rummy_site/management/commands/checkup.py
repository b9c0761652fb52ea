import ssl
import textwrap
from pathlib import Path
from typing import Any

from django.conf import settings
from django.core.management import CommandError, CommandParser

from rummy_site import environment
from rummy_site.backups import automatic
from rummy_site.checkup import (
    Finding,
    Verdict,
    address,
    backups,
    https,
    mail,
    note,
    problem,
    sockets,
)
from rummy_site.checkup.asking import FAILURES, ask
from rummy_site.checkup.seen import Seen, installation
from rummy_site.management.plain import PlainCommand

WIDTH = 80


class Command(PlainCommand):
    help = "Visit the running site as a player would, and say what is wrong and what to do."
    requires_system_checks = []

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("site", nargs="?", help="its address (default: RUMMY_PUBLIC_URL)")
        parser.add_argument("--mail-to", metavar="ADDRESS", help="send a mail there too")
        parser.add_argument(
            "--backups", metavar="FOLDER", type=Path, help="default: backups/ in the data folder"
        )

    def handle(self, *args: Any, site: str | None, **options: Any) -> None:
        self.problems = 0
        if site is None:
            site = settings.RUMMY_PUBLIC_URL
        elif not (site := environment.as_origin(site if "://" in site else f"https://{site}")):
            raise CommandError("Give an address with no path, such as https://rummy.example.org.")
        seen = self.visit(site)

        is_ours = seen.installation == installation() if seen else site == settings.RUMMY_PUBLIC_URL
        if is_ours:
            self.say("Mail", mail.finding(options["mail_to"], seen.sends_mail if seen else None))
            self.say("Backups", *backups.findings(options["backups"] or automatic.folder()))
        elif site == settings.RUMMY_PUBLIC_URL:
            words = f"That server does not use the data in {settings.RUMMY_DATA_DIR}."
            self.say("Address", problem(f"{words} Check RUMMY_DATA_DIR, and where the name leads."))
        else:
            for topic in ("Mail", "Backups"):
                self.say(topic, note("Not checked: that needs this command on the server itself."))

        if self.problems:
            raise CommandError("Mend the first problem, and run this again.")
        self.stdout.write("No problem was found.")

    def visit(self, site: str) -> Seen | None:
        if not site:
            words = "No public address is set. Run `configure --https NAME`, or give this command"
            self.say("Address", problem(f"{words} the address that players open."))
            return None
        try:
            reply = ask(site, "/healthz/seen")
            if reply.facts.keys() >= set(Seen._fields):
                seen = Seen(*(reply.facts[name] for name in Seen._fields))
                self.say("Address", *address.findings(site, seen))
                self.say("HTTPS", *https.findings(site, seen, reply.certificate))
                self.say("Sockets", sockets.finding(site))
                return seen
            self.say("Address", address.not_the_game(site, reply))
        except ssl.SSLError as error:
            self.say("HTTPS", https.refused(error))
        except FAILURES as error:
            self.say("Address", address.unreachable(site, error))
        self.say("Sockets", note("Not checked, until the site opens."))
        return None

    def say(self, topic: str, *findings: Finding) -> None:
        for verdict, words in findings:
            self.problems += verdict is Verdict.PROBLEM
            label = f"{verdict:9}{topic:9}"
            lines = textwrap.wrap(
                words, WIDTH - len(label), break_long_words=False, break_on_hyphens=False
            )
            self.stdout.write(label + f"\n{' ' * len(label)}".join(lines))
