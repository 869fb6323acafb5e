"""Counts the bytes that each reader of a match is sent."""

import gzip
from contextlib import ExitStack
from dataclasses import dataclass

from tests.harness import play_on


@dataclass
class Traffic:
    """Totals for one reader, without the first message. `gzip` is what the whole views would shrink to."""

    moves: int = 0
    whole: int = 0
    gzip: int = 0
    patch: int = 0


def traffic_of_a_match(server, game, seats, options, seed=0):
    """Play random moves to the end, each after all have read the last. Gives each seat's, and then a spectator's."""
    id, players = server.match(game, seats, options=options)
    with ExitStack() as stack:

        def opened(client, patch):
            request = server.http.stream("GET", f"/v1/matches/{id}/watch?patch={patch}", headers=client.headers)
            messages = (line[6:].encode() for line in stack.enter_context(request).iter_lines() if line[:6] == "data: ")
            next(messages)
            return messages

        readers = [(Traffic(), opened(each, "false"), opened(each, "true")) for each in (*players, server.anonymous)]
        match = players[0].match(id)
        while match["status"] == "ACTIVE":
            match = play_on(id, players, 1, seed=f"{seed} {match['version']}")
            for traffic, wholes, patches in readers:
                whole = next(wholes)
                traffic.moves += 1
                traffic.whole += len(whole)
                traffic.gzip += len(gzip.compress(whole, compresslevel=1))
                traffic.patch += len(next(patches))
    return [traffic for traffic, _, _ in readers]
