import gzip
import html
import re

import pytest
from django.db import connection
from django.test import Client
from django.test.utils import CaptureQueriesContext

from campaigns.chronicle import (
    ENTRIES,
    KINDS,
    Kind,
    chronicle,
    enter_past,
    entries_for,
    entry_parts,
    names_for,
    timeline,
)
from campaigns.live.regions import View, render_parts
from campaigns.models import Event
from campaigns.pictures import Picture
from campaigns.table.access import forget_tables, writing
from characters.people import PEOPLE
from pendragon_rules.kin import Person, Union
from pendragon_site.archive.bin import delete_campaign

from .fights import Fight
from .test_secrets import upload


def story(person, query=""):
    """The timeline's words, without the filters above it or the log beside it."""
    page = person.get(f"chronicle/{query}").text.split('id="timeline"')[1].split('id="more-years"')[0]
    return " ".join(html.unescape(re.sub(r"<[^>]*(>|$)", " ", page.partition(">")[2])).split())


def write(person, title="A tale", year=531, **more):
    return person.do("entry.write", title=title, year=year, **more)["key"]


def test_a_year_opens_with_its_summary_and_runs_by_season_with_routine_folded(game):
    alan, bors = game.knight(), game.knight("Sir Bors")
    write(game.ann, "Harvest", season=4)
    write(game.ann, "Badon", 518)
    for knight, points in ((alan, 30), (bors, 20), (alan, 600)):
        game.gm.do("glory.award", character=knight, points=points, reason="Deeds")
    assert story(game.bob) == (
        "531 Of 650 Glory, Sir Alan wins the most. Spring Sir Alan gains 600 Glory: Deeds "
        "50 Glory in two awards: Deeds Sir Alan gains 30 Glory: Deeds Sir Bors gains 20 Glory: Deeds "
        "Autumn Harvest Written by Ann 518 Badon Written by Ann"
    )
    assert "<summary>50 Glory in two awards: Deeds</summary>" in game.bob.source("chronicle/")
    assert story(game.bob, f"?who={bors}").endswith("531 20 Glory is won. Spring Sir Bors gains 20 Glory: Deeds")
    assert story(game.bob, "?kind=written&since=519") == "531 Autumn Harvest Written by Ann"
    assert story(game.bob, "?until=530") == "518 Badon Written by Ann"


def test_a_summary_and_the_list_of_years_count_no_secret(game):
    game.gm.do("glory.award", character=game.knight("A spy", game.gm, npc=True), points=70, reason="Spying")
    write(game.gm, year=499, readers="gm")
    for year in (531, 520):
        write(game.ann, year=year)
    assert "70 Glory is won" in story(game.gm)
    assert "Glory" not in story(game.ann)
    assert [re.findall(r"\?until=(\d+)", each.source("chronicle/?since=531")) for each in (game.gm, game.ann)] == [
        ["499", "520", "531"],
        ["520", "531"],
    ]


@pytest.mark.parametrize("query", ["kind=nonsense", "since=x", "until=99999", "who=%00", f"who={'a' * 200}", "since=²"])
def test_a_senseless_filter_is_no_page(game, query):
    assert game.ann.get(f"chronicle/?{query}").status_code == 404


def test_turning_back_shows_every_entry_once_and_breaks_only_a_year_that_fills_a_page(game, monkeypatch):
    monkeypatch.setattr(timeline, "ENTRIES_A_PAGE", 4)
    with writing(game.campaign, game.gm.user.pk) as table:
        for number, year in enumerate([520] * 2 + [521] * 6 + [522] * 3):
            enter_past(table, f"Deed-{number}", year)
    pages, query = [], ""
    while query is not None:
        pages.append([int(number) for number in re.findall(r"Deed-(\d+)", story(game.ann, query))])
        query = next(iter(re.findall(r'(\?[^"]+)" rel="next"', game.ann.source(f"chronicle/{query}"))), None)
    assert pages == [[8, 9, 10], [4, 5, 6, 7], [2, 3, 0, 1]]


