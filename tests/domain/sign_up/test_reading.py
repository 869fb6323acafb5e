"""Lists with made-up people. The headings of other tools' exports are written from memory."""

import json
from contextlib import suppress
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from domain.refusal import Refusal
from domain.sign_up.choices import Choices
from domain.sign_up.reading import read_array, read_file, read_pasted, read_text

FILES = Path(__file__).with_name("lists")
EXPECTED = json.loads((FILES / "expected.json").read_text("utf-8"))["files"]
MORE = json.loads((FILES / "more.json").read_text("utf-8"))["lists"]
BOTH = ["Ida Holm", "Tom Vance"]


def read(text, reader=read_text, **choices):
    return reader(text, Choices(**choices), 64)


def shown(reading):
    return [entry.name for entry in reading.entries if entry.is_entered]


@pytest.mark.parametrize("name", EXPECTED)
def test_the_sample_files(name):
    reading = read((FILES / name).read_bytes(), read_file)
    assert shown(reading) == EXPECTED[name]["names"]
    assert EXPECTED[name]["mayAsk"] or not reading.refusal


@pytest.mark.parametrize("case", MORE, ids=range(len(MORE)))
def test_more_lists_are_read_rightly_or_asked_about(case):
    text, encoding = case["text"], case["encoding"]
    reading = read(text.encode(encoding), read_file) if encoding else read(text, read_pasted)
    assert (case["mayAsk"] and reading.refusal) or reading.names() == case["names"]


@pytest.mark.parametrize(
    "headings",
    [
        *("Prénom;Nom", "PRENOM;Nom de famille", "Nome;Cognome", "Vorname;Name", "Vorname;Nachname", "Name;Surname"),
        *("Nombre;Apellidos", "Nome;Sobrenome", "Voornaam;Achternaam", "Imię;Nazwisko", "Jméno;Příjmení", "Ad;Soyad"),
        *("Förnamn;Efternamn", "Fornavn;Etternavn", "Etunimi;Sukunimi", "Имя;Фамилия", "Όνομα;Επώνυμο", "First;Last"),
        *(
            "first_name;last_name",
            "firstName;lastName",
            "Name (First);Name (Last)",
            "Prénom / First name;Nom / Last name",
        ),
        *("What is your first name?;And your last name? *", "Player name;Surname"),
    ],
)
def test_a_name_in_two_columns_in_either_order(headings):
    given_name, family_name = headings.split(";")
    assert read(f"{headings}\nIda;Holm\nTom;Vance").names() == BOTH
    assert read(f"No.;{family_name};{given_name}\n1;Holm;Ida\n2;Vance;Tom").names() == BOTH


@pytest.mark.parametrize(
    "heading",
    [
        *("Nom et prénom", "Nome e cognome", "Vor- und Nachname", "Nombre y apellidos", "Nome completo", "Naam", "ФИО"),
        *(
            "Imię i nazwisko",
            "Jméno a příjmení",
            "För- och efternamn",
            "Navn",
            "お名前",
            "氏名（漢字）",
            "参加者名",
            "您的姓名",
        ),
        *(
            "성명",
            "참가자 이름",
            "What's your name?",
            "Name (as you want it shown)",
            "Teilnehmer*in",
            "Wie ist dein Name?",
        ),
    ],
)
def test_a_whole_name_in_one_column(heading):
    assert (
        read(f"Team name\t{heading}\tE-mail\nRed Fox\tIda Holm\ti@x.org\nBlue Jay\tTom Vance\tt@x.org").names() == BOTH
    )


