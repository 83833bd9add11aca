import pytest

from campaigns.chronicle import ENTRIES
from campaigns.chronicle.places import PLACES
from campaigns.table.access import reading
from campaigns.table.commands import COMMANDS
from campaigns.table.events import Event
from campaigns.table.recent import Recent, cut_to_length, is_full
from characters.winter.season import living_knights
from pendragon_rules.engine.story import Line
from pendragon_site.demo import create_demo

SCRIPT = "<script>alert(1)</script>"


def test_an_outsider_sees_and_does_nothing(game):
    alan, fight = game.knight(), game.gm.do("fight.create", foes="a Saxon")["key"]
    game.gm.do("fight.begin", fight=fight)
    for path in ("", "members/", "chronicle/", "log/", "rules/", f"characters/{alan}/", f"fights/{fight}/"):
        assert (game.ann.get(path).status_code, game.outsider.get(path).status_code) == (200, 404)
    assert {game.outsider.refused(name) for name in COMMANDS} == {"That is not at this table, or no longer."}


def test_a_spectator_only_talks(game):
    assert [
        name for name in COMMANDS if "Spectators only" not in (why := game.spectator.refused(name)) and "GM" not in why
    ] == ["say"]
    game.spectator.do("say", text="Well struck")
    assert "Sam: Well struck" in game.ann.reads()


def test_a_repeated_command_runs_once_and_gives_its_first_outcome(game):
    first = game.ann.attempt("character.create", "one", name="Sir Alan")
    assert game.ann.attempt("character.create", "one", name="Sir Alan") == first
    assert game.ann.reads().count("comes to the table") == 1


def test_a_refused_command_changes_nothing(game):
    alan, version = game.knight(), game.table.version
    assert game.ann.attempt("sheet.remove", character=alan, of="skills", name="Sword")["confirm"]
    assert (game.table.version, game.sheet(alan).skills["Sword"]) == (version, 15)


@pytest.mark.parametrize(
    ("arguments", "why"),
    [
        ({"text": " "}, "cannot be empty"),
        ({"text": "x" * 2001}, "at most 2,000"),
        ({"text": "a\0"}, "Control"),
        ({"text": "101d6"}, "at most 100 dice"),
        ({"text": "/roll sword"}, "3d6+2"),
    ],
)
def test_bad_input_is_told_why(game, arguments, why):
    assert why in game.ann.refused("say", **arguments)


def test_free_dice_show_their_faces(game, dice):
    dice.load(free=[1, 4, 6])
    game.ann.do("say", text="3D6 + 2")
    assert "Ann rolls 3d6+2: 13. 3d6: 1 + 4 + 6 = 11" in game.bob.reads()


def test_only_gms_read_a_secret_roll(game):
    game.gm.do("say", text="7d13", secret=True)
    assert "7d13" in game.gm.source("log/")
    assert "7d13" not in game.ann.source("log/")
    game.ann.do("say", text="5d17", secret=True)
    assert ["5d17" in person.source() for person in (game.gm, game.ann, game.bob)] == [True, True, False]


def test_what_people_type_stays_text(game):
    alan = game.knight(SCRIPT)
    game.ann.set(alan, "notes", f"</textarea>{SCRIPT}")
    game.ann.do("sheet.add", character=alan, to="skills", name=f'"{SCRIPT}', value=3)
    game.ann.do("entry.write", title=SCRIPT, year=531, body=SCRIPT)
    game.gm.do("campaign.rename", name=SCRIPT)
    fight = game.gm.do("fight.create", title=SCRIPT, foes="a Saxon")["key"]
    game.gm.do("fight.begin", fight=fight)
    game.gm.do("fight.modify", fight=fight, name=SCRIPT, amount=1)
    game.gm.do("fight.resolve", fight=fight, round=1)
    for path in ("", "chronicle/", f"characters/{alan}/", f"fights/{fight}/?focus={alan}", f"fights/{fight}/rounds/"):
        page = game.gm.get(path).text
        assert "&lt;script&gt;" in page
        assert "<script>" not in page


def test_the_chronicle_lists_entries_and_glory_by_year(game):
    alan = game.knight()
    game.ann.do("entry.write", title="Badon", year=518, body="Four days of it.")
    game.gm.do("entry.write", title="The traitor", year=531, readers="gm")
    game.gm.do("glory.award", character=alan, points=100, reason="A giant")
    assert "Sir Alan gains 100 Glory: A giant 518 Badon Four days of it." in game.bob.reads("chronicle/")
    assert "The traitor" in game.gm.source("chronicle/")
    assert "The traitor" not in game.ann.source("chronicle/")


@pytest.mark.parametrize("seed", range(3))
def test_the_demo_has_four_knights_some_history_and_a_fight_to_run(game, dice, seed):
    dice.seed(seed)
    game.gm.campaign = create_demo(game.gm.user)
    table = reading(game.gm.campaign)
    assert (table.facts.now.year, len(living_knights(table))) == (531, 4)
    assert {entry.year for entry in table.current(ENTRIES).values()} == set(range(506, 532))
    assert {"birth", "marriage", "fight", "winter"} <= {entry.kind for entry in table.current(ENTRIES).values()}
    assert "Saxons at the ford · round 1" in game.gm.reads()
    (durnford,) = [key for key, place in table.current(PLACES).items() if place.name == "Durnford"]
    assert durnford in next(it for it in table.current(ENTRIES).values() if it.title == "Smoke in the east").cast
    assert "Four squires are knighted" in game.gm.reads("adventures/")


def test_house_rules_and_the_primer_preset(game):
    game.gm.do("house_rule.preset", preset="primer")
    game.gm.do("house_rule.set", rule="any_tie_breaks", on=False)
    switches = game.stored.edition.switches
    assert ("fumble_only_drops" in switches, "any_tie_breaks" in switches) == (True, False)


def test_a_campaign_edits_its_own_tables(either):
    either.gm.do("table.copy", name="weapons", row="sword", called="Falchion")
    either.gm.do("table.set", name="weapons", row="falchion", column="dice", value="+1")
    either.gm.do("table.set", name="weapons", row="sword", column="bonus", value="2")
    weapons = either.stored.edition.tables.weapons
    assert (weapons["falchion"].dice, weapons["sword"].bonus) == (1, 2)
    assert "cannot hold" in either.gm.refused("table.set", name="weapons", row="sword", column="dice", value="many")
    either.gm.do("table.reset", name="weapons", row="sword")
    assert either.stored.edition.tables.weapons["sword"].bonus == 0


def test_a_preset_leaves_magic_as_it_was(game):
    game.gm.do("house_rule.set", rule="magic", on=True)
    game.gm.do("house_rule.preset", preset="none")
    assert game.stored.facts.house_rules == ["magic"]


@pytest.mark.parametrize(("lines", "kept"), [(1, 25), (5, 10), (7, 8), (40, 6)])
def test_long_events_make_a_shorter_log(lines, kept):
    events = [Recent.of(Event(kind="round", lines=[Line(["A blow."])] * lines, sequence=n)) for n in range(30, 0, -1)]
    assert cut_to_length(events) == events[:kept]
    assert is_full(events[:kept])
    assert not is_full(events[: kept - 1])
    assert cut_to_length(events[:3]) == events[:3]
