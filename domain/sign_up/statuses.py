"""Finds the rows of people who have cancelled, or are only on a waiting list."""

from collections import Counter
from collections.abc import Iterable, Sequence
from enum import Enum, auto
from typing import NamedTuple

from domain.sign_up import heading_words
from domain.sign_up.cells import folded, has_other_data, is_wide, vocabulary, words
from domain.sign_up.headings import words_of_heading


def _phrases(text: str) -> frozenset[str]:
    return frozenset(" ".join(words(phrase)) for phrase in text.split(","))


_CANCELLED = _phrases("""
    cancelled, canceled, cancellation, refunded, void, voided, declined, denied, rejected, withdrawn, withdrew, dropped,
    deleted, expired, transferred, not attending, not going, not coming, can't attend, cannot attend, can't come,
    can't go, cannot come, no show,
    annulé, annulée, remboursé, remboursée, désisté, désistée, désistement, désinscrit, refusé, annullato, annullata,
    cancellato, cancellata, rimborsato, ritirato, ritirata, disdetto, storniert, abgesagt, abgemeldet, absage,
    erstattet, abgelaufen, zurückgezogen, cancelado, cancelada, anulado, anulada, reembolsado, baja, no asiste,
    desistiu, geannuleerd, afgemeld, terugbetaald, anulowany, anulowana, anulowane, anulowano, rezygnacja, zrušeno,
    zrušen, zrušená, odhlášen, odhlášena, storno, stornováno, avbokad, avanmäld, återbud, avmeldt, avbestilt,
    kansellert, afmeldt, annulleret, afbud, peruttu, peruutettu, lemondva, iptal, отменено, отменён, отменена, отмена,
    отказ, возврат, скасовано, ακυρώθηκε, キャンセル, キャンセル済み, 取消, 欠席, 不参加, 辞退, 已取消, 已退款, 不參加,
    취소, 취소됨, 불참, 환불
""")
_WAITING = _phrases("""
    waitlist, waitlisted, wait list, wait listed, waiting list, waiting, reserve, reserves, reserve list, standby,
    liste d'attente, lista d'attesa, lista di attesa, riserva, warteliste, nachrücker, lista de espera, wachtlijst,
    reservelijst, lista rezerwowa, rezerwowy, lista oczekujących, náhradník, náhradníci, čekací listina, väntelista,
    reservlista, reserv, venteliste, jonotuslista, varasija, várólista, yedek, лист ожидания, резерв,
    キャンセル待ち, 補欠, 候补, 候補, 備取, 대기, 대기자
""")
_IN = _phrases("""
    attending, going, coming, confirmed, registered, approved, accepted, active, paid, unpaid, not paid, pending, free,
    complete, completed, valid, ok, checked in, validé, confirmé, confirmée, payé, inscrit, inscrite, en attente,
    confermato, confermata, pagato, iscritto, iscritta, bestätigt, bezahlt, angemeldet, zugesagt, ausstehend, offen,
    confirmado, confirmada, pagado, pago, pendiente, pendente, bevestigd, betaald, aangemeld, potwierdzony,
    potwierdzona, opłacone, potvrzeno, zaplaceno, bekräftad, anmäld, betald, påmeldt, tilmeldt, betalt, vahvistettu,
    подтверждено, оплачено, 参加, 出席, 確定, 已确认, 已確認, 已报名, 확정, 참석, 참가
""")
_YES = vocabulary("yes y true x oui sì si ja sim tak ano kyllä igen evet да так ναι はい 是 예 네 vrai wahr vero")
_NO = vocabulary(
    "no n false non nein não nee nie ne nej nei ei nem hayır нет ні όχι いいえ 否 아니요 faux falsch falso"
)
_NOT = vocabulary("no not non nicht niet não nie ikke inte pas не")
_MAYBE = vocabulary("""
    maybe tentative invited failed peut forse vielleicht quizás talvez misschien może možná kanske возможно 未定
""")
# Pretix writes a status as one letter: paid, pending, cancelled, expired or refunded.
_LETTERS_IN, _LETTERS_OUT = frozenset("pn"), frozenset("cer")
_ASKING_IF_COMING = (
    vocabulary("will you are be can do to wirst nimmst bist vous tournament event 여부") | heading_words.FILLERS
)
_ABOUT_THE_ENTRY = vocabulary("order registration approval payment booking entry commande inscription ordine")
_AGREEING = _IN | _YES
_UNSET = _NO | {"0", "00", "none"}
_ANSWERS = _CANCELLED | _IN | vocabulary("yes no true false oui non ja nein")
_TICKS = ("✓", "✔", "✔️", "☑", "✅")
_LONGEST_ANSWER = 60


class Absence(Enum):
    CANCELLED = auto()
    WAITING = auto()
    UNCLEAR = auto()


class Finding(NamedTuple):
    absence: Absence
    cell: str


Verdicts = dict[str, Absence | None]
"""For the cells that stand out. None is for one that kifu cannot read."""


