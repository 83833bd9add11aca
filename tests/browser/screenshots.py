"""`scripts/screenshots`: pictures of the demo campaign."""

import sys
from io import BytesIO
from pathlib import Path

from PIL import Image
from playwright.sync_api import expect

from benchmarks.client import Person

from .browsers import LAPTOP, PHONE, Browsers, chromium, live, press, seeded_server, visit

GAP = 24


def side_by_side(path, *pages):
    shots = [Image.open(BytesIO(page.screenshot())) for page in pages]
    size = (sum(shot.width + GAP for shot in shots) - GAP, max(shot.height for shot in shots))
    picture, left = Image.new("RGBA", size), 0
    for shot in shots:
        picture.paste(shot, (left, 0))
        left += shot.width + GAP
    picture.quantize(128).save(path, optimize=True)


def main(folder):
    folder.mkdir(parents=True, exist_ok=True)
    with seeded_server() as server, chromium() as browser:
        owner, browsers = Person(server, "GM").sign_up(server.first_start_link), Browsers(browser)
        home = owner.submit("/", "/demo/").url.path
        player = Person(server, "Player").sign_up(owner.invitation(int(home.split("/")[2])))
        gm = visit(browsers.open(server, LAPTOP, owner), home)
        phone = visit(browsers.open(server, PHONE | {"viewport": {"width": 390, "height": 900}}, player), home)
        phone.locator("#knights a.knight").first.click()
        press(live(phone), "Play this knight")
        for page in (gm, phone):
            page.get_by_text("To the fight").click()
            live(page)
        press(gm, "Resolve round 1")
        gm.locator("#log .round summary").first.click()
        press(gm, "Forecast this fight")
        expect(gm.locator("#forecast")).to_contain_text("1,000 fights")
        gm.evaluate("document.querySelectorAll('main, .controls').forEach((part) => part.scrollTo(0, 0))")
        side_by_side(folder / "fight.png", gm, phone)


if __name__ == "__main__":
    main(Path(sys.argv[1]))
