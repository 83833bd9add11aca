"""A light command is first played on the event loop, without the lock. It must come to the same as with it."""

import asyncio
from unittest.mock import Mock

import pytest
from django.db import connection, transaction
from django.db.models import F
from django.test.utils import CaptureQueriesContext

from campaigns.live import regions, room, storing
from campaigns.live.threads import in_thread
from campaigns.members import found_campaign
from campaigns.models import Campaign, Receipt
from campaigns.table.access import writing
from campaigns.table.rows import write_rows
from campaigns.table.unlocked import play_unlocked, store_together
from characters.store import CHARACTERS
from combat import models
from combat.store import FIGHTS, orders_of

from .cast import Person
from .fights import Fight
from .sockets import converse, do, overhear


class Fighting:
    """After a first round, which leaves cached all that a round reads."""

    def __init__(self, game, dice):
        self.game, self.dice = game, dice
        self.alan, self.bors = game.knight("Sir “Alan” 100%s \\ Ælf"), game.knight("Sir Bors", game.bob)
        self.fight = Fight(game, "2 Saxons")
        dice.load(attack=[19] * 4)
        self.fight.resolve()
        game.ann.do("fight.declare", **self.order("attack"))

    def order(self, action):
        return {"fight": self.fight.key, "fighter": self.alan, "action": action}

    def declares(self, action, command_id=""):
        return do("fight.declare", command_id, **self.order(action))

    def unlocked(self, person, command, **arguments):
        return play_unlocked(self.game.campaign, person.credentials, "once", command, arguments)

    def alan_is_hit(self):
        self.dice.load(self.alan, attack=[19])
        self.dice.load(attack=[5] * 3, damage=[3] * 30)
        return {"fight": self.fight.key, "round": 2}

    def elsewhere(self):
        """As after another process's command, which this one has not heard of."""
        Campaign.objects.filter(pk=self.game.campaign).update(version=F("version") + 1)

    @property
    def stored(self):
        return {key: order.action for key, order in orders_of(self.game.stored, self.fight.key).items()}


@pytest.fixture
def it(shared, dice):
    return Fighting(shared, dice)


def test_a_declaration_and_a_round_need_no_lock_and_are_shown(it, monkeypatch):
    monkeypatch.delattr(room, "execute")
    look = {"type": "look", "page": "fight", "subject": it.fight.key}
    heard = overhear(it.game.gm, look, it.declares("attack", "a"), do("fight.resolve", "b", **it.alan_is_hit()))
    assert {"id": "a"} in heard
    assert "Round 2</h3>" in str(heard[: heard.index({"id": "b"})])
    table = it.game.table
    cached = table.get(FIGHTS, it.fight.key), table.many(CHARACTERS, it.fight.state.stances), table.version
    assert (*it.fight.stored(), it.game.stored.version) == cached
    assert it.game.sheet(it.alan).wounds


def test_a_round_is_one_statement_on_postgresql_and_leaves_the_same_rows(it):
    played = it.unlocked(it.game.gm, "fight.resolve", **it.alan_is_hit())

    def rows():
        found = {model.__name__: model.objects.order_by("pk").values() for model, _ in played.rows}
        return {name: [row | {"id": None} for row in values] for name, values in found.items()}

    with transaction.atomic():
        for (model, _), held in played.rows.items():
            write_rows(model, held)
        usual = rows()
        transaction.set_rollback(True)
    with CaptureQueriesContext(connection) as queries:
        assert store_together({it.game.campaign: played})
    assert (len(queries) == 1) == (connection.vendor == "postgresql")
    assert rows() == usual
    assert usual.keys() >= {"Receipt", "Wound", "Trace", "Fight", "Event"}


def test_a_round_that_makes_a_chronicle_entry_needs_no_lock(it, monkeypatch):
    monkeypatch.delattr(room, "execute")
    resolve = do("fight.resolve", "a", **it.alan_is_hit())
    it.dice.load(damage=[6] * 30)
    assert converse(it.game.gm, resolve) == [{"id": "a"}]
    assert "takes a Major Wound" in it.game.bob.reads(f"chronicle/?who={it.alan}")


def test_a_round_that_must_run_again_keeps_its_dice(it, monkeypatch):
    first = []

    def outrun(*command):
        first.append(play_unlocked(*command))
        it.dice.load(attack=[20] * 4)

    monkeypatch.setattr(room, "play_unlocked", outrun)
    assert converse(it.game.gm, do("fight.resolve", "a", **it.alan_is_hit())) == [{"id": "a"}]
    assert it.game.last.told(to_gm=True) == first[0].after.log[0].to_gms
    assert it.game.sheet(it.alan).wounds


