from playwright.sync_api import expect

from benchmarks.client import PASSWORD

from .browsers import LAPTOP, PHONE, fits, live, press, seeded_server

LONGEST_FIGHT = 40


def sign_up(page, link, name, button):
    page.goto(link)
    page.get_by_label("Your name").fill(name)
    page.get_by_label("Password").fill(PASSWORD)
    press(page, button)


def test_from_the_first_start_link_to_the_chronicle(browsers):
    with seeded_server() as server:
        gm, ann, bob = (browsers.open(server, device) for device in (LAPTOP, PHONE, PHONE))
        sign_up(gm, server.first_start_link, "Morgan", "Create my account")
        gm.get_by_label("Name").fill("Salisbury")
        press(gm, "Start it")
        gm.get_by_role("link", name="Members").click()
        press(live(gm), "Make an invitation")
        link = gm.locator("input.link").input_value()

        for page, name, knight in ((ann, "Ann", "Sir Alan"), (bob, "Bob", "Sir Bors")):
            sign_up(page, link, name, "Join the table")
            live(page).get_by_label("Name", exact=True).fill(knight)
            press(page, "Start from a ready knight")
            page.wait_for_url("**/characters/**")
            # Large and hale enough that the bandits cannot win.
            for label, value in (("Sword", "20"), ("SIZ", "30"), ("CON", "30")):
                live(page).get_by_role("textbox", name=label, exact=True).fill(value)
                page.keyboard.press("Tab")
            expect(page.locator("#sheet-health")).to_contain_text("60/60")
            assert fits(page)
        expect(gm.locator(".presence .here")).to_have_count(3)

        gm.get_by_role("link", name="Table", exact=True).click()
        live(gm).get_by_label("Foes").fill("2 bandits")
        gm.get_by_label("Title").fill("Trouble on the road")
        press(gm, "Prepare the fight")
        gm.wait_for_url("**/fights/**")
        press(live(gm), "Begin the fight")
        for page in (ann, bob):
            page.get_by_text("To the fight").click()
            live(page).locator("#bar").get_by_role("button", name="Attack").first.click()
            expect(page.locator("#board")).to_contain_text("Looks unhurt")
        expect(gm.locator("#bar")).to_contain_text("Nobody is keeping the table waiting")

        for number in range(1, LONGEST_FIGHT):
            press(gm, f"Resolve round {number}")
            expect(gm.locator("#bar")).to_contain_text(f"Undo round {number}")
            for page in (ann, bob):
                expect(page.locator("#latest-round h3")).to_have_text(f"Round {number}")
            if "Only the knights are left" in gm.locator("#bar").inner_text():
                break
        assert fits(ann)
        press(gm, "End the fight…")
        gm.get_by_label("Glory for Sir Alan").fill("25")
        press(gm, "End it and award the Glory")

        expect(ann.locator("#fight-heading")).to_contain_text("Over")
        ann.get_by_role("link", name="Chronicle").click()
        expect(ann.locator("#timeline")).to_contain_text("Sir Alan gains 25 Glory")
        ann.get_by_role("link", name="Trouble on the road", exact=True).click()
        first = ann.locator("#rounds .round").first
        first.locator("summary").first.click()
        expect(first.get_by_text("Sword 20").first).to_be_visible()
        assert "Traceback" not in server.output.read_text()
