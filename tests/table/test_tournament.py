import re
from concurrent.futures import Future

import msgspec
import pytest

from campaigns.chronicle import ENTRIES
from campaigns.table.events import load_events
from characters.store import CHARACTERS
from combat.battle.store import BATTLES
from combat.store import FIGHTS
from combat.tournament import entries, rehearsals
from combat.tournament.field_worker import rehearse
from combat.tournament.store import TOURNAMENTS
from pendragon_rules.money import POUND
from pendragon_rules.tournament.bracket import Bracket


@pytest.fixture(autouse=True)
def _seeded_field(monkeypatch):
    monkeypatch.setattr(entries, "new_seed", lambda: 5)


class Tourney:
    """Ann's Sir Alan and Bob's Sir Bors, at 15 with the lance."""

    def __init__(self, game, **terms):
        self.game = game
        self.alan, self.bors = game.knight("Sir Alan"), game.knight("Sir Bors", game.bob)
        for knight in (self.alan, self.bors):
            for skill in ("Horsemanship", "Charge" if game.table.edition.key == "sixth" else "Lance"):
                game.gm.set(knight, "skills", skill, 15)
        self.proclaim(**terms)

    def proclaim(self, **terms):
        self.key = self.game.gm.do("tournament.proclaim", **{"size": "neighbourhood", "title": "Easter"} | terms)["key"]
        self.page = f"tournaments/{self.key}/"

    @property
    def state(self):
        return self.game.stored.get(TOURNAMENTS, self.key)

    def do(self, command, who=None, **arguments):
        return (who or self.game.gm).do(f"tournament.{command}", tournament=self.key, **arguments)

    def refused(self, command, who=None, **arguments):
        return (who or self.game.gm).refused(f"tournament.{command}", tournament=self.key, **arguments)

    def bout_of(self, knight):
        state = self.state
        number = state.entrants[knight].slot >> state.round
        return {"round": state.round, "bout": number, "passes": state.bouts[f"{state.round}-{number}"].passes}

    def alan_unhorses(self, dice):
        dice.load(attack=[18], balance=[19], fall=[2])
        dice.load(self.alan, attack=[12])
        self.do("ride", self.game.ann, **self.bout_of(self.alan))

    def glory(self, knight):
        return self.game.glory(knight).held

    def undo(self, event=None):
        event = event or self.game.last.sequence
        if "confirm" in (outcome := self.game.gm.attempt("undo", event=event)):
            self.game.gm.do("undo", event=event, confirmed=outcome["confirm"])


def test_a_final_is_ridden_and_the_champion_rewarded(either, dice):
    it = Tourney(either, riders=2, joust_prize="Gold ring, worth £2")
    it.do("next", round=0)
    assert "Ride pass 1" in either.ann.reads(it.page)
    assert "Ride pass" not in either.spectator.reads(it.page)
    it.alan_unhorses(dice)
    assert "Sir Alan is champion of the joust" in either.told
    alan, bors = either.sheet(it.alan), either.sheet(it.bors)
    assert (alan.jousts_won, alan.jousts_lost, bors.jousts_won, bors.jousts_lost) == (1, 0, 0, 1)
    assert [wound.points for wound in bors.wounds.values()] == [2]

    it.do("close")
    # A tenth of Bors: 15 + 15 in classic, 25 in the 6th.
    assert (it.glory(it.alan), it.glory(it.bors)) == (5 + 3 + 50, 5)
    assert ("Gold ring", 2 * POUND) in [(item.name, item.value) for item in either.sheet(it.alan).equipment.values()]
    for page in ("chronicle/", "tournaments/", it.page):
        assert "champion of the joust, and wins Gold ring, worth £2" in either.bob.reads(page)
    assert "is over" in it.refused("close")


