"""The bounded cache holds what cachetools' LRUCache would."""

from random import Random

from cachetools import LRUCache

from services.recent import Recent


def test_it_holds_what_an_lru_cache_would():
    chance, ours, theirs = Random(0), Recent(40, len), LRUCache(40, len)
    for _ in range(3000):
        key, action = chance.randrange(15), chance.choice(["keep", "keep", "use", "peek", "drop"])
        if action == "keep":
            value = "x" * chance.randint(1, 12)
            ours.keep(key, value)
            theirs.pop(key, None)
            theirs[key] = value
        elif action == "use":
            assert ours.use(key) == theirs.get(key)
        elif action == "peek":
            assert (ours.peek(key) is not None) == (key in theirs)
        else:
            ours.drop(key)
            theirs.pop(key, None)
        assert len(ours) == len(theirs)


def test_a_value_that_outweighs_the_room_stays_alone_until_the_next():
    cache = Recent(5, len)
    cache.keep("small", "x")
    cache.keep("large", "x" * 9)
    assert (cache.peek("small"), len(cache)) == (None, 1)

    cache.keep("first", "xx")
    cache.keep("second", "xxx")
    assert [cache.peek(key) for key in ("large", "first", "second")] == [None, "xx", "xxx"]
