"""The pace of an account's commands, and what a socket does when the database or a page fails it."""

from unittest.mock import AsyncMock

import pytest
from django.db import OperationalError

from campaigns.live import consumer, pace, regions, room
from campaigns.live.consumer import TRY_AGAIN

from .sockets import converse, do


def test_an_account_may_send_a_burst_and_then_keeps_the_pace(monkeypatch, settings):
    settings.COMMANDS_PER_SECOND, now = 4, 1000.0
    monkeypatch.setattr(pace, "_paid_up", {})
    monkeypatch.setattr(pace, "monotonic", lambda: now)
    assert [pace.seconds_to_wait(1) for _ in range(22)] == [0] * 20 + [0.25, 0.5]
    assert pace.seconds_to_wait(2) == 0
    now += 3600
    assert [pace.seconds_to_wait(1) for _ in range(21)] == [0] * 20 + [0.25]


def say(text):
    return do("say", text, text=text)


def test_a_socket_waits_as_long_as_the_pace_asks(shared, monkeypatch, settings):
    settings.COMMANDS_PER_SECOND, sleep = 1, AsyncMock()
    monkeypatch.setattr(pace, "_paid_up", {})
    monkeypatch.setattr(pace, "monotonic", lambda: 0.0)
    monkeypatch.setattr(consumer, "sleep", sleep)
    assert converse(shared.ann, *map(say, "abcefgh")) == [{"id": letter} for letter in "abcefgh"]
    assert [call.args for call in sleep.await_args_list] == [(1,), (2,)]


@pytest.mark.parametrize(
    ("failures", "heard", "stored"), [(1, [{"id": "first"}, {"id": "second"}], 2), (2, [TRY_AGAIN], 0)]
)
def test_a_locked_database_is_tried_again_and_no_later_command_overtakes(shared, monkeypatch, failures, heard, stored):
    errors, execute = [OperationalError("database is locked")] * failures, room.execute

    def locked(*command):
        if errors:
            raise errors.pop()
        return execute(*command)

    monkeypatch.setattr(room, "execute", locked)
    assert converse(shared.ann, say("first"), say("second")) == heard
    assert len(shared.stored.log) == stored


def test_a_page_that_cannot_be_drawn_does_not_make_a_stored_command_look_failed(shared, monkeypatch, caplog):
    monkeypatch.setitem(regions._REGIONS, "broken", [])
    regions.region("broken", "broken", personal=True)(lambda view: 1 / 0)
    assert converse(shared.ann, {"type": "look", "page": "broken"}, say("hail")) == [{"looking": True}, {"id": "hail"}]
    assert ("hail" in shared.told, "could not be drawn" in caplog.text) == (True, True)