def test_undoing_the_proclamation_takes_everything_back(either):
    it = Tourney(either, riders=12)
    first, before = either.last.sequence, [either.sheet(it.alan), either.sheet(it.bors)]
    it.do("next", round=0, to_the_end=True, confirmed=True)
    it.do("close")
    it.undo(first)
    assert [either.sheet(it.alan), either.sheet(it.bors)] == before
    assert it.glory(it.alan) == 0
    assert either.stored.find(TOURNAMENTS, it.key) is either.stored.find(ENTRIES, it.key) is None


def test_undoing_a_pass_undoes_the_rounds_after_it(game, dice):
    it = Tourney(game, riders=16)
    it.do("next", round=0)
    drawn = it.state
    it.alan_unhorses(dice)
    ridden = game.last.sequence
    it.do("next", round=1, to_the_end=True, confirmed=True)
    it.do("close")
    it.undo(ridden)
    assert it.state == drawn
    assert game.sheet(it.alan).jousts_won == 0


def test_only_a_rider_or_the_gm_rides_and_only_once(game, dice):
    it = Tourney(game, riders=64)
    it.do("next", round=0)
    bout = it.bout_of(it.alan)
    assert "not your bout" in it.refused("ride", game.bob, **bout)
    dice.load(attack=[19, 19])
    it.do("ride", game.ann, **bout)
    assert "ridden already" in it.refused("ride", **bout)
    assert "Some bouts are not over" in it.refused("next", round=1)
    assert "Only the GM" in it.refused("next", game.ann, round=1)
    assert "Lance 1" not in game.ann.source(it.page).replace("Sir Alan, Lance 15", "")
    assert "Lance 1" in game.gm.source(it.page).replace("Sir Alan, Lance 15", "")


def test_typed_dice_wait_and_the_gm_may_overrule_them(game):
    it = Tourney(game, riders=2)
    game.ann.do("member.dice", value=True)
    it.do("next", round=0)
    bout = it.bout_of(it.alan)
    it.do("ride", game.bob, **bout)
    assert [request.who for *_, request in game.waiting] == [it.alan]
    assert "being rolled" in it.refused("ride", game.bob, **bout)
    it.undo()
    assert not game.waiting

    it.do("next", round=0)
    it.do("ride", game.bob, **it.bout_of(it.alan))
    it.do("award", round=1, bout=0, to="ul"[it.state.entrants[it.bors].slot])
    assert not game.waiting
    assert "Sir Bors wins the bout by the judges’ word" in game.told
    assert game.sheet(it.alan).jousts_lost == 1


def test_the_disqualified_lose_their_bout_their_glory_and_honor(game):
    it = Tourney(game, riders=2)
    honor = game.sheet(it.alan).passions["Honor"]
    it.do("next", round=0)
    it.do("disqualify", character=it.alan, reason="striking a horse", honor=2)
    assert "Sir Bors wins the bout by a walkover" in game.told
    assert "is disqualified" in it.refused("challenge", game.ann, character=it.alan)
    it.do("close")
    assert (it.glory(it.alan), it.glory(it.bors), game.sheet(it.bors).jousts_won) == (0, 55, 0)
    assert game.sheet(it.alan).passions["Honor"] == honor - 2


def test_knights_come_and_go(game):
    it = Tourney(game, riders=4)
    assert "do not play" in it.refused("withdraw", game.ann, character=it.bors)
    it.do("withdraw", game.bob, character=it.bors)
    it.do("next", round=0)
    it.do("enter", game.bob, character=it.bors)
    assert "too late for the joust" in game.told
    it.do("withdraw", game.ann, character=it.alan, confirmed=True)
    assert "by a walkover" in game.told
    it.do("close", confirmed=True)
    assert (it.glory(it.alan), it.glory(it.bors)) == (5, 5)


def test_an_npc_with_a_sheet_rides_by_himself(game):
    it = Tourney(game, riders=64)
    rival = game.gm.do("character.create", name="Sir Turquine", npc=True)["key"]
    it.do("enter", character=rival)
    it.do("next", round=0)
    sheet = game.sheet(rival)
    assert sheet.jousts_won + sheet.jousts_lost == 1
    assert game.ann.reads(it.page).count(" hit points") == 2


