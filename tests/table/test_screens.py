"""Regions are skipped and figures are kept, and yet no browser is ever left with anything but a fresh drawing."""

import html
import json
import random
import re

import pytest
from django.db import connection

from campaigns.live import regions
from campaigns.live.regions import Part, View
from campaigns.live.screen import Screen, refreshing
from campaigns.models import Receipt
from campaigns.table.commands import taken_from
from campaigns.table.reads import note_query
from campaigns.table.runs import RUNS
from campaigns.table.table import NotFound, Table
from characters.store import CHARACTERS

from ..swaps import swap_inner
from .fights import Fight
from .wiring import VOID

SWAP = re.compile(r'<hx-partial hx-target="#([^"]+)" hx-swap="(\w+) settle:0">(.*?)</hx-partial>', re.S)
PART = re.compile(r'<div id="([^"]+)" class="part">')
TAG = re.compile(r"<(/?)([\w-]+)([^>]*)>")
ARGS = re.compile(r"""data-args=(["'])(.*?)\1""", re.S)
# It would start other processes.
NOT_PRESSED = "fight.forecast"
ORIGIN = "http://localhost"


def parts_in(text):
    pieces = PART.split(text)
    return {key: body.removesuffix("</div>") for key, body in zip(pieces[1::2], pieces[2::2], strict=True)}


class Browser:
    """Makes each swap as htmx would."""

    def __init__(self, person, page, subject="", **context):
        self.person, self.page, self.subject, self.context = person, page, subject, context
        self.focus, self.screen, self.regions = "", Screen(), {}

    def follow(self, table, online, shared):
        view = View(
            table, table.members[self.person.user.pk], self.page, self.subject, self.focus, online, ORIGIN, shared
        )
        try:
            swaps = SWAP.findall(self.screen.news(view))
        except NotFound:
            self.screen, self.regions, swaps = Screen(), {}, []
        whole = not self.regions
        for target, how, text in swaps:
            if whole or target in self.regions:
                after = self.regions[target] if how == "afterbegin" else {}
                self.regions[target] = parts_in(text) | after
                continue
            if swap_inner(self.regions, target, text):
                continue
            (parts,) = [parts for parts in self.regions.values() if target in parts]
            if how == "delete":
                del parts[target]
            else:
                parts[target] = text

    @property
    def shown(self):
        return {name: list(parts.items()) for name, parts in self.regions.items()}

    def buttons(self):
        """Each one's command, with all the arguments around it."""
        around = [self.context]
        for closes, tag, rest in TAG.findall("".join(t for parts in self.regions.values() for t in parts.values())):
            if closes:
                around.pop()
                continue
            arguments = around[-1] | (json.loads(html.unescape(found[2])) if (found := ARGS.search(rest)) else {})
            if tag not in VOID and not rest.endswith("/"):
                around.append(arguments)
            if tag == "button" and (command := re.search(r'data-command="([^"]+)"', rest)):
                yield command[1], arguments


def follow_and_compare(game, browsers, online):
    table = game.table
    uncached = Table(table.campaign, table.version)
    with refreshing() as shared, connection.execute_wrapper(note_query):
        for browser in browsers:
            browser.follow(table, online, shared)
    for browser in browsers:
        fresh = Browser(browser.person, browser.page, browser.subject)
        fresh.focus = browser.focus
        fresh.follow(uncached, online, {})
        assert browser.shown == fresh.shown, (browser.person.user.username, browser.page)


def press_any(browser, chance):
    """Whether it was accepted."""
    buttons = {}
    for command, arguments in browser.buttons():
        buttons.setdefault(command, []).append(arguments)
    if not (commands := sorted(buttons.keys() - {NOT_PRESSED})):
        return False
    command = chance.choice(commands)
    return "error" not in browser.person.attempt(command, **taken_from(chance.choice(buttons[command]), command))


def some_of(people, chance):
    return frozenset(person.user.pk for person in people if chance.random() < 0.7)