EXPORTS = {
    "Microsoft Forms": """ID,Start time,Completion time,Email,Name,Last modified time,Your name
        1,5/1/30 9:00:00,5/1/30 9:01:00,anonymous,,,Ida Holm
        2,5/1/30 9:05:00,5/1/30 9:06:00,anonymous,,,Tom Vance""",
    "Eventbrite": """Event name,Order ID,Buyer first name,Buyer last name,Attendee first name,Attendee last name,Status
        Spring open,11,Pat,Holm,Ida,Holm,Attending
        Spring open,11,Pat,Holm,Max,Holm,Refunded
        Spring open,12,Tom,Vance,Tom,Vance,Checked In""",
    "Meetup": """Name\tUser ID\tTitle\tEvent Host\tRSVP\tGuests\tURL of Member Profile
        Ida Holm\tuser 1\t\tYes\tYes\t\thttps://example.org/1
        Max Orr\tuser 2\t\tNo\tWaiting List\t\thttps://example.org/2
        Eve Orr\tuser 3\t\tNo\tNo\t\thttps://example.org/3
        Tom Vance\tuser 4\t\tNo\tYes\t\thttps://example.org/4""",
    "Pretix": """Order code,Status,Name,Product,Attendee name,Attendee name: Given name,Attendee name: Family name
        A1B2C,p,Pat Holm,Entry,Ida Holm,Ida,Holm
        D3E4F,c,Max Orr,Entry,Max Orr,Max,Orr
        G5H6J,n,Pat Holm,Entry,Tom Vance,Tom,Vance""",
    "Tito": """Number,Ticket,Ticket Full Name,Ticket First Name,Ticket Last Name,Void Status,Order Name
        1,Player,Ida Holm,Ida,Holm,,Pat Holm
        2,Player,Max Orr,Max,Orr,voided,Pat Holm
        3,Player,Tom Vance,Tom,Vance,,Tom Vance""",
    "HelloAsso": """Référence commande;Statut de la commande;Nom participant;Prénom participant;Nom payeur;Prénom payeur
        1;Validé;Holm;Ida;Holm;Pat
        2;Remboursé;Orr;Max;Orr;Max
        3;Validé;Vance;Tom;Holm;Pat""",
    "Challonge": """Seed,Participant Name,Challonge Username,Checked In
        1,Ida Holm,ida99,No
        2,Tom Vance,,Yes""",
    "a waiting list below": "Name,Club\nIda Holm,Kiel\nTom Vance,\n\nWarteliste,\nMax Orr,Kiel",
    "a column to tick": "Name,Cancelled?,Paid\nIda Holm,,no\nMax Orr,x,yes\nTom Vance,no,yes",
    "an Italian form": "Cognome e nome,Parteciperai?\nIda Holm,Sì\nMax Orr,No\nTom Vance,Sì",
    "a Spanish export": "Nombre,Estado del asistente\nIda Holm,Asistirá\nMax Orr,No asistirá\nTom Vance,Asistirá",
    "in Japanese": "ユーザー名,表示名,参加ステータス\ni,Ida Holm,参加\nm,Max Orr,参加キャンセル\nt,Tom Vance,参加",
    "boxes to tick": "Name,Paid,Attending dinner?\nIda Holm,TRUE,No\nTom Vance,FALSE,Yes\n,FALSE,",
    "cancelled and back": "Name,Status\nIda Holm,Cancelled by user\nIda Holm,Confirmed\nTom Vance,Confirmed",
}


@pytest.mark.parametrize("tool", EXPORTS)
def test_exports_give_those_who_play(tool):
    assert read(EXPORTS[tool]).names() == BOTH


@pytest.mark.parametrize(
    ("text", "names"),
    [
        ("Voornaam;Tussenvoegsel;Achternaam\nJan;van der;Berg\nEva;;Smit", ["Jan van der Berg", "Eva Smit"]),
        ("Nombre;Primer apellido;Segundo apellido\nAna;Ruiz;Gil\nLuis;Paz;", ["Ana Ruiz Gil", "Luis Paz"]),
        ("Roepnaam;Tsv.;Achternaam\nJan;de;Vries\nEva;;Smit", ["Jan de Vries", "Eva Smit"]),
        ("姓,名,フリガナ\n田中,あき,タナカアキ", ["田中 あき"]),
        ("성,이름\n김,민수", ["김 민수"]),
        ("Name,First name\nIda Holm,Ida\nTom Vance,Tom", BOTH),
        ("First name,Email\nIda,i@x.org", ["Ida"]),
        ("name\nPlayer 1\nPlayer 2\nNick\nGary Player", ["Player 1", "Player 2", "Nick", "Gary Player"]),
    ],
)
def test_names_of_other_shapes(text, names):
    assert read(text).names() == names