@pytest.mark.parametrize(
    ("terms", "field"),
    [({"riders": 1}, "riders"), ({"riders": 4001}, "riders"), ({"joust_prize": "-£2"}, "joust_prize")],
)
def test_a_bad_proclamation_is_refused_beside_its_field(game, terms, field):
    assert game.gm.attempt("tournament.proclaim", size="regal", **terms)["field"] == field


def test_a_regal_field_is_small_in_store_and_can_be_searched(either, monkeypatch):
    def at_once(programme):
        done = Future()
        done.set_result(known.get(programme) or known.setdefault(programme, rehearse(programme)))
        return done

    known = {}
    monkeypatch.setattr(rehearsals, "_rehearsal", at_once)
    it = Tourney(either, size="regal")
    it.do("next", round=0)
    bracket = Bracket(it.state)
    stranger = next(slot for slot in range(3000, 4096, 2) if slot not in bracket.entrants)
    assert bracket.name(stranger) not in either.ann.reads(it.page)
    assert f"{bracket.name(stranger)}: " in either.ann.reads(f"{it.page}?focus={bracket.name(stranger).upper()}")
    for focus in ("@9999-99", "@0-0-", "<b>", "Sir"):
        assert len(either.ann.source(f"{it.page}?focus={focus}")) < 80_000

    it.do("next", round=1, to_the_end=True, confirmed=True)
    it.do("close")
    assert Bracket(it.state).finished
    assert it.glory(it.alan) >= 30
    assert len(either.stored.current(CHARACTERS)) == 2
    assert len(msgspec.json.encode(it.state)) < 10_000
    assert max(len(msgspec.json.encode(event)) for event in load_events(either.campaign, whole=True)) < 15_000


def test_a_rehearsal_changes_no_result(sixth, monkeypatch):
    it = Tourney(sixth, riders=100)
    table, field = sixth.table, it.state.field
    monkeypatch.setattr(rehearsals, "LARGEST_UNREHEARSED", 0)
    programme = msgspec.json.encode(rehearsals.Programme(field, "sixth", [], {}))
    ahead = rehearsals._rehearsal(programme).result(30)
    assert rehearsals.rehearsed(table, field) is ahead
    monkeypatch.setattr(rehearsals, "LARGEST_UNREHEARSED", 100)
    ride = rehearsals.field_bouts(table, field)
    assert len(ahead) > 90
    assert {pair: ride(*pair) for pair in ahead} == ahead


