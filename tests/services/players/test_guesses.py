"""Guessing is slowed by handle and by address, and a stranger cannot lock the owner out."""

from collections import Counter
from functools import partial

import pytest

from services.players import guesses
from tests.harness import at_once, refusal
from tests.services.players.logins import NEW_PASSWORD, PASSWORD, signed_in, unique, with_login
from tests.system.pair import two_nodes

WRONG, SLOWED = "UNAUTHENTICATED", "RATE_LIMITED"


@pytest.fixture(scope="module")
def guarded(postgres):
    """Two nodes with no Redis, so that only the store can share their counts."""
    with two_nodes(postgres.new_database(), rate_limit="on", trusted_proxies="127.0.0.1") as started:
        yield started


def guess(client, handle, password="wrong"):
    return refusal(client.post, "/v1/sessions", handle=handle, password=password).code


@pytest.mark.parametrize("exists", [True, False])
def test_an_address_gets_ten_guesses_at_a_handle_on_all_nodes_whether_or_not_it_exists(guarded, visitor, exists):
    handle = with_login(guarded[0]).handle if exists else unique("nobody")
    first = visitor(guarded[0])
    both = [first, visitor(guarded[1], first.address)]

    codes = [guess(both[n % 2], handle.upper() if n % 3 else handle) for n in range(guesses.GUESSES_AT_A_HANDLE)]

    assert codes == [WRONG] * (guesses.GUESSES_AT_A_HANDLE - 1) + [SLOWED]
    assert guess(first, handle, PASSWORD) == SLOWED


def test_guesses_sent_at_once_get_no_more(guarded, visitor):
    handle, stranger = with_login(guarded[0]).handle, visitor(guarded[0])

    codes = Counter(at_once([partial(guess, stranger, handle)] * 30))

    assert codes[WRONG] == guesses.GUESSES_AT_A_HANDLE - 1


def test_an_attack_from_many_addresses_leaves_each_one_guess_and_the_owner_gets_in(guarded, visitor):
    aki = with_login(guarded[0])

    codes = [guess(visitor(guarded[n % 2]), aki.handle) for n in range(guesses.GUESSES_OF_AN_ATTACK + 2)]

    assert codes[-4:] == [WRONG, SLOWED, SLOWED, SLOWED]
    assert visitor(guarded[0]).post("/v1/sessions", handle=aki.handle, password=PASSWORD)["id"] == aki.id


def test_one_address_cannot_try_a_password_on_many_handles(guarded, visitor):
    stranger = visitor(guarded[0])

    codes = [guess(stranger, unique("anyone")) for _ in range(guesses.GUESSES_BY_AN_ADDRESS)]

    assert codes[-2:] == [WRONG, SLOWED] and guess(visitor(guarded[0]), "anyone") == WRONG


def test_the_wait_is_stated_and_ends_and_spares_the_recovery_code(start_node):
    node = start_node(rate_limit=True)
    aki, ben = with_login(node), with_login(node)
    for player in (aki, ben):
        for _ in range(guesses.GUESSES_AT_A_HANDLE):
            guess(node.anonymous, player.handle)
    node.clock.advance(guesses.GUESS_SECONDS - 7)

    refused = node.http.post("/v1/sessions", json={"handle": aki.handle, "password": PASSWORD})
    recovery = {"handle": ben.handle, "recoveryCode": ben.recovery_code, "password": NEW_PASSWORD}

    assert (refused.status_code, refused.headers["Retry-After"]) == (429, "7")
    assert node.anonymous.post("/v1/sessions/recover", **recovery)["id"] == ben.id
    node.clock.advance(7)
    assert signed_in(node, aki.handle).id == aki.id


def test_a_stolen_token_guesses_no_faster(start_node):
    aki = with_login(start_node(rate_limit=True))

    codes = [refusal(aki.post, "/v1/me/close", password="wrong").code for _ in range(guesses.GUESSES_AT_A_HANDLE)]

    assert codes[-2:] == ["FORBIDDEN", SLOWED]
