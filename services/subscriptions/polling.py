"""Wakes subscribers from the store itself, for the changes of which no message came."""

from services.hub import Hub
from services.store.event_store import EventStore

_TOPICS_AT_ONCE = 250


async def wake_from_log(hub: Hub, log: EventStore, topics: list[str]) -> None:
    """Catch up without any message, and notice a store that has gone back in time.

    A topic that is no stream has version 0, and is simply woken.
    """
    for start in range(0, len(topics), _TOPICS_AT_ONCE):
        # Taken before the query, because this node may get ahead of its answer.
        known = {topic: (hub.head(topic), hub.shown(topic)) for topic in topics[start : start + _TOPICS_AT_ONCE]}
        for topic, tip in (await log.tips(known)).items():
            heard, shown = known[topic]
            if tip.version < heard or tip.contradicts(shown):
                hub.rewind(topic)
            hub.wake(topic, tip.version)
