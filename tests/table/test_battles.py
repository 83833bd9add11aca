import pytest

from campaigns.chronicle import ENTRIES
from campaigns.table.access import writing
from campaigns.table.events import load_events
from characters.store import fight_of
from combat.battle.mustering import prepare_battle
from combat.battle.store import BATTLES, orders_of
from combat.store import FIGHTS
from pendragon_rules.money import POUND

from .fights import Fight


class Battle:
    """Ann's Sir Alan, who leads the unit, and Bob's Sir Bors."""

    def __init__(self, game, enemy="saxons", *, begin=True):
        self.game, self.alan, self.bors = game, game.knight(), game.knight("Sir Bors", game.bob)
        self.key = game.gm.do("battle.create", title="Mearcred Creek", size="small", enemy=enemy)["key"]
        self.page = f"battles/{self.key}/"
        if begin:
            self.gm("begin")

    def gm(self, command, /, **arguments):
        return self.game.gm.do(f"battle.{command}", battle=self.key, **arguments)

    def refused(self, person, command, /, **arguments):
        return person.refused(f"battle.{command}", battle=self.key, **arguments)

    def join(self, **script):
        self.gm("join", round=self.state.round, **script)
        for run, _, _ in self.game.waiting[:1]:
            self.game.gm.do("prompt.finish", run=run)

    def fight(self):
        self.gm("fight", round=self.state.round)

    @property
    def state(self):
        return self.game.stored.get(BATTLES, self.key)

    def read_by_all(self):
        game = self.game
        for person in (game.gm, game.ann, game.spectator):
            assert "Mearcred Creek" in person.reads(f"{self.page}?focus={self.alan}")


def test_a_battle_runs_from_the_muster_to_the_chronicle(either):
    battle = Battle(either)
    assert "To the battle" in either.ann.reads()
    battle.read_by_all()
    battle.join()
    battle.read_by_all()
    battle.fight()
    battle.gm("hasten", confirmed=True)
    assert battle.state.round == battle.state.rounds + 1
    assert "Mearcred Creek · the fighting is done" in either.ann.reads()
    battle.read_by_all()
    money = either.sheet(battle.alan).money
    battle.gm("end", result="decisive victory")
    battle.read_by_all()
    won = battle.state.warriors[battle.alan]
    assert either.glory(battle.alan).held == won.glory > 0
    assert either.sheet(battle.alan).money - money == won.denarii >= 3 * POUND
    assert "against the Saxons ends in decisive victory" in either.bob.reads("chronicle/")
    assert "The armies face each other" in either.bob.reads(f"{battle.page}story/")
    assert "decisive victory" in either.bob.reads("battles/")
    assert "To the battle" not in either.ann.reads()


def test_undoing_the_beginning_takes_back_all_of_it(either):
    battle = Battle(either)
    began, before = either.last.sequence, (either.sheet(battle.alan), either.sheet(battle.bors))
    battle.gm("hasten", confirmed=True)
    battle.gm("end")
    either.gm.do("undo", event=began, confirmed=either.last.sequence)
    assert (either.sheet(battle.alan), either.sheet(battle.bors)) == before
    assert (battle.state.status, battle.state.round, either.glory(battle.alan).held) == ("prepared", 1, 0)
    assert either.stored.find(ENTRIES, battle.key) is None


def test_a_fast_forward_is_one_line_of_the_log_and_one_undo(sixth):
    battle = Battle(sixth)
    before = battle.state
    battle.gm("length", rounds=20)
    battle.gm("hasten", confirmed=True)
    assert sixth.last.heading == "Fast-forward"
    pages = [sixth.ann.reads(f"{battle.page}story/?focus={number}") for number in range(1, 6)]
    assert "Turn 20 begins" not in pages[0]
    assert any("Turn 20 begins" in page for page in pages)
    asked = sixth.gm.attempt("undo", event=sixth.last.sequence)
    sixth.gm.do("undo", event=sixth.last.sequence, confirmed=asked["confirm"])
    assert (battle.state.round, battle.state.warriors) == (1, before.warriors)


def test_a_round_is_undone_alone_and_its_orders_stand(game):
    battle = Battle(game)
    battle.join()
    game.ann.do("battle.choose", battle=battle.key, knight=battle.alan, round=1, deed="defend")
    joined = battle.state
    battle.fight()
    game.gm.do("undo", event=game.last.sequence)
    assert battle.state == joined
    assert orders_of(game.stored, battle.key).knights[battle.alan].deed == "defend"


