"""What a host can set. Each field is a flag of `kifu serve`, and a KIFU_ environment variable."""

import re
from typing import Annotated

import msgspec

from domain.shape import doc


class CannotStart(Exception):
    """A setting that cannot work, with a sentence that says what to do."""


class Settings(msgspec.Struct, frozen=True):
    host: Annotated[str, doc("The address to listen on.")] = "127.0.0.1"
    port: Annotated[int, doc("The port to listen on. 0 picks a free one.", ge=0, le=65535)] = 8000
    database: Annotated[str, doc("An SQLite file, or a postgresql:// URL.")] = "kifu.db"
    redis: Annotated[str, doc("A redis:// URL, through which nodes wake each other.")] = ""
    workers: Annotated[int, doc("Processes that share the port. More than one needs --redis.", ge=1)] = 1
    sheets: Annotated[str, doc("A folder of Next Station sheets of your own.")] = ""
    games: Annotated[str, doc("More games, as module:name with commas between.")] = ""
    admin_token: Annotated[str, doc("The admin's token, 16 characters or more. There is no default.")] = ""
    registration: Annotated[bool, doc("Whether anyone may create a player.")] = True
    jwt_issuer: Annotated[str, doc("Accept JWTs from this issuer.")] = ""
    jwt_audience: Annotated[str, doc("The audience that those JWTs must name.")] = ""
    jwt_jwks: Annotated[str, doc("The URL of the issuer's key set.")] = ""
    rate_limit: Annotated[bool, doc("Off lifts the rates, the limit on guessing passwords, and the quotas.")] = True
    request_rate: Annotated[str, doc("Requests for each player, or each address without a token.")] = "30000/minute"
    registration_rate: Annotated[str, doc("New players for each address.")] = "2000/hour"
    sockets_per_player: Annotated[int, doc("Open sockets and streams for each player, on each worker.", ge=1)] = 200
    sockets_per_address: Annotated[int, doc("The same, for each address without a token.", ge=1)] = 2000
    open_matches: Annotated[int, doc("Unfinished matches for each player.", ge=1)] = 500
    events_per_match: Annotated[int, doc("Moves stop at this many events, and undo at half of it.", ge=2)] = 100_000
    trusted_proxies: Annotated[str, doc("Addresses or networks whose X-Forwarded-For counts, with commas between.")] = (
        ""
    )
    webhook_allow: Annotated[str, doc("Private addresses or networks open to webhooks, with commas between.")] = ""
    webhook_timeout: Annotated[float, doc("Seconds that a webhook's receiver has to answer.", gt=0)] = 15.0
    webhook_retry: Annotated[float, doc("Seconds before a webhook's first retry. Later waits grow.", gt=0)] = 5.0
    heartbeat: Annotated[float, doc("Seconds between heartbeats on a quiet socket or stream.", gt=0)] = 15.0
    log_level: Annotated[str, doc("debug, info, warning or error. info logs each request.")] = "warning"
    dev: Annotated[bool, doc("Show exceptions in full, in the log and in replies. They may hold secrets.")] = False
    work_rate: Annotated[str, doc("Units of work for each caller: past views, records, forks.")] = "2000000/minute"
    jwt_name_claim: Annotated[str, doc("The JWT claims to take a name from, with commas between.")] = (
        "name,preferred_username,user_metadata.full_name,user_metadata.name,user_metadata.user_name,nickname"
    )
    public_url: Annotated[str, doc("The address at which people reach kifu, if a proxy hides it from kifu.")] = ""
    signing_key: Annotated[str, doc("A file with your own Ed25519 key, in PEM or as a JWK, to sign with.")] = ""
    next_signing_key: Annotated[str, doc("A file with a key to hold ready for `kifu rotate-key FILE`.")] = ""

    def __post_init__(self) -> None:
        for name, value in msgspec.structs.asdict(self).items():
            # A value from a file often ends in a line break. A path may mean its spaces.
            if isinstance(value, str) and (name != "database" or "://" in value):
                msgspec.structs.force_setattr(self, name, value.strip())
        if re.match(r"\s*(host|hostaddr|port|dbname|user|password|service)\s*=", self.database, re.IGNORECASE):
            # It would be taken for the name of a new SQLite file.
            raise CannotStart("Write --database as a URL: postgresql://USER:PASSWORD@HOST/NAME.")
