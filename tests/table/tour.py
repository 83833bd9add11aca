"""One campaign played through every kind of moment, for tests that must meet every page and every command."""

from collections import Counter
from datetime import timedelta
from urllib.parse import urlsplit

from django.urls import resolve

from campaigns.table import dice
from campaigns.table.access import writing
from campaigns.table.commands import COMMANDS
from characters.people import PEOPLE
from characters.store import CHARACTERS
from pendragon_rules.magic.lore import sorcery_of
from pendragon_rules.sheet import Item

from .controls import Controls, completed, rehearse
from .fights import Fight
from .test_archive import picture
from .test_creation import Making
from .test_magic import initiate
from .winters import agreed

MOST_TRIES = 8


class Tour:
    """Sir Alan and all else in `anns` are Ann's. Bob, the other player, has Sir Bors."""

    def __init__(self, game):
        self.game, self.home = game, f"/c/{game.campaign}/"
        # The longest names allowed, for PostgreSQL holds a column to its width.
        self.alan, self.bors = game.knight("Sir Alan".ljust(80, "n")), game.knight("Sir Bors".ljust(80, "s"), game.bob)
        self.anns, self.addresses, self.accepted = {self.alan}, {}, set()
        # The page that offered the latest call, and a subject for each kind of page.
        self.look, self.subjects = ("table",), {}

    def calls(self):
        """Each command, while Ann or the GM could send it with those arguments. The rest come last."""
        offered = {}
        for pages in self._moments():
            for person in (self.game.ann, self.game.gm):
                tries = Counter()
                for name, arguments, look in self._controls(person, pages):
                    offered.setdefault(name, arguments)
                    if (name, person) in self.accepted or self.bors in str(arguments.get("character")):
                        continue
                    tries[name] += 1
                    if tries[name] <= MOST_TRIES and rehearse(person, name, arguments) is not None:
                        self.accepted.add((name, person))
                        self.look = look
                        yield name, arguments, person
        for name in self.never_accepted:
            yield (
                name,
                offered.get(name)
                or completed(name, {"character": self.alan} if "character" in COMMANDS[name].parameters else {}),
                None,
            )

    def read_every_page(self):
        for pages in self._moments():
            self._controls(self.game.gm, pages)

    def _moments(self):
        """After each, the pages that show it, and any command that no page offers ready to send."""
        for part in (
            self._at_home,
            self._casting,
            self._helping,
            self._making,
            self._fighting,
            self._occasions,
            self._warring,
            self._wintering,
        ):
            yield from part()

    @property
    def never_accepted(self):
        return sorted(COMMANDS.keys() - {name for name, _ in self.accepted})

    def _controls(self, person, pages):
        """Those pages' controls, and those of every kind of page that they lead to and that is new to him."""
        waiting, calls = [self.home + page for page in pages if isinstance(page, str)], []
        for address in waiting:
            self.addresses.setdefault((resolve(urlsplit(address).path).route, person), address)
            response = person.client.get(address)
            if response.status_code != 200 or not response["Content-Type"].startswith("text/html"):
                continue
            controls = Controls(response.text)
            calls += [(*call, controls.look) for call in controls.calls]
            self.subjects[controls.look[0]] = controls.look[1]
            for link in controls.links:
                if link.startswith(self.home) and self.bors not in link:
                    kind = (resolve(urlsplit(link).path).route, person)
                    if kind not in self.addresses:
                        self.addresses[kind] = link
                        waiting.append(link)
        return [(*call, ("table",)) for call in pages if not isinstance(call, str)] + calls

    def _hers(self, command, **arguments):
        key = (outcome := agreed(self.game.ann, command, **arguments)).get("key") or outcome["goto"].split("/")[-2]
        self.anns.add(key)
        return key

    def _call(self, command, **arguments):
        return command, {"character": self.alan} | arguments

    def _finish_rolls(self):
        for run in {run for run, _, _ in self.game.waiting}:
            self.game.gm.attempt("prompt.finish", run=run)

    def _at_home(self):
        gm, ann, alan = self.game.gm, self.game.ann, self.alan
        sheet, estate = f"characters/{alan}/", f"characters/{alan}/estate/"

        def his(command, **arguments):
            return agreed(gm, command, character=alan, **arguments)

        if self.game.table.edition.key == "classic":
            gm.do("house_rule.set", rule="magic", on=True)
        gm.do("invitation.make")
        gm.do("chronicle.publish")
        his("purse.enter", amount="£50", reason="A legacy")
        his("glory.award", points=3000, reason="A dragon")
        his("estate.holding", name="Tisbury")
        his("retinue.hire", post="steward", name="Wat")
        his("ransom.owe", captor="Cerdic", amount="£1")
        ann.do("sheet.portrait", character=alan, value=picture(ann))
        place = ann.do("place.add", name="Sarum")["key"]
        entry = self._hers("entry.write", title="Her diary", year=531, readers="private")
        son = self._hers("person.add", person=alan, relation="son", name="Alan the Younger", born=505)
        yield [sheet, estate, "", f"people/{son}/", f"people/{alan}/", f"chronicle/entries/{entry}/", f"market/{alan}/"]
        yield [
            self._call("roll", value="Sword"),
            self._call("heir.name", value=son),
            self._call("romance.begin", beloved="Lady Adwen"),
            ("place.revise", {"place": place, "name": "Old Sarum", "kind": "place", "was": ""}),
        ]
        ann.do("entry.reveal", entry=entry, confirmed=True)
        his("romance.begin", beloved="Lady Adwen", secret=True)
        his("fellowship.found", name="The White Hart", purpose="To hunt")
        his("office.grant", office="Marshal")
        yield [("marriage.roll", {"person": alan})]
        agreed(ann, "marriage.arrange", person=alan, name="Lady Elen")
        yield [sheet, estate, f"chronicle/entries/{entry}/", f"people/{alan}/", f"orders/?focus={alan}"]
        his("sheet.add", to="squires", name="Wat")
        wife = next(iter(self.game.table.get(PEOPLE, alan).unions))
        yield [
            ("marriage.end", {"person": alan, "partner": wife}),
            self._call("squire.dub", squire=next(iter(self.game.table.get(CHARACTERS, alan).squires))),
        ]
        his("arms.surprise", device="badge")
        yield [self._call(f"arms.{it}", device="badge") for it in ("mend", "remove", "back")]
        ann.do("entry.strike", entry=entry)
        ann.do("member.dice", value=True)
        ann.do("say", text="2d6")
        self.anns |= {run for run, _, _ in self.game.waiting}
        yield ["chronicle/struck/", f"chronicle/entries/{entry}/"]
        ann.do("prompt.cancel", run=self.game.waiting[0][0])
        ann.do("member.dice", value=False)
        stranger = self.game.knight("Sir Nobody", gm, npc=True)
        yield [f"characters/{stranger}/"]
        gm.do("stranger.hide", character=stranger)
        gm.do("stranger.meet", character=stranger, value=True)
        agreed(ann, "character.delete", character=self._hers("character.create", name="Sir Brief"))
        yield ["", f"characters/{stranger}/", "party/", "archive/"]

    def _casting(self):
        """Only the classic rules have magic."""
        if self.game.table.edition.key != "classic":
            return
        ann = self.game.ann
        self.anns.add(witch := initiate(self.game, ann))
        pages = ["magic/", f"magic/?focus={witch}", f"characters/{witch}/"]
        yield pages
        ann.attempt("spell.prepare", character=witch, spell="luck", confirmed=True)
        yield [("spell.abandon", {"character": witch})]
        ann.attempt("spell.abandon", character=witch)
        dice.system_dice.load(witch, talent=[1] * 9, life_force=[20] * 90)
        agreed(ann, "spell.cast", character=witch, spell="staunch", talisman=True)
        self._finish_rolls()
        (talisman,) = self.game.sheet(witch).sorcery.talismans
        agreed(self.game.gm, "sheet.add", character=self.alan, to="wounds", value="1")
        yield [
            (f"talisman.{it}", {"maker": witch, "talisman": talisman, "target": self.alan}) for it in ("give", "use")
        ]
        with writing(self.game.campaign, ann.user.pk) as table:
            sorcery_of(table.edit(CHARACTERS, witch)).weeks_owed = 2
        yield [*pages, *[(f"slumber.{it}", {"character": witch}) for it in ("begin", "refuse")]]
        ann.do("slumber.begin", character=witch)
        yield [("slumber.rouse", {"character": witch})]
        agreed(ann, "character.retire", character=witch)

    def _helping(self):
        """Sir Alan helps a knight whom nobody plays, and Ann's other knight goes in disguise."""
        game, gm, alan = self.game, self.game.gm, self.alan
        cai, efa = game.knight("Sir Cai", gm), self._hers("character.create", name="Dame Efa")
        gm.set(cai, "conditions", "melancholy", True)
        yield [
            ("character.take", {"character": cai}),
            ("passion.console", {"character": cai, "friend": f"{alan} Honor"}),
            ("disguise.take", {"character": efa, "alias": "Sir Meliant"}),
        ]
        game.ann.do("disguise.take", character=efa, alias="Sir Meliant")
        with writing(game.campaign, gm.user.pk) as table:
            table.edit(CHARACTERS, cai).gain("mad")
            table.edit(CHARACTERS, cai).moods_end["mad"] = table.facts.now + timedelta(days=1000)
            table.edit(CHARACTERS, efa).bonus_points = 1
        yield [
            ("care.nurse", {"character": cai, "nurse": alan}),
            ("disguise.drop", {"character": efa}),
            ("prestige.child", {"character": efa, "boon": "heir"}),
        ]
        with writing(game.campaign, gm.user.pk) as table:
            table.edit(CHARACTERS, cai).care.nurse = alan
        yield [("care.abandon", {"character": cai})]
        for knight in (cai, efa):
            agreed(gm, "character.delete", character=knight)

    def _making(self):
        ann = self.game.ann
        ann.do("member.dice", value=True)
        typing = Making(self.game, ann, method="advanced" if self.game.table.edition.key == "classic" else "random")
        self.anns.add(typing.key)
        for _ in range(3):
            yield [typing.page, ("creation.dice", typing.here())]
            if typing.now.waiting:
                break
            typing.do("fill")
            typing.do("next")
        agreed(ann, "creation.discard", draft=typing.key)
        ann.do("member.dice", value=False)
        making = Making(self.game, ann)
        self.anns.add(making.key)
        for _ in range(4):
            yield [making.page, ("creation.discard", {"draft": making.key})]
            making.do("fill")
            yield [making.page]
            making.do("next")
        ann.do("creation.rest", draft=making.key)
        ann.client.post(f"{self.home}import/", {"text": "Sir Gwion\nSIZ 14, DEX 11, STR 13, CON 15, APP 10"})
        yield [making.page, "import/"]

    def _fighting(self):
        gm, alan = self.game.gm, self.alan
        for knight in (alan, self.bors):
            # Whatever the dice, both must be fit for the tournament.
            gm.set(knight, "armour", 60)
        fight = Fight(self.game, "2 Saxons", begin=False)
        yield [fight.page]
        fight.gm("begin")
        yield [fight.page, f"{fight.page}?focus={alan}"]
        yield [("fight.end", {"fight": fight.key})]
        event = fight.resolve()
        yield [fight.page, f"{fight.page}correct/?focus={event}"]
        fight.gm("end")
        agreed(gm, "sheet.add", character=alan, to="wounds", value="3")
        yield [
            f"characters/{alan}/",
            "infirmary/",
            self._call("care.dirt", value=True),
            self._call("care.attend", attendant=self.bors),
            self._call("care.incident", activity="strenuous"),
        ]
        with writing(self.game.campaign, gm.user.pk) as table:
            table.edit(CHARACTERS, alan).equipment["balm"] = Item("balm", kind="potion", heals="1d6")
        yield [self._call("potion.drink", item="balm")]
        agreed(gm, "time.advance", count=8, unit="weeks")

    def _occasions(self):
        gm, ann, alan = self.game.gm, self.game.ann, self.alan
        for trait in ("Chaste", "Generous", "Honest", "Modest", "Spiritual", "Temperate"):
            if trait in self.game.sheet(alan).traits:
                gm.set(alan, "traits", trait, 15)
        gm.attempt("sheet.add", character=alan, to="passions", name="Adoration (Elaine)", value=12)
        tournament = gm.do("tournament.proclaim", size="neighbourhood")["key"]
        yield [page := f"tournaments/{tournament}/", self._call("tournament.challenge", tournament=tournament)]
        agreed(ann, "tournament.withdraw", tournament=tournament, character=alan)
        yield [page]
        ann.do("tournament.enter", tournament=tournament, character=alan)
        self.game.bob.do("tournament.challenge", tournament=tournament, character=self.bors, rival=alan)
        yield [page]
        agreed(gm, "tournament.next", tournament=tournament, round=0)
        yield [page]
        agreed(gm, "tournament.close", tournament=tournament)
        hunt = gm.do("hunt.create", company=[alan, self.bors], prey="Boar")["key"]
        yield [f"hunts/{hunt}/"]
        agreed(gm, "hunt.end", hunt=hunt)
        feast = gm.do("feast.create", company=[alan, self.bors])["key"]
        yield [f"feasts/{feast}/"]
        agreed(gm, "feast.end", feast=feast)
        adventure = gm.do("adventure.create", title="The Wyrm")["key"]
        scene = gm.do("scene.add", adventure=adventure, title="At the ford")["key"]
        gm.do("cue.encounter", adventure=adventure, scene=scene, foes="a Saxon")
        yield [page := f"adventures/{adventure}/", f"{page}?focus={scene}"]
        agreed(gm, "adventure.begin", adventure=adventure)
        yield [page]
        gm.do("adventure.end", adventure=adventure)
        yield [page]

    def _warring(self):
        gm, alan = self.game.gm, self.alan
        battle = gm.do("battle.create", title="Mearcred Creek", size="small", enemy="saxons")["key"]
        yield [page := f"battles/{battle}/?focus={alan}"]
        gm.do("battle.begin", battle=battle)
        yield [page, ("battle.pledge", {"battle": battle, "knight": alan, "passion": "Honor"})]
        gm.do("battle.join", battle=battle, round=1)
        yield [page]
        self._finish_rolls()
        yield [page]
        yield [f"battles/{battle}/correct/?focus={self.game.last.sequence}"]
        gm.do("battle.end", battle=battle)

    def _wintering(self):
        gm = self.game.gm
        agreed(gm, "winter.open")
        for _ in range(9):
            yield [f"winter/?focus={self.alan}"]
            for name, arguments in Controls(self.game.ann.get("winter/").text).calls:
                if name == "winter.pick" and "error" not in self.game.ann.attempt(name, **arguments):
                    yield ["winter/"]
                    break
            steps = [a for name, a in Controls(self.game.ann.get("winter/").text).calls if name == "winter.step"]
            for arguments in steps[:1]:
                self.game.ann.attempt("winter.step", **arguments)
            self._finish_rolls()
        gm.do("winter.finish", year=531)
        yield ["winter/", self._call("glory.spend", gain="skill+Sword"), f"characters/{self.alan}/"]
        agreed(gm, "winter.new_year", year=531)
        agreed(gm, "character.retire", character=self.alan)
        yield [f"characters/{self.alan}/", self._call("heir.succeed"), self._call("heir.stand_in")]
