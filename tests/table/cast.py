"""The standing cast, who send real commands and read real pages with no server: a GM, two players, a spectator and
an outsider."""

import html
import re
import secrets

from django.test import Client

from campaigns.accounts.sessions import Credentials
from campaigns.members import found_campaign
from campaigns.models import User
from campaigns.table.access import forget_tables, reading
from campaigns.table.campaign import MEMBERS, Member
from campaigns.table.commands import execute
from campaigns.table.events import load_events
from campaigns.table.runs import RUNS
from characters.glory import LEDGERS
from characters.store import CHARACTERS
from pendragon_rules.engine.story import tell

from .wiring import Wiring

PASSWORD = "seven red dragons"


def account(name, **columns):
    user = User(username=name, **columns)
    user.set_password(PASSWORD)
    user.save()
    return user


class Person:
    def __init__(self, user, campaign):
        self.user, self.campaign, self.client = user, campaign, Client()
        self.client.force_login(user)
        self.credentials = Credentials(user.pk, self.client.session.session_key, user.password)

    def attempt(self, command, command_id="", /, **arguments):
        return execute(self.campaign, self.credentials, command_id or secrets.token_hex(8), command, arguments)

    def do(self, command, /, **arguments):
        outcome = self.attempt(command, **arguments)
        assert "error" not in outcome, outcome
        return outcome

    def refused(self, command, /, **arguments):
        """The reason."""
        outcome = self.attempt(command, **arguments)
        assert "error" in outcome, f"{command} was accepted"
        return outcome["error"]

    def answer(self, reply):
        """To the one request that is waiting."""
        ((run, waiting),) = ((key, run.waiting) for key, run in reading(self.campaign).current(RUNS).items())
        (prompt,) = waiting
        self.do("prompt.answer", run=run, prompt=prompt, reply=reply)

    def set(self, character, *path_and_value):
        *path, value = path_and_value
        self.do("sheet.set", character=character, path=path, value=value if isinstance(value, bool) else str(value))

    def get(self, path=""):
        response = self.client.get(f"/c/{self.campaign}/{path}")
        if response["Content-Type"].startswith("text/html"):
            Wiring().feed(response.text)
        return response

    def source(self, path=""):
        """All that reaches his browser."""
        response = self.get(path)
        assert response.status_code == 200
        return html.unescape(response.text)

    def reads(self, path=""):
        """The words on the page."""
        response = self.get(path)
        assert response.status_code == 200
        return " ".join(html.unescape(re.sub(r"<[^>]*>", " ", response.text)).split())


class Game:
    def __init__(self, edition):
        gm = account("Morgan", is_owner=True)
        self.campaign = found_campaign(gm, "Salisbury", edition, 531)
        self.gm = Person(gm, self.campaign)
        self.ann, self.bob = self._seat("Ann", "player"), self._seat("Bob", "player")
        self.spectator = self._seat("Sam", "spectator")
        self.outsider = Person(account("Oscar"), self.campaign)

    def _seat(self, name, role):
        user = account(name)
        MEMBERS.save(self.campaign, [(str(user.pk), None, Member(user.pk, name, role))])
        return Person(user, self.campaign)

    @property
    def table(self):
        return reading(self.campaign)

    @property
    def stored(self):
        """The table as a server that has just started finds it."""
        forget_tables()
        return self.table

    def knight(self, name="Sir Alan", player=None, **arguments):
        return (player or self.ann).do("character.create", name=name, **arguments)["key"]

    def sheet(self, key):
        return self.stored.get(CHARACTERS, key)

    def glory(self, key):
        return self.stored.get(LEDGERS, key)

    @property
    def last(self):
        """The latest event in the log."""
        return load_events(self.campaign, newest=1, quiet=False)[0]

    @property
    def told(self):
        """The latest event's words, as the GM reads them."""
        return " ".join(line.text for line in tell(self.last.lines, to_gm=True))

    @property
    def waiting(self):
        """Each waiting request, as the run's key, the prompt's key and the request."""
        runs = self.stored.current(RUNS)
        return [(key, prompt, request) for key, run in runs.items() for prompt, request in run.waiting.items()]
