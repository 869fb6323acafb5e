"""The guard, with a stub resolver. Judging an address opens no connection, and a sender meets only our receiver."""

import asyncio
import ssl
from datetime import UTC, datetime, timedelta

import pytest
from cryptography import x509
from cryptography.hazmat.primitives import hashes, serialization
from cryptography.hazmat.primitives.asymmetric import ec

from domain.refusal import Refusal
from services.bootstrap import open_services
from services.players.caller import Caller
from services.settings import CannotStart, Settings
from services.webhooks.guard import Guard, read_url
from services.webhooks.outbox import Outbox
from services.webhooks.sender import Sender
from services.webhooks.webhooks import Webhooks
from tests.services.webhooks.receiver import HANG

PUBLIC, PUBLIC_6 = "11.22.33.44", "2a00:1:2::3"
SECRET = "whsec_" + "c2VjcmV0" * 4
NOT_GLOBAL = """
    127.0.0.1 127.8.9.10 0.0.0.0 10.1.2.3 172.16.0.9 192.168.1.9 169.254.7.7 100.64.0.9 192.0.0.99 192.0.2.9 198.18.0.9
    224.0.0.9 240.0.0.9 255.255.255.255 :: ::1 fe80::9 fec0::9 fd12::9 ff0e::9 2001:db8::9 2001::9 3fff::9
    ::ffff:127.0.0.1 ::ffff:10.1.2.3 ::10.1.2.3 64:ff9b::10.1.2.3 64:ff9b:1::9 2002:a01:203::9
"""


def stub(*answers):
    """Each look-up gets the next answer. One look-up too many fails the test."""
    left = list(answers)

    async def resolve(_):
        answer = left.pop(0)
        if isinstance(answer, Exception):
            raise answer
        return answer

    return resolve


def judge(url, *answers, allowed=""):
    return asyncio.run(Guard(allowed, stub(*answers)).addresses(read_url(url)))


def send(url, *answers, allowed="127.0.0.1", seconds=20):
    return asyncio.run(Sender(Guard(allowed, stub(*answers)), seconds).send(url, SECRET, "msg_1", "{}"))


@pytest.mark.parametrize("address", NOT_GLOBAL.split())
def test_an_address_that_is_not_global_is_refused(address):
    literal = f"[{address}]" if ":" in address else address
    for url, answer in [("hooks.test", [address]), ("hooks.test", [PUBLIC, address]), (literal, [PUBLIC])]:
        with pytest.raises(Refusal, match="not public"):
            judge(f"https://{url}/", answer)


@pytest.mark.parametrize("host", ["localhost", "2130706433", "0x7f.1", "127.1"])
def test_a_host_counts_by_what_it_resolves_to(host):
    with pytest.raises(Refusal, match="not public"):
        judge(f"http://{host}/", ["127.0.0.1"])


def test_global_addresses_pass_and_the_host_can_allow_more():
    assert judge("https://hooks.test/", [PUBLIC_6, PUBLIC, f"::ffff:{PUBLIC}"]) == [PUBLIC_6, PUBLIC]
    assert judge("https://hooks.test/", ["10.1.2.3"], allowed=" ::1, 10.1.0.7/16 ") == ["10.1.2.3"]
    with pytest.raises(Refusal, match="--webhook-allow"):
        judge("https://hooks.test/", ["10.2.0.1"], allowed="10.1.0.0/16")
    with pytest.raises(CannotStart, match="addresses or networks"):
        Guard("on", stub())


def test_an_unknown_name_and_a_private_one_get_the_same_refusal():
    reasons = set()
    for answer in (OSError(), UnicodeError(), [], ["10.1.2.3"], ["fe80::9%eth0"]):
        with pytest.raises(Refusal) as refused:
            judge("https://hooks.test/", answer)
        reasons.add(refused.value.reason)
    assert len(reasons) == 1


@pytest.mark.parametrize(
    "url",
    [
        "",
        "hooks.test/kifu",
        "ftp://hooks.test/",
        "http://",
        "http://aki:word@hooks.test/",
        "http://[::1",
        "http://hooks.test:0/",
        "http://hooks.test:70000/",
        "http://hooks.test:x/",
        "http://hooks.test/\r\nA: b",
        "http://hooks .test/",
        "http://xn--/",
        "http://hooks.test/\0",
        "http://0177.0.0.1/",
        "http://h.test/\ud800",
    ],
)
def test_a_url_that_cannot_be_used_is_refused(url):
    with pytest.raises(Refusal, match="URL"):
        read_url(url)


def test_a_refused_registration_stores_nothing(tmp_path):
    async def check(app):
        guard = Guard(app.settings.webhook_allow, stub(["127.0.0.1"]))
        webhooks = Webhooks(app.log, app.hub, guard, Outbox(app.log, app.secret), app.secret)
        with pytest.raises(Refusal, match="not public"):
            await webhooks.create(Caller("aki"), "http://hooks.test/", None)

    with open_services(Settings(database=str(tmp_path / "kifu.db")), {}) as app:
        asyncio.run(check(app))
        assert app.log.database.last_position() == 0


def test_a_delivery_checks_the_name_again(receiver):
    failure = send(f"http://hooks.test:{receiver.port}/", ["127.0.0.1"], allowed="")
    assert "not public" in failure.reason and receiver.posts == []


def test_a_delivery_goes_to_the_address_that_was_checked_and_through_no_proxy(start_receiver, monkeypatch):
    receiver, proxy = start_receiver(), start_receiver()
    monkeypatch.setenv("http_proxy", proxy.url)
    monkeypatch.setenv("no_proxy", "")
    assert send(f"http://hooks.test:{receiver.port}/kifu?a=1", ["127.0.0.1"]) is None
    assert [(post.path, post.headers["host"]) for post in receiver.posts] == [
        ("/kifu?a=1", f"hooks.test:{receiver.port}")
    ]
    assert proxy.posts == []


@pytest.mark.parametrize("status", [301, 302, 307, 308])
def test_a_redirect_is_a_failure(receiver, status):
    receiver.script = [status]
    assert send(receiver.url).reason == f"The receiver answered {status}." and len(receiver.posts) == 1


def test_a_silent_receiver_times_out(receiver):
    receiver.status = HANG
    assert send(receiver.url, seconds=0.2).reason == "The receiver did not answer within 0.2 s."


def test_a_certificate_must_be_for_the_name(start_receiver, tmp_path, monkeypatch):
    key, name = ec.generate_private_key(ec.SECP256R1()), x509.Name.from_rfc4514_string("CN=hooks.test")
    now, day, pem = datetime.now(UTC), timedelta(days=1), serialization.Encoding.PEM
    builder = x509.CertificateBuilder(name, name, key.public_key(), 1, now - day, now + day)
    signed = builder.add_extension(x509.SubjectAlternativeName([x509.DNSName("hooks.test")]), False)
    private = key.private_bytes(pem, serialization.PrivateFormat.PKCS8, serialization.NoEncryption())
    (file := tmp_path / "hooks.pem").write_bytes(signed.sign(key, hashes.SHA256()).public_bytes(pem) + private)
    tls = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    tls.load_cert_chain(file)
    monkeypatch.setenv("SSL_CERT_FILE", str(file))
    receiver = start_receiver(tls=tls)
    assert "certificate" in send(f"https://other.test:{receiver.port}/", ["127.0.0.1"]).reason
    assert send(f"https://hooks.test:{receiver.port}/", ["127.0.0.1"]) is None
    assert len(receiver.posts) == 1
