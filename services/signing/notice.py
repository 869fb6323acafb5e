"""A new key or secret is stored a little before it takes effect, so that all nodes change over at one moment."""

import time

from services.ambient import Clock

NOTICE_SECONDS = 3
POLL_SECONDS = NOTICE_SECONDS / 6
"""How often a node looks for a change."""


def end_of_notice(clock: Clock) -> int:
    """The time at which a change that is stored now takes effect."""
    return clock.now() + round(1000 * NOTICE_SECONDS)


def wait_until(moment: int, clock: Clock) -> None:
    """It blocks, for no longer than one notice."""
    time.sleep(min(max(0, moment - clock.now()) / 1000, NOTICE_SECONDS))