def test_a_prepared_battle_and_the_enemys_numbers_are_secret(sixth):
    battle = Battle(sixth, begin=False)
    battle.gm("army", side="theirs", name="Cerdic’s host", strength=7777, circumstances=["sick"])
    battle.gm("officer", post="theirs", name="Cerdic", skill=173)
    assert [sixth.ann.get(path).status_code for path in (battle.page, f"{battle.page}story/")] == [404, 404]
    assert "Mearcred" not in sixth.ann.source("battles/") + sixth.ann.source()
    assert "Mearcred" in sixth.gm.reads("battles/")
    battle.gm("begin")
    battle.join()
    for secret in ("7,777", "Battle 173", f"Intensity {battle.state.conroi.intensity}"):
        assert secret in sixth.gm.source(battle.page)
        assert secret not in sixth.ann.source(battle.page)


def test_only_a_knights_player_or_the_gm_chooses_for_him(sixth, dice):
    battle = Battle(sixth)
    pledge = {"knight": battle.alan, "passion": "Hate (Saxons)"}
    assert "do not play" in battle.refused(sixth.bob, "pledge", **pledge)
    assert "court" in battle.refused(sixth.ann, "pledge", knight=battle.alan, passion="Honor")
    sixth.ann.do("battle.pledge", battle=battle.key, **pledge)
    dice.load(battle=[20, 20])
    battle.gm("officer", post="ours", name="Uther", skill=10)
    battle.join(foe="peasants", grade="success")
    assert "formed" in battle.refused(sixth.ann, "pledge", **pledge)
    assert "do not play" in battle.refused(sixth.bob, "choose", knight=battle.alan, round=1, deed="prudent")
    assert "not open" in battle.refused(sixth.ann, "choose", knight=battle.alan, round=1, deed="berserk")
    assert "another time" in battle.refused(sixth.ann, "choose", knight=battle.alan, round=2, deed="prudent")
    assert "leader chooses" in battle.refused(sixth.bob, "lead", round=1, encounter="retire")
    assert "not on offer" in battle.refused(sixth.ann, "lead", round=1, encounter="archers")
    assert "Only the GM" in battle.refused(sixth.ann, "fight", round=1)
    battle.gm("choose", knight=battle.bors, round=1, deed="prudent")
    sixth.ann.do("battle.habits", battle=battle.key, knight=battle.alan, presses_on=True)
    sixth.ann.do("battle.lead", battle=battle.key, round=1, encounter="retire")
    orders = orders_of(sixth.stored, battle.key).knights
    assert (orders[battle.alan].passion, orders[battle.alan].presses_on) == ("Hate (Saxons)", True)
    battle.fight()
    assert "The conroi retires" in sixth.told


def test_typed_dice_are_waited_for_and_the_gm_can_roll_them(game):
    battle = Battle(game)
    game.ann.do("member.dice", value=True)
    battle.join()
    battle.fight()
    ((run, prompt, request),) = game.waiting
    assert (request.who, request.purpose) == (battle.alan, "attack")
    assert "being rolled" in battle.refused(game.gm, "hasten", confirmed=True)
    game.ann.do("prompt.answer", run=run, prompt=prompt, reply="2")
    for run, _, _ in game.waiting[:1]:
        game.gm.do("prompt.finish", run=run)
    assert "(2 against" in game.told
    battle.gm("hasten", confirmed=True)
    assert not game.waiting


def test_the_gm_scripts_a_round(game):
    battle = Battle(game)
    assert "bestiary has no" in battle.refused(game.gm, "join", round=1, foe="Martian")
    assert "one kind" in battle.refused(game.gm, "join", round=1, foe="3 Saxons")
    battle.join(tidings="Horns in the wood.", event="surge", foe="a giant", modifier=3)
    assert battle.state.warriors[battle.alan].foe == "Giant"
    page = game.ann.reads(battle.page)
    assert all(words in page for words in ("Horns in the wood.", "Friends surge forward", "+3"))