def test_queries_do_not_grow_with_the_chronicle(game):
    def queries(knights):
        for number in range(knights):
            game.gm.do("glory.award", character=game.knight(f"Sir {knights}{number}"), points=9, reason="Deeds")
            write(game.ann, year=500 + number, body=f"[[Sir {knights}{number}]]")
        forget_tables()
        with CaptureQueriesContext(connection) as made:
            game.bob.source("chronicle/")
            game.bob.source("chronicle/search/?q=sir")
        return len(made)

    assert queries(1) == queries(8)


def test_a_marriage_and_a_birth_belong_to_both_spouses_and_to_the_family(game):
    alan, bors = game.knight(), game.knight("Sir Bors")
    with writing(game.campaign, game.gm.user.pk) as table:
        nest = table.create(PEOPLE, Person(name="Nest", gender="woman", unions={alan: Union(began=531)}))
        table.edit(PEOPLE, alan).unions[nest] = Union(began=531)
        son = table.create(PEOPLE, Person(name="Cai", father=alan, mother=nest))
        chronicle(table, "marriage", "wedding", "Sir Alan marries Nest", alan)
        chronicle(table, "birth", "birth", "Cai is born", son)
        chronicle(table, "family", "news", "Nest goes on pilgrimage", nest)
    me = game.table.members[game.bob.user.pk]
    assert set(entries_for(game.table, me, about=[nest])) == {"wedding", "birth", "news"}
    assert set(entries_for(game.table, me, about=[alan])) == {"wedding", "birth"}
    assert names_for(game.table, me)[son].arms == game.sheet(alan).arms
    assert "A wedding and a birth." in story(game.bob, f"?family={alan}")
    assert "pilgrimage" in story(game.bob, f"?family={alan}")
    assert story(game.bob, f"?family={bors}") == ""
    assert f"people/{nest}/" in game.bob.source(f"chronicle/?who={nest}")


@pytest.mark.parametrize(("face", "told"), [(3, ""), (6, "takes a Major Wound")])
def test_a_major_wound_is_entered_and_undone_with_its_round(either, dice, face, told):
    alan = either.knight()
    either.gm.set(alan, "statistics", "SIZ", 30)
    fight = Fight(either)
    dice.load(alan, attack=[19])
    dice.load(fight.foes[0], attack=[9], damage=[face] * 9)
    sequence = fight.resolve()
    assert either.sheet(alan).wounds
    wounds = [each.title for each in either.stored.current(ENTRIES).values() if each.kind == "wound"]
    assert wounds == [f"Sir Alan {told} in “The ford”"] * bool(told)
    assert "The ford The fight is under way." in story(either.bob, f"?who={alan}")
    either.gm.do("undo", event=sequence)
    assert "Major" not in story(either.bob)


def test_the_dying_are_entered(either, dice):
    alan = either.knight()
    either.gm.set(alan, "statistics", "CON", 5)
    either.gm.set(alan, "armour", 0)
    either.gm.set(alan, "skills", "Sword", 5)
    fight = Fight(either)
    dice.load(alan, attack=[19])
    dice.load(fight.foes[0], attack=[9], damage=[6] * 9)
    fight.resolve()
    assert re.search("Sir Alan is (left dying|slain) in “The ford”", story(either.bob, f"?who={alan}"))


def test_a_mention_outlives_a_change_of_name_and_its_place_lists_it(game):
    alan, sarum = game.knight(), game.ann.do("place.add", name="Sarum")["key"]
    entry = write(game.ann, body="[[sir alan]] at [[Sarum]], not `[[Sarum]]` or [[Nowhere]]")
    assert "is so named: Nowhere." in game.ann.reads(f"chronicle/entries/{entry}/")
    game.ann.set(alan, "name", "Sir Alain")
    game.gm.do("entry.revise", entry=entry, title="A tale", year=531, was="", body="[[sir alan]]", confirmed=True)
    assert "A tale" in story(game.bob, f"?who={alan}")
    assert "A tale" not in story(game.bob, f"?who={sarum}")
    game.gm.do("undo", event=Event.objects.latest("sequence").sequence)
    assert "A tale sir alan at Sarum , not [[Sarum]] or Nowhere" in story(game.bob, f"?who={sarum}")
    assert "There is a sárum already" in game.bob.refused("place.add", name="sárum", kind="faction")