@pytest.mark.parametrize(
    ("text", "key", "guess", "answer"),
    [
        ("Name,Jina la ukoo\nIda,Holm\nTom,Vance", "half-names", ["Ida", "Tom"], {"columns": ("Name", "#2")}),
        ("Surname,Called\nHolm,Ida\nVance,Tom", "which-columns", ["Holm", "Vance"], {"columns": ("Called", "Surname")}),
        ("Player 1,Player 2\nIda Holm,Al\nTom Vance,Bo", "which-columns", BOTH, {"columns": ("#1",)}),
        ("Time,Who are you?\n9:00,Ida Holm\n9:05,Tom Vance", "no-heading", BOTH, {"columns": ("who are you",)}),
        ("Wachezaji\nIda Holm\nTom Vance", "no-heading", ["Wachezaji", *BOTH], {"heading_line": 1}),
        ("Ida Holm\nTom Vance", "no-heading", BOTH, {"heading_line": 0}),
        ("Ida\tHolm\ti@x.org\nTom\tVance\tt@x.org", "no-heading", BOTH, {"columns": ("#1", "#2")}),
        ("Ida Holm,Player\nTom Vance,Player", "no-heading", BOTH, {"heading_line": 0, "columns": ("#1",)}),
        ("First,Last\nIda,Holm\nTom,Vance\nMax,", "half-name", BOTH, {"leave_out": {4}}),
        ("Name\nIda Holm\ntom@x.org", "name-is-email", BOTH[:1], {"corrections": {3: "Tom Vance"}}),
        ("Name\nIda Holm\nTom Vance\nFull name", "not-a-name", BOTH, {"leave_out": {4}}),
        ("Name\nIda Holm\nTom Vance\nExported 2030-05-01", "not-a-name", BOTH, {"leave_out": {4}}),
        ("Name\nIda Holm\nTom Vance\nMax (cancelled)", "unclear-status", BOTH, {"leave_out": {4}}),
        ("Name,Notes\nIda Holm,Late\nTom Vance,Not attending", "unclear-status", BOTH[:1], {"keep": {3}}),
        ("Name,RSVP\nIda Holm,Yes\nTom Vance,Maybe", "unclear-status", BOTH[:1], {"keep": {3}}),
        ("Name,Club\nGroup A,\nIda Holm,Kiel\nTom Vance,", "not-a-name", BOTH, {"leave_out": {2}}),
        ("Name\nIda Holm\ntom@gmail", "not-a-name", BOTH[:1], {"corrections": {3: "Tom Vance"}}),
        ("Name,Child\nPat Li,Ida Holm\nSue Wu,Tom Vance", "which-columns", ["Pat Li", "Sue Wu"], {"columns": ("#2",)}),
        ("Name,Age,Fam. name\nIda,9,Holm\nTom,8,Vance", "half-names", ["Ida", "Tom"], {"columns": ("#1", "#3")}),
        (
            "NOM;PRENOM\n;Ida\n;Tom",
            "half-names",
            ["Ida", "Tom"],
            {"corrections": {2: BOTH[0], 3: BOTH[1]}, "columns": ("#2",)},
        ),
        ("Name\nIda Holm\nIDA HOLM\nTom Vance", "name-twice", BOTH, {"leave_out": {3}}),
    ],
)
def test_what_is_unsure_is_asked_and_an_answer_settles_it(text, key, guess, answer):
    reading = read(text)
    assert shown(reading) == guess
    with pytest.raises(Refusal) as refused:
        reading.names()
    assert refused.value.key == f"roster-{key}"
    assert read(text, **answer).names() == BOTH