def test_a_duel_breaks_out_and_the_battle_waits_for_it(either):
    battle = Battle(either)
    duel = battle.gm("duel", knights=[battle.alan], foes="a Saxon")["key"]
    assert [key for key, s in either.stored.get(FIGHTS, duel).stances.items() if s.side == "knights"] == [battle.alan]
    assert "Return from the duel" in battle.refused(either.gm, "join", round=1)
    assert "End the duel" in battle.refused(either.gm, "return")
    assert "To the duel" in either.bob.reads(battle.page)
    either.ann.do("fight.declare", fight=duel, fighter=battle.alan, action="yield")
    either.gm.do("fight.resolve", fight=duel, round=1)
    either.gm.do("fight.end", fight=duel)
    assert "Return to the battle" in either.gm.reads(battle.page)
    battle.gm("return")
    assert (battle.state.duel, battle.state.warriors[battle.alan].place) == ("", "captured")
    assert "The battle closes in again. Sir Alan is led away a prisoner." in either.told
    assert ["a ransom will be asked" in each.reads(battle.page) for each in (either.ann, either.bob)] == [True, False]
    entered = either.gm.do("tournament.proclaim", title="Wilton", size="local")["key"]
    battle.gm("end", result="indecisive")
    assert "held for ransom" in either.gm.refused("tournament.next", tournament=entered, round=0)
    another = either.gm.do("battle.create", title="Netley", size="small", enemy="saxons")["key"]
    assert "held for ransom" in either.gm.refused("battle.enlist", battle=another, character=battle.alan)
    assert "Mearcred Creek Held for ransom: Sir Alan" in either.gm.reads("battles/")
    assert "Pay the ransom" in either.gm.reads(battle.page)
    assert "Sir Alan is held for ransom since “Mearcred Creek”." in either.gm.reads()
    joust = either.gm.do("tournament.proclaim", title="Sarum", size="local")["key"]
    assert "held for ransom" in either.ann.refused("tournament.enter", tournament=joust, character=battle.alan)
    assert battle.alan not in Fight(either, begin=False).state.stances
    either.gm.set(battle.alan, "money", "£1")
    assert "Write money" in battle.refused(either.gm, "ransom", knight=battle.alan, amount="lots")
    battle.gm("ransom", knight=battle.alan, amount="£4")
    freed = either.sheet(battle.alan)
    assert (freed.money, [ransom.owed for ransom in freed.standing.ransoms.values()]) == (0, [3 * POUND])
    assert "no prisoner" in battle.refused(either.gm, "ransom", knight=battle.alan, amount="£4")
    assert "Mearcred Creek Held for ransom" not in either.gm.reads("battles/")
    assert "is held for ransom" not in either.gm.reads()
    assert battle.alan in Fight(either, begin=False).state.stances


def test_a_knight_who_fought_only_a_duel_has_his_share_of_the_battle(either):
    battle = Battle(either)
    either.gm.do("fight.end", fight=battle.gm("duel", knights=[battle.alan], foes="a Saxon")["key"])
    battle.gm("return")
    battle.gm("end", result="decisive victory")
    alan, bors = (battle.state.warriors[key] for key in (battle.alan, battle.bors))
    assert (alan.glory > 0, alan.denarii > 0, bors.glory, bors.denarii) == (True, True, 0, 0)


@pytest.mark.parametrize("purse", ["£0", "£9"])
def test_a_ransom_that_was_settled_in_the_duel_is_not_asked_again(game, purse):
    battle = Battle(game)
    game.gm.set(battle.alan, "money", purse)
    duel = battle.gm("duel", knights=[battle.alan], foes="a Saxon")["key"]
    (saxon,) = game.stored.get(FIGHTS, duel).stances.keys() - {battle.alan}
    game.ann.do("fight.declare", fight=duel, fighter=battle.alan, action="yield")
    game.gm.do("fight.resolve", fight=duel, round=1)
    terms = {"fates": "ransom", "victors": saxon, "ransoms": "£2"}
    game.gm.do("fight.end", fight=duel, **{name: {battle.alan: value} for name, value in terms.items()})
    battle.gm("return")
    assert "Sir Alan is ransomed already" in game.told
    battle.gm("end", result="indecisive")
    assert battle.state.warriors[battle.alan].ransom == 0


def test_undoing_a_duels_beginning_frees_the_battle(game):
    battle = Battle(game)
    battle.gm("duel", knights=[battle.alan], foes="a Saxon")
    game.gm.do("undo", event=game.last.sequence)
    battle.join()
    assert battle.state.joined


def test_a_knight_in_a_battle_is_in_nothing_else(game):
    battle = Battle(game, begin=False)
    second = game.gm.do("battle.create", title="Another", size="small", enemy="picts")["key"]
    battle.gm("begin")
    assert fight_of(game.table, battle.alan) == "a battle"
    assert "cannot be in both" in game.gm.refused("battle.begin", battle=second)
    fight = game.gm.do("fight.create", foes="a Saxon")["key"]
    assert battle.alan not in game.stored.get(FIGHTS, fight).stances
    late = game.knight("Sir Cai")
    game.gm.do("fight.add_character", fight=fight, character=late, side="knights")
    game.gm.do("fight.begin", fight=fight)
    game.gm.do("fight.remove", fight=fight, fighter=late)
    battle.gm("enlist", character=late)
    assert "is in “Mearcred Creek”" in game.gm.refused(
        "fight.add_character", fight=fight, character=late, side="knights"
    )