@pytest.mark.parametrize(
    "body",
    [
        "<script>alert(1)</script> <img src=x onerror=alert(1)>",
        "[a](javascript:alert(1)) ![b](javascript:alert(1)) [c](data:text/html,x)",
        "![tracker](https://example.org/pixel.png)",
        '[[<img src=x>]] [[a"b]] <span data-picture="a">b</span>',
        "[see [[Sir Alan]]](https://example.org) ![[[Sir Alan]]](x) [![a](b)](c)",
        "| a |\n|:-:|\n| b |\n\n```<img>\n<img>\n```",
    ],
)
def test_markdown_brings_no_script_style_or_outside_picture(game, body):
    game.knight()
    page = game.bob.get(f"chronicle/entries/{write(game.ann, body=body)}/").text
    entry = page.split('class="writing"')[1].split("</article>")[0]
    assert not re.search(r'<script|<img|style=|href="(javascript|data)', entry)
    assert "<" not in game.bob.get("chronicle/book.md").text


def test_markdown_that_would_swell_a_page_is_shown_as_typed(game):
    body = f"[a]: https://example.org/{'x' * 2000}\n\n" + "[a] " * 2000
    page = game.bob.source(f"chronicle/entries/{write(game.ann, body=body)}/")
    assert f"<pre>{body.strip()}</pre>" in page


def test_a_private_entry_is_revealed_later_by_its_author_or_the_gm(game):
    entry = write(game.ann, "My shame", readers="private")
    assert ["My shame Private" in story(each) for each in (game.ann, game.gm, game.bob)] == [True, True, False]
    assert "not at this table" in game.bob.refused("entry.reveal", entry=entry, confirmed=True)
    assert "Only the GM" in game.ann.refused("entry.write", title="x", year=531, readers="gm")
    game.ann.do("entry.reveal", entry=entry, confirmed=True)
    assert "My shame" in story(game.bob)
    assert "Only its author" in game.bob.refused("entry.strike", entry=entry)


def test_a_revision_does_not_silently_replace_anothers(game):
    entry = write(game.ann, body="First")
    game.gm.do("entry.revise", entry=entry, title="A tale", year=531, was="First", body="Second")
    assert game.ann.attempt("entry.revise", entry=entry, title="A", year=531, was="First", body="3")["items"] == [
        "Second"
    ]


def test_a_struck_entry_is_restored_until_it_is_purged_with_its_text_and_pictures(game):
    own, shared = upload(game.ann, "red"), upload(game.ann, "blue")
    write(game.ann, "Another", body=f"![](picture:{shared})")
    entry = write(game.ann, body=f"Slander ![](picture:{own}) ![](picture:{shared})")
    written = game.last.sequence
    assert "Strike it out first" in game.ann.refused("entry.purge", entry=entry, confirmed=True)
    game.ann.do("entry.strike", entry=entry)
    assert ["Slander" in each.reads("chronicle/struck/") for each in (game.ann, game.gm, game.bob)] == [
        True,
        True,
        False,
    ]
    assert "Slander" not in story(game.ann)
    game.ann.do("entry.restore", entry=entry)
    assert "Slander" in story(game.bob)
    game.ann.do("entry.strike", entry=entry)
    assert game.ann.attempt("entry.purge", entry=entry)["confirm"]
    game.ann.do("entry.purge", entry=entry, confirmed=True)
    assert "Slander" not in str(list(Event.objects.values())) + str(game.stored.current(ENTRIES))
    assert list(Picture.objects.values_list("key", flat=True)) == [shared]
    assert game.gm.refused("entry.restore", entry=entry)
    assert game.gm.refused("undo", event=written)


