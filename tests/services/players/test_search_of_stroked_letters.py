"""Some accents are part of their letter in Unicode, and a person without the key leaves them out all the same."""

from tests.services.players.logins import found, unique


def test_a_name_is_found_with_and_without_its_strokes(sqlite_server):
    mark = unique("x")
    typed = {"Søren": "soren", "Łukasz": "LUKASZ", "Đặng": "dang", "Işık": "isik", "Sæther": "saether"}
    for name, plain in typed.items():
        player = sqlite_server.player(f"{name} {mark}")

        for search in (name, plain):
            assert [each["id"] for each in found(sqlite_server, f"{search} {mark}")] == [player.id], search
