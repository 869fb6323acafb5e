import pytest

from domain.refusal import Refusal
from domain.sign_up.choices import Choices
from domain.sign_up.reading import read_file

LISTS = [
    ("cp1252", "Hélène Lefèvre, François Noël, Benoît Maître, Chloé D’Arc"),
    ("cp1252", "Søren Kjærgaard, Åsa Lindström, Päivi Hämäläinen, Bjørn Sæther"),
    ("cp1252", "João Gonçalves, Inês Simões, José Muñoz, Niccolò Calì, Jürgen Weiß"),
    ("cp1250", "Łukasz Wiśniewski, Michał Wójcik, Żaneta Dąbrowska"),
    ("cp1250", "Jiří Dvořák, Zdeněk Černý, Růžena Křížová"),
    ("cp1250", "Ivan Kovačević, Đuro Petrović, Ana Jurić"),
    ("cp1250", "Győző Szűcs, Gergő Szőke"),
    ("iso8859_2", "Šárka Vašková, Tomáš Růžička"),
    ("cp1251", "Иван Петров, Ольга Смирнова, Дмитрий Кузнецов"),
    ("cp1251", "Олексій Шевченко, Юлія Бойко"),
    ("koi8_r", "Иван Петров, Ольга Смирнова, Дмитрий Кузнецов"),
    ("cp1253", "Γιώργος Παπαδόπουλος, Ελένη Νικολάου"),
    ("cp1254", "Ayşe Yılmaz, İbrahim Doğan, Çağla Şahin"),
    ("cp1255", "דוד כהן, שרה לוי, יוסף מזרחי"),
    ("cp1256", "محمد علي, فاطمة حسن"),
    ("cp1257", "Jānis Bērziņš, Līga Kalniņa, Eglė Žukauskaitė"),
    ("cp1257", "Māra Ozola, Rūta Kazlauskienė"),
    ("cp874", "สมชาย ใจดี, สมหญิง รักไทย"),
    ("mac_roman", "René Müller, Jörg Schäfer, María García"),
    ("cp850", "René Müller, Jörg Schäfer, María García"),
    ("cp932", "田中 太郎, 佐藤 花子, 鈴木 一郎"),
    ("euc_jp", "田中 太郎, 佐藤 はな, 鈴木 一郎"),
    ("gbk", "王伟, 李娜, 张敏"),
    ("big5", "陳志明, 林美玲, 黃建宏"),
    ("euc_kr", "김민수, 이서연, 박지훈"),
]


def read(file, **choices):
    return read_file(file, Choices(**choices), 64)


def file_of(names, encoding):
    return "\r\n".join(["Name", *names]).encode(encoding)


def shown(reading):
    return [entry.name for entry in reading.entries]


@pytest.mark.parametrize(("encoding", "names"), LISTS)
def test_the_guess_is_right_and_so_is_the_named_encoding(encoding, names):
    names = names.split(", ")
    assert shown(read(file_of(names, encoding))) == names
    assert read(file_of(names, encoding), encoding=encoding).names() == names


@pytest.mark.parametrize(("encoding", "names"), LISTS)
def test_a_list_of_one_name_is_read_rightly_or_asked_about(encoding, names):
    for name in names.split(", "):
        reading = read(file_of([name], encoding))
        assert reading.refusal or reading.names() == [name]
        assert encoding != "cp1252" or not reading.refusal


def test_a_question_offers_each_encoding_with_a_sample():
    reading = read(file_of(["Ann", "Gergő"], "cp1250"))
    assert reading.refusal.key == "roster-wrong-encoding"
    assert {("cp1250", "Central European", "Gergő"), ("cp1252", "Western European", "Gergõ")} <= set(reading.encodings)


def test_an_unsure_encoding_does_not_matter_to_plain_names():
    assert read("Name;Klub\nAnn;Győr\n".encode("cp1250")).names() == ["Ann"]


@pytest.mark.parametrize("misread_as", ["cp1252", "latin-1", "cp1250", "cp1251", "mac_roman"])
def test_utf8_that_was_encoded_twice_is_mended(misread_as):
    reading = read("Prénom;Nom\nZoë;Müller\nNicolà;José\nAnn;Lee\n".encode().decode(misread_as).encode())
    assert reading.names() == ["Zoë Müller", "Nicolà José", "Ann Lee"]
    assert [[note.key for note in entry.notes] for entry in reading.entries] == [["roster-name-mended"]] * 2 + [[]]


@pytest.mark.parametrize(
    "name", ["Jos\ufffd", "JosÃ© Ã lvarez", "Oâ€ Neil", "Ji?í", "???? ??", "Micha³", "Kováø", "Èâàí"]
)
def test_a_garbled_name_is_never_entered_in_silence(name):
    assert "garbled" in read(file_of(["Ann", name], "utf-8")).refusal.key


def test_sound_names_in_any_script_are_left_alone():
    names = [
        "Nguyễn Thị Hoàng",
        "Þórður Guðjónsson",
        "VÍŠEK",
        "JOÃO",
        "Ângela",
        "Who?",
        "สมชาย",
        "Ǆ 🎲",
        "Ñíguez",
        "007",
    ]
    reading = read(file_of(names, "utf-8"))
    assert (reading.names(), [entry.notes for entry in reading.entries if entry.notes]) == (names, [])


def test_a_stray_byte_spoils_only_its_row():
    file = file_of(["Zoë Müller", "Jiří"], "utf-8") + b"\nJos\xe9"
    assert read(file).refusal.key == "roster-name-garbled"
    assert read(file, corrections={4: "José"}).names() == ["Zoë Müller", "Jiří", "José"]


@pytest.mark.parametrize("encoding", ["zip", "punycode", "unicode_escape", "a\0b", "klingon"])
def test_only_an_encoding_of_text_files_is_taken(encoding):
    with pytest.raises(Refusal, match="not a text encoding"):
        read(b"name\nAnn", encoding=encoding)