def test_with_nothing_cached_it_runs_under_the_lock(it):
    assert it.stored == {it.alan: "attack"}
    it.elsewhere()
    assert converse(it.game.ann, it.declares("defend", "a")) == [{"id": "a"}]
    assert it.stored == {it.alan: "defend"}


def test_a_page_that_needs_the_database_is_drawn_on_a_thread_with_nothing_left_out(it, monkeypatch):
    def shows(name, read):
        regions.region(name, "trial")(lambda view: [regions.Part(name, "campaigns/log.html:earlier", read(view))])

    monkeypatch.setitem(regions._REGIONS, "trial", [])
    shows("action", lambda view: 7000 + len(orders_of(view.table, it.fight.key)[it.alan].action))
    shows("receipts", lambda view: 8000 + Receipt.objects.count())
    count = Receipt.objects.count()
    heard = overhear(it.game.ann, {"type": "look", "page": "trial"}, it.declares("berserk", "a"))
    shown = str(heard[: heard.index({"id": "a"})])
    assert ("/7007/" in shown, f"/{8001 + count}/" in shown) == (True, True)


def test_a_repeat_changes_nothing(it):
    sent = it.declares("defend", "first"), it.declares("berserk", "second"), it.declares("defend", "first")
    assert converse(it.game.ann, *sent) == [{"id": "first"}, {"id": "second"}, {"id": "first"}]
    assert it.stored == {it.alan: "berserk"}


def test_a_refusal_has_its_reason(it):
    (outcome,) = converse(it.game.bob, it.declares("defend"))
    assert "You do not play" in outcome["error"]


@pytest.mark.parametrize("meanwhile", [Fighting.elsewhere, lambda it: it.game.ann.client.session.delete()])
def test_nothing_is_stored_after_another_write_or_a_logout_that_this_process_has_not_heard_of(it, meanwhile):
    played, receipts = it.unlocked(it.game.ann, "fight.declare", **it.order("defend")), Receipt.objects.count()
    meanwhile(it)
    assert not store_together({it.game.campaign: played})
    assert (it.stored, Receipt.objects.count()) == ({it.alan: "attack"}, receipts)


@pytest.fixture
def both(it):
    """A declaration played at each of two tables."""
    gm = Person(it.game.gm.user, found_campaign(it.game.gm.user, "Cornwall", "classic", 531))
    knight = gm.do("character.create", name="Sir Dinas")["key"]
    fight = gm.do("fight.create", title="The moor", foes="a Saxon")["key"]
    order = {"fight": fight, "fighter": knight, "action": "defend"}
    gm.do("fight.declare", **order | {"action": "attack"})
    second = play_unlocked(gm.campaign, gm.credentials, "once", "fight.declare", order)
    return {it.game.campaign: it.unlocked(it.game.ann, "fight.declare", **it.order("defend")), gm.campaign: second}


def defending():
    return {row.campaign_id for row in models.Orders.objects.all() if "defend" in str(row.state)}


def test_commands_that_wait_together_share_a_commit(both, monkeypatch):
    monkeypatch.setattr(storing, "store_together", spy := Mock(wraps=store_together))

    async def at_once():
        return await asyncio.gather(*map(storing.store, both.values()))

    assert asyncio.run(at_once()) == [True, True]
    assert (spy.call_count, defending()) == (1, both.keys())


def test_a_table_that_is_out_of_date_does_not_stop_the_others(it, both):
    it.elsewhere()
    assert store_together(both) == defending() == both.keys() - {it.game.campaign}


def test_a_repeat_among_them_stores_none(it, both):
    Receipt.objects.create(campaign_id=it.game.campaign, command=f"{it.game.ann.user.pk}/once", outcome={})
    assert store_together(both) == defending() == set()


@pytest.mark.skipif(connection.vendor != "postgresql", reason="SQLite has one lock for all campaigns")
def test_a_campaign_that_is_locked_holds_up_no_other(it, both):
    with writing(it.game.campaign, it.game.gm.user.pk):
        stored = asyncio.run(asyncio.wait_for(in_thread(lambda: store_together(both)), 10))
    assert stored == defending() == both.keys() - {it.game.campaign}