def test_the_public_link_is_off_until_made_and_dead_once_revoked(game):
    write(game.ann, "Badon", body=f"![](picture:{upload(game.ann, 'red')})")
    assert Client().get(f"/read/{game.campaign}/None/").status_code == 404
    assert "Only the GM" in game.ann.refused("chronicle.publish")
    game.gm.do("chronicle.publish")
    link = re.search(r'/read/[^"]+', game.gm.source("chronicle/share/"))[0]
    assert link not in game.ann.source("chronicle/share/")
    page = Client().get(link).text
    picture = re.search(r'<img src="([^"]+)', page)[1]
    assert ("Badon" in page, "Ann" in page.replace(link, ""), "/c/" in page) == (True, False, False)
    assert Client().get(picture)["Content-Type"] == "image/webp"
    game.gm.do("chronicle.revoke", confirmed=True)
    assert game.gm.refused("undo", event=game.last.sequence)
    game.gm.do("chronicle.publish")
    assert [Client().get(address).status_code for address in (link, picture)] == [404, 404]
    another = re.search(r'/read/[^"]+', game.gm.source("chronicle/share/"))[0]
    assert Client().get(another).status_code == 200
    delete_campaign(game.campaign)
    assert Client().get(another).status_code == 404


def test_the_book_is_one_file_from_the_first_year_to_the_last(game):
    alan, picture = game.knight("Sir *Alan*"), upload(game.ann, "red")
    game.gm.do("glory.award", character=alan, points=10, reason="Deeds")
    write(game.ann, "Badon", 518, body=f"**Four** days, [[Sir *Alan*]].\n\n# After\n\n![The hill](picture:{picture})")
    book = game.gm.client.get(f"/c/{game.campaign}/chronicle/book.html")
    assert book["Content-Disposition"] == 'attachment; filename="salisbury-chronicle.html"'
    assert book.text.index("<strong>Four</strong>") < book.text.index("gains 10 Glory")
    assert set(re.findall(r'(?:href="|src="|url\(")(#|data:|.)', book.text)) == {"#", "data:"}
    assert set(re.findall(r'href="#([^"]+)', book.text)) <= set(re.findall(r'id="([^"]+)', book.text))
    markdown = game.gm.get("chronicle/book.md").text
    assert markdown.startswith("# The chronicle of Salisbury\n\n## 518\n\n#### Badon\n\n**Four** days, Sir \\*Alan\\*.")
    assert "\n##### After\n" in markdown
    assert "\n- Sir \\*Alan\\* gains 10 Glory: Deeds\n" in markdown
    assert f"![The hill][{picture}]" in markdown
    assert f"\n[{picture}]: data:image/webp;base64," in markdown


def test_the_book_comes_packed_to_whoever_can_unpack_it(game):
    write(game.ann, "Badon", 518)
    write(game.ann, "Camlann", 537)
    packed = game.bob.client.get(f"/c/{game.campaign}/chronicle/book.md", headers={"Accept-Encoding": "br, gzip"})
    assert (packed["Content-Encoding"], int(packed["Content-Length"])) == ("gzip", len(packed.content))
    book = "# The chronicle of Salisbury\n\n## 518\n\n#### Badon\n\n## 537\n\n#### Camlann\n"
    assert gzip.decompress(packed.content).decode() == game.bob.get("chronicle/book.md").text == book


def test_another_app_adds_a_kind_and_shows_an_adventures_entries(game, monkeypatch):
    monkeypatch.setitem(KINDS, "pageant", Kind("Pageants", "a pageant", "pageants", "tale", "fight"))
    with writing(game.campaign, game.gm.user.pk) as table:
        enter_past(table, "At Camelot", 520, kind="pageant", subject="abc", adventure="quest")
        enter_past(table, "Behind the arras", 520, adventure="quest", secret=True)
        enter_past(table, "Elsewhere", 520)
    assert story(game.ann, "?kind=pageant") == "520 A pageant. At Camelot"
    members = game.table.members
    view = View(game.table, members[game.ann.user.pk], "adventure")
    shown = render_parts(entry_parts(view, entries_for(game.table, members[game.gm.user.pk], adventure="quest")), view)
    assert re.findall(r'<h3><a href="([^"]+)">([^<]+)', shown) == [(f"/c/{game.campaign}/fights/abc/", "At Camelot")]