def test_a_fight_is_never_stale(either):
    game, chance = either, random.Random(1)
    people = [game.gm, game.ann, game.bob, game.spectator]
    knights = [game.knight(f"Sir {number}", people[1 + number % 2]) for number in range(4)]
    fight = Fight(game, "3 Saxons and a knight", mounted=True)
    browsers = [Browser(person, "fight", fight.key, fight=fight.key) for person in people]
    online, declared = frozenset(), 0
    for turn in range(120):
        follow_and_compare(game, browsers, online)
        fighters, luck = list(fight.state.stances), chance.random()
        if fight.key in game.table.current(RUNS):
            game.gm.do("prompt.finish", run=fight.key)
        elif turn % 20 == 19:
            fight.resolve()
        elif luck < 0.7:
            order = chance.choice(
                [
                    {"action": chance.choice(list(game.table.edition.combat.actions))},
                    {"targets": chance.sample(fighters, chance.randrange(3))},
                    {"weapon": chance.choice(["sword", "dagger", "lance"]), "both_hands": luck < 0.3},
                ]
            )
            who = chance.choice(fighters)
            declared += "error" not in game.gm.attempt(
                "fight.declare", fight=fight.key, fighter=who, confirmed=True, **order
            )
        elif luck < 0.76:
            game.gm.set(chance.choice(knights), "skills", "Sword", chance.randrange(5, 20))
        elif luck < 0.82:
            switch = chance.choice(["hidden", "prone", "mounted"])
            game.gm.attempt(
                "fight.switch", fight=fight.key, who=chance.choice(fighters), switch=switch, value=luck < 0.79
            )
        elif luck < 0.88:
            chance.choice(browsers).focus = chance.choice(["", *fighters])
        elif luck < 0.92:
            online = some_of(people, chance)
        elif luck < 0.95:
            game.gm.do("member.role", user=str(game.bob.user.pk), role=chance.choice(["gm", "player", "spectator"]))
        else:
            press_any(browsers[0], chance)
    assert declared > 40


def test_no_page_is_ever_stale(game):
    chance, people = random.Random(2), [game.gm, game.ann]
    knight = game.knight()
    game.knight("Sir Bors", game.bob)
    subjects = dict.fromkeys(("sheet", "family", "estate", "arms", "changes", "life", "tree"), ("character", knight))
    subjects |= dict.fromkeys(("fight", "rounds"), ("fight", Fight(game).key))
    for page, command, arguments in [
        ("hunt", "hunt.create", {"company": [game.knight("Sir Kay")]}),
        ("feast", "feast.create", {"company": [game.knight("Sir Lot")]}),
        ("adventure", "adventure.create", {"title": "The ford"}),
    ]:
        outcome = game.gm.do(command, **arguments)
        subjects[page] = (page, outcome["key"])
    browsers = []
    for page in sorted(regions._REGIONS.keys() - {regions.EVERY_PAGE}):
        name, key = subjects.get(page, ("", ""))
        browsers += [Browser(person, page, key, **{name: key}) for person in people]
    follow_and_compare(game, browsers, frozenset())
    open_pages = [browser for browser in browsers if browser.regions]
    assert len(open_pages) > 50
    for _ in range(20):
        while not press_any(chance.choice(open_pages), chance):
            pass
        follow_and_compare(game, open_pages, frozenset())


@pytest.fixture
def builds(monkeypatch):
    """A page of three regions, and the names of those that have been built."""
    built = []
    monkeypatch.setitem(regions._REGIONS, "trial", [])

    def register(name, read):
        regions.region(name, "trial")(
            lambda view: built.append(name) or [Part(name, "combat/tools.html:over", read(view))]
        )

    register("sheets", lambda view: view.once("sheets", lambda: len(view.table.current(CHARACTERS))))
    register("same sheets", lambda view: view.once("sheets", lambda: None))
    register("query", lambda view: Receipt.objects.count())
    return built


def test_a_region_is_built_again_only_for_what_it_read(game, builds):
    browser = Browser(game.ann, "trial")

    def built_after(command, **arguments):
        game.ann.do(command, **arguments)
        builds.clear()
        with refreshing() as shared, connection.execute_wrapper(note_query):
            browser.follow(game.table, frozenset(), shared)
        return builds

    assert built_after("character.create", name="Sir Alan") == ["sheets", "same sheets", "query"]
    built_after("say", text="Hail")
    assert built_after("say", text="Well met") == ["query"]
    assert built_after("character.create", name="Sir Bors") == ["sheets", "same sheets", "query"]


def test_a_declaration_sends_his_card_and_no_other(game):
    knights = [game.knight(name, game.ann) for name in ("Sir Alan", "Sir Bors")]
    fight, screen = Fight(game, "2 Saxons"), Screen()

    def news():
        return screen.news(View(game.table, game.table.members[game.bob.user.pk], "fight", fight.key))

    news()
    game.ann.do("fight.declare", fight=fight.key, fighter=knights[1], action="defend")
    assert [target for target, _, _ in SWAP.findall(news())] == [f"fighter-{knights[1]}"]