def is_answer(cell: str) -> bool:
    """Whether it is a yes, a no or a status, and so no name."""
    return folded(cell[:_LONGEST_ANSWER]) in _ANSWERS


def absence_named(text: str) -> Absence | None:
    """What the text says, if it is a status and nothing else."""
    if len(text) > _LONGEST_ANSWER:
        return None
    said = [word for word in words(text) if not word.isdecimal()]
    phrase = " ".join(said)
    if phrase in _WAITING:
        return Absence.WAITING
    is_not_coming = len(said) == 2 and not _NOT.isdisjoint(said) and any(map(_is_about_coming, said))
    return Absence.CANCELLED if phrase in _CANCELLED or is_not_coming else None


def casts_doubt(remark: str) -> bool:
    """Whether a remark beside a name, such as "maybe", speaks against entering it."""
    return bool(absence_named(remark)) or folded(remark.strip(" ?")) in _MAYBE


def _absence_within(said: Sequence[str]) -> Absence | None:
    runs = {" ".join(said[start : start + length]) for start in range(len(said)) for length in (1, 2, 3)}
    wide = "".join(filter(is_wide, said))
    runs |= {wide[start : start + length] for start in range(len(wide)) for length in range(2, 8)}
    # "Waiting for payment" and "Réservé" are no waiting list.
    if runs & (_WAITING - {"waiting", "reserve"}):
        return Absence.WAITING
    return Absence.CANCELLED if runs & _CANCELLED else None


def findings(title: str, cells: Iterable[str], *, doubts_unknown: bool) -> dict[str, Finding]:
    """For each different cell of a column that speaks against entering its row, what it says.

    With `doubts_unknown`, words that kifu does not know count too, where the column suggests that they may matter.
    """
    distinct = Counter(cell for cell in cells if cell.strip())
    about = set(words_of_heading(title))
    asks_if_coming = {word for word in about - heading_words.PLAYER if _is_about_coming(word)}
    if about & heading_words.ASIDES:
        return {}
    if flag := _absence_within(words(title)):
        judged = _under_flag(flag, distinct, about)
    elif asks_if_coming or about & heading_words.STATUS:
        judged = _under_status(distinct, about - asks_if_coming, is_yes_or_no=bool(asks_if_coming))
    else:
        # Under a heading such as "Notes", "cancelled" may be about something else.
        judged = {cell: Absence.UNCLEAR for cell in distinct if absence_named(cell)}
    shown = f"{title[:_LONGEST_ANSWER]}: " if title else ""
    return {
        cell: Finding(absence or Absence.UNCLEAR, shown + cell.strip()[:_LONGEST_ANSWER])
        for cell, absence in judged.items()
        if absence or doubts_unknown
    }


def _under_flag(flag: Absence, cells: Iterable[str], about: set[str]) -> Verdicts:
    """Under a heading such as "Cancelled" or "Waiting list", but not "Cancellation policy"."""
    if len(about) > 3 or about & {"policy", "terms", "fee", "amount"}:
        return {}
    judged: Verdicts = {}
    for cell in cells:
        said = words(cell)
        is_tick = cell.strip() in _TICKS or (said == ["1"] and len(about) == 1)
        if is_tick or "".join(said[:1]) in _YES or has_other_data(cell) or absence_named(cell):
            judged[cell] = flag
        elif not _UNSET.issuperset(said) and " ".join(said) not in _IN:
            judged[cell] = None
    return judged


def _is_about_coming(word: str) -> bool:
    return word in heading_words.COMING or word.startswith(heading_words.COMING_STEMS)


def _under_status(cells: Counter[str], about: set[str], *, is_yes_or_no: bool) -> Verdicts:
    """With a word in its heading that kifu does not know, a column can only raise a doubt."""
    is_about_entry = about <= heading_words.STATUS | heading_words.PLAYER | _ASKING_IF_COMING | _ABOUT_THE_ENTRY
    said = {cell: words(cell[:_LONGEST_ANSWER]) for cell in cells}
    phrases = {" ".join(each) for each in said.values()}
    is_in_letters = "p" in phrases and phrases <= _LETTERS_IN | _LETTERS_OUT
    known = {cell for cell, each in said.items() if " ".join(each) in _IN or "".join(each[:1]) in _AGREEING}
    # In a language that kifu does not know, what most rows say is taken to mean that they play.
    # Two letters are more likely a code, as for the state under "Estado".
    usual = known or {cell for cell, count in cells.most_common(1) if 3 * count >= 2 * cells.total() and len(cell) > 2}
    judged: Verdicts = {}
    for cell, each in said.items():
        phrase, first = " ".join(each), "".join(each[:1])
        absence = absence_named(cell) or _absence_within(each)
        if (is_in_letters and phrase in _LETTERS_OUT) or (is_yes_or_no and first in _NO):
            absence = absence or Absence.CANCELLED
        if absence:
            judged[cell] = absence if is_about_entry else Absence.UNCLEAR
        elif first in _MAYBE:
            judged[cell] = Absence.UNCLEAR
        elif is_about_entry and usual and cell not in usual and not is_in_letters:
            judged[cell] = None
    return judged
