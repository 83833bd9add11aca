import random
import re
from itertools import combinations

import pytest

from campaigns.table.access import writing
from characters.lives.tree_layout import ACROSS, lay_out
from characters.people import PEOPLE
from pendragon_rules.kin import Person, Union


def dynasty(seed):
    """Four generations, with second marriages, bastards, and matches between kin of any generation."""
    dice, people, generation = random.Random(seed), {"0": Person(name="0", born=450)}, ["0"]

    def add(**facts):
        key = str(len(people))
        people[key] = Person(name=key, **facts)
        return key

    for born in (475, 500, 525):
        children = []
        for father in generation[:4]:
            for _ in range(dice.randint(1, 3)):
                mother = dice.choice(list(people)) if dice.random() < 0.15 else add(gender="woman")
                if mother != father:
                    union = Union(dice.choice(["marriage", "marriage", "lover"]))
                    people[father].unions[mother] = people[mother].unions[father] = union
                    facts = {"father": father, "mother": mother, "bastard": union.kind == "lover"}
                    children += [add(born=born + dice.randint(0, 20), **facts) for _ in range(dice.randint(1, 3))]
        generation = children
    return people


@pytest.mark.parametrize("seed", range(40))
def test_nobody_overlaps_and_every_child_hangs_below_its_parents(seed):
    people = dynasty(seed)
    layout = lay_out(people, people)
    places = layout.places
    assert places.keys() == people.keys()
    assert layout == lay_out(people, people)
    assert all(0 < x < layout.width and 0 < y < layout.height for x, y in places.values())
    assert all(a[1] != b[1] or abs(a[0] - b[0]) >= ACROSS for a, b in combinations(places.values(), 2))
    for key, person in people.items():
        x, y = places[key]
        assert all(places[parent][1] < y for parent in person.parents)
        lines = [stroke.kind for stroke in layout.strokes if stroke.path.endswith(f"H{x}V{y}")]
        assert lines == ["bastard" if person.bastard else "child"] * bool(person.parents)


def drawn(person, key):
    return set(re.findall(r'id="kin-\w+"[^>]*>\s*<title>(.+?)(?:,|</title>)', person.source(f"people/{key}/tree/")))


def test_the_tree_shows_only_the_kin_that_a_viewer_may_see(game):
    alan, queen = game.knight(), game.knight("Lady Isolde", game.gm, npc=True)
    assert drawn(game.ann, alan) == {"Sir Alan"}
    game.gm.set(queen, "gender", "woman")
    game.gm.do("person.add", person=queen, relation="father", name="King Anguish")
    assert game.ann.get(f"people/{queen}/tree/").status_code == 404
    game.ann.do("person.add", person=alan, relation="father", name="Old <b>Elad</b>")
    game.gm.do("marriage.arrange", person=alan, kind="lover", partner=queen)
    assert drawn(game.bob, alan) == {"Sir Alan", "Old <b>Elad</b>", "Lady Isolde"}
    assert "<b>Elad" not in game.bob.get(f"people/{alan}/tree/").text
    assert "King Anguish" in drawn(game.gm, queen)
    assert "King Anguish" not in drawn(game.bob, queen)
    shields = [each.source(f"people/{alan}/tree/").count('class="shield') for each in (game.gm, game.bob)]
    assert shields == [2, 1]
    assert game.outsider.get(f"people/{alan}/tree/").status_code == 404


def test_kin_with_no_known_link_are_listed_below_the_tree(game):
    alan = game.knight()
    assert "is not known" not in game.ann.reads(f"people/{alan}/tree/")
    game.ann.do("person.add", person=alan, relation="kinsman", name="Far Gwyn")
    assert drawn(game.bob, alan) == {"Sir Alan"}
    assert "Kin whose place in the tree is not known: Far Gwyn" in game.bob.reads(f"people/{alan}/tree/")


def test_a_tie_through_a_secret_person_is_not_listed(game):
    alan, bors = game.knight(), game.knight("Sir Bors", game.bob)
    isolde, brangain, brother = (game.knight(name, game.gm, npc=True) for name in ("Isolde", "Brangain", "Marhaus"))
    for lady, lover in ((isolde, alan), (brangain, bors)):
        game.gm.set(lady, "gender", "woman")
        game.gm.do("marriage.arrange", person=lover, kind="lover", partner=lady)
    game.gm.do("marriage.arrange", person=brother, kind="marriage", partner=brangain)
    with writing(game.campaign, game.gm.user.pk) as table:
        table.edit(PEOPLE, brother).kin_of = isolde
    lists = [each.reads(f"people/{isolde}/tree/") for each in (game.gm, game.ann)]
    assert "is not known: Marhaus" in lists[0]
    assert "is not known" not in lists[1]
