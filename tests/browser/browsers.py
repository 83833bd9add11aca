"""Chromium, and people in it."""

import shutil
import sys
from contextlib import contextmanager
from pathlib import Path

from playwright.sync_api import expect, sync_playwright

from benchmarks.server import running_server

LAPTOP = {"viewport": {"width": 1440, "height": 900}}
PHONE = {"viewport": {"width": 390, "height": 844}, "has_touch": True, "is_mobile": True}
QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-sync", "--disable-quic"]
NETWORK_NOISE = ("WebSocket", "htmx:ws:error", "Failed to load resource")
expect.set_options(timeout=20_000)


@contextmanager
def chromium():
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=shutil.which("chromium"), args=QUIET)


class Browsers:
    """Each person has a browser context of his own. Script errors and policy violations gather in `problems`."""

    def __init__(self, browser):
        self.browser, self.contexts, self.problems = browser, [], []

    def open(self, server, device, person=None, **options):
        context = self.browser.new_context(base_url=server.url, **device, **options)
        self.contexts.append(context)
        context.set_default_timeout(20_000)
        if person:
            context.add_cookies([{"name": "sessionid", "value": person.http.cookies["sessionid"], "url": server.url}])
        return self.watch(context.new_page())

    def watch(self, page):
        page.on("pageerror", lambda error: self.problems.append(str(error)))
        page.on("console", self._note)
        return page

    def _note(self, note):
        if note.type == "error" and not any(words in note.text for words in NETWORK_NOISE):
            self.problems.append(note.text)

    def close(self):
        for context in self.contexts:
            context.close()


def visit(page, path):
    page.goto(path)
    return live(page)


def live(page):
    expect(page.locator("body")).to_have_attribute("data-connection", "live")
    return page


def press(page, name):
    page.get_by_role("button", name=name, exact=True).click()


def fits(page):
    """Whether it needs no sideways scrolling."""
    return page.evaluate("document.documentElement.scrollWidth <= document.documentElement.clientWidth")


def open_the_book(page, home):
    """Download it, and open the file."""
    with visit(page, f"{home}chronicle/share/").expect_download(timeout=120_000) as download:
        page.get_by_role("link", name="Download the book").click()
    file = download.value.path()
    page.goto(file.rename(file.with_suffix(".html")).as_uri())
    return page


def seeded_server():
    return running_server(sys.executable, "-P", Path(__file__).with_name("seeded_pendragon.py"))