def test_a_battle_waits_for_its_knights_fight(game):
    battle = Battle(game, begin=False)
    game.gm.do("fight.begin", fight=game.gm.do("fight.create", foes="a Saxon")["key"])
    assert "End that fight first" in battle.refused(game.gm, "begin")


def test_the_gm_overrules_who_is_where(game):
    battle = Battle(game)
    ally = game.knight("Sir Elad", game.gm, npc=True)
    battle.gm("enlist", character=ally)
    battle.gm("place", knight=battle.alan, place="alone", followers=12)
    battle.gm("dismiss", knight=battle.bors)
    battle.gm("length", rounds=2)
    page = game.ann.reads(battle.page)
    assert all(words in page for words in ("Cut off · on foot", "12 fit", "Sir Elad Looks unhurt"))
    battle.gm("hasten", confirmed=True)
    assert (battle.state.warriors.keys(), battle.state.round) == ({battle.alan, ally}, 3)


@pytest.mark.parametrize("wrong", [{"size": "vast"}, {"enemy": "elves"}, {"title": " "}])
def test_a_battle_that_cannot_be_is_refused(game, wrong):
    outcome = game.gm.attempt("battle.create", **({"title": "T", "size": "small", "enemy": "saxons"} | wrong))
    assert outcome["field"] in wrong


def test_a_discarded_battle_comes_back_by_undo(game):
    battle = Battle(game, begin=False)
    battle.gm("discard", confirmed=True)
    assert "Mearcred Creek</a>" not in game.gm.source("battles/")
    game.gm.do("undo", event=load_events(game.campaign, newest=1)[0].sequence)
    assert "Mearcred Creek</a>" in game.gm.source("battles/")


def test_another_occasion_prepares_a_melee_and_learns_its_result(sixth, dice):
    alan, _ = sixth.knight(), sixth.knight("Sir Bors")
    with writing(sixth.campaign, sixth.gm.user.pk) as table:
        options = {"intensity_percent": 50, "glory_percent": 10, "rebated": True, "spoils": False}
        key = prepare_battle(table, "The melee", "small", "knights", knights=[alan], rounds=1, **options)
    dice.load(fury=[6, 6])
    sixth.gm.do("battle.begin", battle=key)
    sixth.gm.do("battle.hasten", battle=key, confirmed=True)
    assert sixth.stored.get(BATTLES, key).result == ""
    sixth.gm.do("battle.end", battle=key, result="victory")
    melee = sixth.stored.get(BATTLES, key)
    part = melee.warriors[alan]
    assert (melee.result, list(melee.warriors), melee.conroi.intensity) == ("victory", [alan], 7)
    assert (part.glory - sum(deed.points for deed in part.deeds), part.denarii) == (7, 0)


def test_a_knight_in_a_battle_joins_no_fight_but_its_duel(game):
    battle = Battle(game, begin=False)
    mustered = game.gm.do("fight.create", foes="a Saxon")["key"]
    battle.gm("begin")
    assert "is in “Mearcred Creek”" in game.gm.refused("fight.begin", fight=mustered)
    other, bors = game.gm.do("fight.create", foes="a Saxon")["key"], {"character": battle.bors, "side": "knights"}
    assert "Sir Bors is in “Mearcred Creek”" in game.gm.refused("fight.add_character", fight=other, **bors)
    duel = battle.gm("duel", knights=[battle.alan], foes="a Saxon")["key"]
    for run, _, _ in game.waiting[:1]:
        game.gm.do("prompt.finish", run=run)
    game.gm.do("fight.add_character", fight=duel, **bors)
    assert battle.bors in game.stored.get(FIGHTS, duel).stances


def test_a_refusal_names_the_battle_that_keeps_him(game):
    battle = Battle(game)
    game.ann.do("sheet.add", character=battle.alan, to="wounds", value="3")
    for command in ("character.retire", "character.delete"):
        assert game.ann.refused(command, character=battle.alan) == "Not while Sir Alan is in a battle."
    (wound,) = game.sheet(battle.alan).wounds
    assert "in a battle" in game.ann.refused("first_aid", character=battle.alan, wound=wound, healer=battle.alan)
    assert "In a battle, and will not heal" in game.gm.reads("infirmary/")