@pytest.mark.parametrize("reader", [read_text, read_pasted, read_array])
@pytest.mark.parametrize(
    "text",
    [
        "Ida Holm\tida@example.org\nTom Vance\ttom@example.org",
        "1\tida@example.org\tIda Holm\t+49 171 2345678\n2\ttom@example.org\tTom Vance\t",
        "Ida Holm, ida@example.org\nTom Vance, tom@example.org",
        'Name\tNotes\nIda Holm\t"Comes late,\nby train"\nTom Vance\t',
        "| Name | Club |\n|---|---|\n| Ida Holm | Kiel |\n| Tom Vance | Ulm |",
        "Name\nIda Holm <ida@example.org>\nTom Vance (tom@example.org)",
    ],
)
def test_pasted_rows_however_they_are_sent(text, reader):
    assert read(text.split("\n") if reader is read_array else text, reader).names() == BOTH


@pytest.mark.parametrize(
    "names",
    [
        ["Tanaka, Aki", "Holm, Ida"],
        ["Nick", "Tom"],
        ["Player 1", "Bo"],
        ['"Ace" Lee', "A | B", "@ida"],
        ["Team A", "7"],
    ],
)
def test_typed_names_stay_as_they_are(names):
    assert read(names, read_array).names() == read("\n\n".join(names), read_pasted).names() == names


@pytest.mark.parametrize(
    "text",
    [
        "1. Ida Holm\n2) Tom Vance\n",
        "Ida Holm <ida@example.org>; Tom Vance <tom@example.org>",
        "Ida Holm - 0171 2345678\nTom Vance (+44 20 7946 0000)",
        "Ida Holm   ida@example.org   Kiel\nTom Vance   tom@example.org   Ulm",
        "Teilnehmerliste\nIda Holm\nTom Vance\n\nReserves:\nMax Orr",
    ],
)
def test_lists_from_a_chat_or_an_email(text):
    assert read(text, read_pasted).names() == BOTH


@pytest.mark.parametrize("title", ["Saturday at the club:", "Spring Open\n", "Wachezaji"])
def test_a_title_above_pasted_names_is_not_entered(title):
    reading = read(f"{title}\nIda Holm\nTom Vance\nBo Li", read_pasted)
    assert (shown(reading), reading.refusal.key) == ([*BOTH, "Bo Li"], "roster-not-a-name")


def test_keeping_a_row_overrides_its_status_but_never_enters_an_address():
    text = "Name,Status\nIda Holm,Waitlist\ntom@x.org,Cancelled\nBo,Going"
    assert read(text, keep={2}).names() == ["Ida Holm", "Bo"]
    assert read(text, keep={3}).refusal.key == "roster-name-is-email"
    with pytest.raises(Refusal, match="no row on line 9"):
        read(text, leave_out={9})
    with pytest.raises(Refusal, match="Every row"):
        read(text, leave_out={4}).names()


PIECES = ["Name", "Nom", "Prénom", "Status", "Ida", "é", "田", "i@x.org", "1", "Waitlist", *',;\t|"\n\n\r \0(:`']


@settings(max_examples=60, derandomize=True, deadline=None, database=None)
@given(
    st.lists(st.sampled_from(PIECES), max_size=25).map("".join),
    st.sampled_from(["utf-8", "gbk", "utf-16-le"]),
    st.sampled_from([{}, {"heading_line": 0}, {"heading_line": 1}, {"columns": ("#2",)}, {"columns": ("Nom",)}]),
)
def test_any_text_is_read_or_refused(text, encoding, choices):
    for reader, sent in ((read_file, text.encode(encoding)), (read_pasted, text), (read_array, text.split("\n"))):
        with suppress(Refusal):
            assert all(name.strip() and "i@x.org" not in name for name in read(sent, reader, **choices).names())
