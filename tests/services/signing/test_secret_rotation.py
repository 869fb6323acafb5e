"""What a new store secret ends, and what it leaves alone. A node on a copy of the store stands for an old backup."""

import pytest
from standardwebhooks import Webhook

from domain.refusal import Refusal
from services.challenges.challenges import first_day_dealt_after
from services.signing.store_secrets import rotate_secret
from tests.api.cli.commands import succeeds
from tests.harness import TOKYO, Client, refusal
from tests.services.history.matches import finished
from tests.services.webhooks.receiver import WEBHOOK_FLAGS

pytestmark = pytest.mark.long

DAY = 24 * 3600
CHALLENGE = f"/v1/games/{TOKYO}/challenge"
PASSWORD = "a long password"


@pytest.fixture
def node(start_node, short_notice):
    return start_node(**WEBHOOK_FLAGS)


@pytest.fixture
def start_copy(node, start_node, tmp_path):
    def start():
        succeeds("backup", tmp_path / "copy.db", "--database", node.database)
        return start_node(tmp_path / "copy.db", clock=node.clock, **WEBHOOK_FLAGS)

    return start


def rotate(node):
    since = rotate_secret(node.services.log.database, node.clock)
    node.call(node.services.keyring.poll)
    node.clock.time = since
    return since


def seconds_to_midnight(node):
    return DAY - node.clock.now() % (1000 * DAY) / 1000


@pytest.mark.parametrize("seconds_before_midnight", [3600, 0.011, 0.01, 0.005])
def test_published_deals_stay_and_an_old_backup_knows_no_later_one(node, start_copy, seconds_before_midnight):
    copy = start_copy()
    node.clock.advance(seconds_to_midnight(node) + DAY - seconds_before_midnight)
    shown = node.anonymous.get(CHALLENGE)
    past = node.anonymous.get(CHALLENGE, day="2020-02-02")

    first_new_day = first_day_dealt_after(rotate(node))

    assert node.anonymous.get(CHALLENGE, day=shown["day"])["nextCommitment"] == shown["nextCommitment"]
    assert node.anonymous.get(CHALLENGE, day=shown["day"])["commitment"] == shown["commitment"]
    for _ in range(4):
        announced = node.anonymous.get(CHALLENGE)["nextCommitment"]
        node.clock.advance(DAY)
        real, guessed = node.anonymous.get(CHALLENGE), copy.anonymous.get(CHALLENGE)
        assert node.player().post(CHALLENGE)["commitment"] == real["commitment"] == announced
        assert (real["commitment"] == guessed["commitment"]) == (real["day"] < first_new_day)
    assert past["seed"] and node.anonymous.get(CHALLENGE, day=past["day"]) == past


def test_invites_are_replaced_and_an_old_backup_makes_no_new_one(node, start_copy):
    organiser = node.player()
    id = organiser.post("/v1/tournaments", name="Cup", game=TOKYO, format="SWISS", tableSize=2, rounds=1)["id"]
    path = f"/v1/tournaments/{id}/invites"
    (old,) = organiser.post(path, names=["Ben"])["invites"]
    copy = start_copy()

    rotate(node)

    forged = organiser.on(copy).post(path, names=["Cho"])["invites"][0]
    organiser.post(path, names=["Cho"])
    for invite in (old, forged):
        assert (
            refusal(node.anonymous.post, "/v1/invites/redeem", code=invite["code"]).problem["key"] == "invite-replaced"
        )
    codes = [invite["code"] for invite in organiser.get(path)["invites"]]
    assert [node.anonymous.post("/v1/invites/redeem", code=code)["name"] for code in codes] == ["Ben", "Cho"]


def test_recovery_links_and_tickets_end_and_new_ones_work(node):
    aki = node.player()

    def link():
        return node.admin.post(f"/v1/players/{aki.id}/recovery-link")["code"]

    def redeem(code):
        return node.anonymous.post("/v1/sessions/recovery-link", code=code, handle="aki", password=PASSWORD)

    def holder(ticket):
        return node.call(node.services.access.ticket_holder, ticket, "").player

    old_link, old_ticket = link(), aki.post("/v1/tickets")["ticket"]
    assert holder(old_ticket) == aki.id

    rotate(node)

    with pytest.raises(Refusal, match="ticket is unknown"):
        holder(old_ticket)
    assert holder(aki.post("/v1/tickets")["ticket"]) == aki.id
    assert refusal(redeem, old_link).problem["key"] == "no-such-recovery-link"
    assert redeem(link())["id"] == aki.id


def test_a_webhook_keeps_its_secret_and_an_old_backup_knows_no_new_ones(receiver, node, start_copy):
    aki = node.player()
    copy = start_copy()

    def add(player, name):
        return player.post("/v1/me/webhooks", key=name, url=f"{receiver.url}/{name}", events=["YOUR_TURN"])

    before = add(aki, "before")
    assert add(aki.on(copy), "before")["secret"] == before["secret"]

    rotate(node)
    after, guessed = add(aki, "after"), add(aki.on(copy), "after")
    rotate(node)

    assert after["id"] == guessed["id"] and after["secret"] != guessed["secret"]
    assert (add(aki, "before"), add(aki, "after")) == (before, after)
    aki.post("/v1/matches", game=TOKYO, seats=1)
    posts = {post.path: post for post in receiver.first(2)}
    for path, hook in (("/before", before), ("/after", after)):
        assert Webhook(hook["secret"]).verify(posts[path].body, posts[path].headers)["type"] == "match.your_turn"


def test_a_retry_across_a_rotation_takes_effect_once_and_gets_the_same_reply(node):
    aki, ben = node.player(), node.player()
    id = finished(aki, ben)

    def send():
        return [
            aki.post("/v1/matches", key="match", game=TOKYO, seats=2)["id"],
            aki.post(f"/v1/matches/{id}/chat", key="chat", text="Good game"),
            aki.post("/v1/me/account", key="login", handle="aki", password=PASSWORD),
            aki.post("/v1/me/tokens", key="token")["token"],
        ]

    first = send()

    rotate(node)

    assert send() == first
    assert Client(node, first[-1]).get("/v1/me")["id"] == aki.id


def test_players_meet_across_a_rotation(node):
    aki, ben = node.player(), node.player()
    id = finished(aki, ben)
    rematch, seek = aki.post(f"/v1/matches/{id}/rematch"), aki.post("/v1/seeks", game=TOKYO, seats=2)

    rotate(node)

    assert ben.post(f"/v1/matches/{id}/rematch")["id"] == rematch["id"]
    assert ben.post("/v1/seeks", game=TOKYO, seats=2)["id"] == seek["id"]


def test_a_restore_keeps_every_secret(node, start_node, database, tmp_path):
    node.player()
    rotate(node)
    node.clock.advance(3 * DAY)
    target = database if "://" in database else tmp_path / "copy.db"

    succeeds("restore", node.database, "--database", target)

    assert start_node(target, clock=node.clock).anonymous.get(CHALLENGE) == node.anonymous.get(CHALLENGE)


def test_the_command_returns_when_a_running_node_uses_the_secret_and_says_what_to_renew(start):
    node = start()
    aki = node.player()
    code = node.admin.post(f"/v1/players/{aki.id}/recovery-link")["code"]

    said = succeeds("rotate-secret", "--database", node.database)

    refused = refusal(node.anonymous.post, "/v1/sessions/recovery-link", code=code, handle="aki", password=PASSWORD)
    assert refused.problem["key"] == "no-such-recovery-link"
    assert all(each in said for each in ("Tournament invites", "Recovery links", "Webhooks", "kifu rotate-key"))
