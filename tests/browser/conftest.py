import pytest

from benchmarks.client import Person

from .browsers import LAPTOP, PHONE, Browsers, chromium, seeded_server


# Playwright's event loop would upset Django's checks in other tests, so it lasts only as long as this package's.
@pytest.fixture(scope="package")
def browser():
    with chromium() as launched:
        yield launched


@pytest.fixture(scope="package")
def site():
    """One server for many tests, and its owner."""
    with seeded_server() as server:
        yield server, Person(server, "Morgan").sign_up(server.first_start_link)
        assert "Traceback" not in server.output.read_text(), server.output.read_text()


@pytest.fixture
def browsers(browser):
    opened = Browsers(browser)
    yield opened
    opened.close()
    assert not opened.problems


@pytest.fixture
def new_campaign(site, browsers):
    return lambda edition="classic": Campaign(*site, browsers, edition)


class Campaign:
    """A new campaign on the shared server. `gm` is the GM's page, at laptop width."""

    def __init__(self, server, owner, browsers, edition):
        self.server, self.owner, self.browsers = server, owner, browsers
        self.id = owner.found(edition)
        self.path = f"/c/{self.id}/"
        self.gm = browsers.open(server, LAPTOP, owner)

    def player(self, name):
        """A new player, and his page at phone width."""
        person = Person(self.server, f"{name}{self.id}").sign_up(self.owner.invitation(self.id))
        return person, self.browsers.open(self.server, PHONE, person)
