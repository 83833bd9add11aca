from playwright.sync_api import expect

from benchmarks.client import Person, Seat

from .browsers import live, press, seeded_server, visit
from .conftest import Campaign

COUNT_CLICKS = "window.clicks = 0; addEventListener('click', () => window.clicks++, true)"


def muster(campaign, foes, *players):
    """A knight for each player, and a fight that has begun. Returns its page."""
    for person in players:
        with Seat(person, campaign.id) as seat:
            seat.do("character.create", name=f"Sir {person.name[:3]}")
    with Seat(campaign.owner, campaign.id) as seat:
        fight = seat.do("fight.create", foes=foes)
        seat.do("fight.begin", fight=fight["key"])
    return fight["goto"]


def type_die(page, label, faces):
    page.locator("#prompts").get_by_role("textbox", name=label).fill(faces)
    page.keyboard.press("Enter")


def test_a_round_of_four_against_four_takes_five_clicks_or_one(new_campaign):
    campaign = new_campaign()
    people, phones = zip(*[campaign.player(name) for name in ("Ann", "Bob", "Cai", "Dee")], strict=True)
    path, pages = muster(campaign, "4 Saxons", *people), [campaign.gm, *phones]
    for page in pages:
        visit(page, path).evaluate(COUNT_CLICKS)

    def clicks_for_round(number):
        press(campaign.gm, f"Resolve round {number}")
        for page in pages:
            expect(page.locator("#fight-heading")).to_contain_text(f"Round {number + 1}")
        return sum(page.evaluate("[window.clicks, window.clicks = 0][0]") for page in pages)

    for phone in phones:
        phone.locator("#bar").get_by_role("button", name="Defend").click()
    expect(campaign.gm.locator("#board").get_by_text("Defends against")).to_have_count(4)
    assert (clicks_for_round(1), clicks_for_round(2)) == (5, 1)


def test_a_mounted_sixth_edition_fight_with_typed_dice_a_corrected_die_and_an_undo(new_campaign):
    campaign = new_campaign("sixth")
    person, ann = campaign.player("Ann")
    path = muster(campaign, "a knight", person)
    gm = visit(campaign.gm, path)
    for page in (gm, visit(ann, path)):
        page.get_by_label("I roll real dice").check()
        expect(page.locator("#dice-choice [data-pending]")).to_have_count(0)
    expect(ann.locator("#bar")).to_contain_text("Sir Ann charges")

    press(gm, "Resolve round 1")
    type_die(ann, "Sir Ann: Charge", "18")
    type_die(gm, "Knight: Charge", "9")
    type_die(gm, "damage to Sir Ann", "3 3 3 3 3 3")
    type_die(ann, "Sir Ann: DEX", "2")
    health = ann.locator("#board .health")
    expect(health).to_have_text("20/28")
    expect(ann.locator("#latest-round")).to_contain_text("for 18, less 10 armour: an 8-point wound")

    gm.get_by_role("link", name="correct it round by round").click()
    gm.get_by_role("link", name="Round 1", exact=True).click()
    live(gm).get_by_label("damage to Sir Ann").fill("3 3 3 3 3 1")
    press(gm, "Preview the correction")
    expect(gm.locator("#correction-preview")).to_contain_text("Sir Ann 20 → 22")
    expect(health).to_have_text("20/28")
    press(gm, "Apply the correction")
    expect(health).to_have_text("22/28")
    expect(ann.locator("#log")).to_contain_text("Morgan corrects Round 1")

    gm.wait_for_url(f"**{path}")
    press(live(gm), "Undo round 1")
    expect(health).to_have_text("28/28")
    press(gm, "Redo round 1")
    expect(health).to_have_text("22/28")


def test_a_server_that_dies_mid_round_carries_on_where_it_was(browsers):
    with seeded_server() as server:
        campaign = Campaign(server, Person(server, "Morgan").sign_up(server.first_start_link), browsers, "classic")
        person, ann = campaign.player("Ann")
        path = muster(campaign, "a Saxon", person)
        with Seat(campaign.owner, campaign.id) as seat:
            seat.do("fight.modify", fight=path.split("/")[-2], name="Asleep", amount=-30, who="foes")
        gm = visit(campaign.gm, path)
        visit(ann, path).get_by_label("I roll real dice").check()
        expect(ann.locator("#dice-choice [data-pending]")).to_have_count(0)
        press(gm, "Resolve round 1")
        type_die(ann, "Sir Ann: Lance", "20")
        expect(ann.locator("#prompts")).to_contain_text("damage to Saxon")

        server.kill()
        expect(ann.locator("#connection")).to_contain_text("Connection lost")
        type_die(ann, "damage to Saxon", "70")
        expect(ann.locator("#connection")).to_contain_text("Not saved yet: 1 change")
        server.start()
        expect(gm.locator("#log .round")).to_contain_text("for 70")
        expect(ann.locator("#connection")).to_be_empty()


def test_a_decided_fight_leads_to_its_end_which_closes_the_panels(new_campaign):
    campaign = new_campaign()
    person, ann = campaign.player("Ann")
    path = muster(campaign, "a Saxon", person)
    gm = visit(campaign.gm, path)
    visit(ann, path).locator("#bar").get_by_role("button", name="More…").click()
    expect(gm.locator("#bar .primary")).to_have_text("Resolve round 1")
    ann.locator("#panel").get_by_role("button", name="Yield").click()
    expect(gm.locator("#board")).to_contain_text("Yields")
    press(gm, "Resolve round 1")
    expect(gm.locator("#bar .primary")).to_have_text("End the fight…")
    press(gm, "End the fight…")
    press(gm, "End it and award the Glory")
    expect(ann.locator("#panel")).to_be_empty()