def test_bouts_ridden_on_the_spot_let_other_tables_run(game, monkeypatch):
    pauses = []
    monkeypatch.setattr(rehearsals, "sleep", pauses.append)
    Tourney(game, riders=128).do("next", round=0)
    # The party has one or two of the 64 bouts.
    assert pauses == [0] * (62 // rehearsals.BOUTS_AT_A_STRETCH)


def test_a_challenge_of_skill_is_the_rivals_to_answer(game, dice):
    it = Tourney(game, style="elegant")
    assert "no skill called" in it.refused("challenge", game.ann, character=it.alan, skill="Juggling")
    first = it.do("challenge", game.ann, character=it.alan, rival=it.bors, skill="lance")["key"]
    assert "somebody else" in it.refused("accept", game.ann, challenge=first)
    assert "Accept" in game.bob.reads(it.page)
    it.do("decline", game.bob, challenge=first)
    assert "has been answered" in it.refused("accept", challenge=first)
    second = it.do("challenge", game.ann, character=it.alan, skill="Horsemanship")["key"]
    dice.load(check=[14, 19])
    it.do("accept", challenge=second)
    assert "no melee" in it.refused("melee")
    it.do("close", confirmed=True)
    assert (it.glory(it.alan), it.glory(it.bors)) == (5 + 20, 5)


def test_a_dropped_lance_is_mocked_at_court(sixth, dice):
    it = Tourney(sixth, riders=2)
    it.do("next", round=0)
    dice.load(attack=[18], mishap=[11])
    dice.load(it.alan, attack=[20])
    it.do("ride", **it.bout_of(it.alan))
    it.do("accept", challenge=it.do("challenge", character=it.alan, skill="Orate")["key"])
    assert "−5 dropped lance" in sixth.ann.reads(it.page)


@pytest.mark.parametrize(("style", "terms"), [("full", ("love", True)), ("old", ("first blood", False))])
def test_a_challenge_of_arms_is_a_fight(either, style, terms):
    it = Tourney(either, style=style)
    key = it.do("accept", challenge=it.do("challenge", either.ann, character=it.alan)["key"])["key"]
    fight = either.stored.get(FIGHTS, key)
    assert (fight.status, fight.terms, fight.rebated, len(fight.stances)) == ("running", *terms, 2)
    assert "being fought" in it.refused("close", confirmed=True)
    assert "See the fight" in either.bob.reads(it.page)


def test_the_melee_is_a_rebated_battle_with_a_champion(either):
    it = Tourney(either, size="local")
    assert "No melee" in it.refused("close", melee_champion=it.bors, confirmed=True)
    key = it.do("melee")["key"]
    battle = either.stored.get(BATTLES, key)
    assert (battle.rebated, battle.spoils, battle.intensity_percent, battle.glory_percent) == (True, False, 50, 10)
    assert "Join the melee" in either.ann.reads(it.page)
    assert "under way" in it.refused("close", confirmed=True)
    either.gm.do("battle.hasten", battle=key, confirmed=True)
    either.gm.do("battle.end", battle=key)
    assert "Champion of the melee" in either.gm.reads(it.page)
    glory, money = it.glory(it.bors), either.sheet(it.bors).money
    it.do("close", melee_champion=it.bors, confirmed=True)
    assert (it.glory(it.bors) - glory, either.sheet(it.bors).money - money) == (10 + 100, 3 * POUND)


def test_a_token_doubles_a_romantic_knights_glory(sixth):
    it = Tourney(sixth)
    assert "Romantic ideal" in it.refused("token", sixth.ann, character=it.alan)
    for trait in ("Chaste", "Generous", "Honest", "Modest", "Spiritual", "Temperate"):
        sixth.gm.set(it.alan, "traits", trait, 15)
    sixth.gm.do("sheet.add", character=it.alan, to="passions", name="Adoration (Elaine)", value=12)
    assert "token" in sixth.ann.reads(it.page)
    assert "token" not in sixth.bob.reads(it.page)
    it.do("token", sixth.ann, character=it.alan)
    fight = it.do("accept", challenge=it.do("challenge", character=it.alan)["key"])["key"]
    sixth.gm.do("fight.end", fight=fight, glory={it.alan: 7})
    it.do("close", confirmed=True)
    assert (it.glory(it.alan), it.glory(it.bors)) == (2 * (5 + 7), 5)
    assert re.search("29 Glory in three awards: Sir Alan challenges [^;]*; Easter ", sixth.bob.reads("chronicle/"))


def test_a_noble_pays_for_his_duty_only_in_winter(game):
    it = Tourney(game)
    it.do("close", confirmed=True)
    game.gm.set(it.alan, "rank", "earl")
    assert "Sir Alan owes a local tournament" in game.bob.reads("tournaments/")
    paid = []
    for size in ("neighbourhood", "regional", "local"):
        money, glory = game.sheet(it.alan).money, it.glory(it.alan)
        it.proclaim(size=size, host=it.alan)
        it.do("close", confirmed=True)
        paid.append(((money - game.sheet(it.alan).money) // POUND, it.glory(it.alan) - glory))
    assert paid == [(5, 55), (40 - 15, 220), (15, 110)]
    assert "Sir Alan has held a local tournament" in game.gm.reads("tournaments/")
