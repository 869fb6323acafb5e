"""Reads the cells of an xlsx or ods file, after measuring what the file claims to hold.

The parser is native code that trusts those claims, so a server calls this only in a process that it can lose.
"""

import re
from io import BytesIO
from xml.parsers import expat
from zipfile import ZIP_DEFLATED, ZIP_STORED, ZipFile

from python_calamine import CalamineWorkbook, SheetTypeEnum, SheetVisibleEnum

from domain.language import _
from domain.refusal import Code, Refusal, invalid
from domain.sign_up.table import MOST_COLUMNS, Row

MOST_UNPACKED_BYTES = 30_000_000
MOST_CELLS = 500_000
MOST_SHEETS = 50
_MOST_PARTS = 1000
_LONGEST_CELL = 1000
_ZIP, _OLD_OFFICE = b"PK\x03\x04", b"\xd0\xcf\x11\xe0"
_REFERENCE = re.compile(r"([A-Za-z]{1,7})([0-9]{1,10})")


def is_workbook(file: bytes) -> bool:
    return file.startswith((_ZIP, _OLD_OFFICE))


def unreadable() -> Refusal:
    return invalid(
        _("This workbook cannot be read. Save it again as xlsx, ods or CSV, without a password."),
        key="roster-workbook-unreadable",
    )


def too_large() -> Refusal:
    sentence = _("This workbook holds too much. Copy the list into a new one, with at most {most:,} cells.")
    return Refusal(Code.TOO_LARGE, sentence.format(most=MOST_CELLS), key="roster-workbook-too-large")


def sheets_of(file: bytes) -> dict[str, list[Row]]:
    """The rows of each sheet that is not hidden."""
    try:
        workbook = CalamineWorkbook.from_filelike(_measured(file))
        if len(workbook.sheets_metadata) > MOST_SHEETS:
            raise too_large()
        return {
            sheet.name: _rows(workbook, sheet.name)
            for sheet in workbook.sheets_metadata
            if sheet.visible == SheetVisibleEnum.Visible and sheet.typ == SheetTypeEnum.WorkSheet
        }
    except Refusal:
        raise
    except MemoryError:
        raise too_large() from None
    # A panic in the parser is no Exception.
    except BaseException as error:
        if isinstance(error, KeyboardInterrupt | SystemExit):
            raise
        raise unreadable() from None


def _rows(workbook: CalamineWorkbook, name: str) -> list[Row]:
    grid = workbook.get_sheet_by_name(name, load_merged_cells=False).to_python(skip_empty_area=False)
    return [Row(line, [_text(value) for value in values[:MOST_COLUMNS]]) for line, values in enumerate(grid, 1)]


def _text(value: object) -> str:
    return str(int(value) if isinstance(value, float) and value.is_integer() else value)[:_LONGEST_CELL]


def _measured(file: bytes) -> BytesIO:
    """A copy with only the parts that were measured, so that the parser cannot find others in a crooked zip file."""
    copy, meter = BytesIO(), _Meter()
    with ZipFile(BytesIO(file)) as packed, ZipFile(copy, "w") as unpacked:
        parts = {part.filename: part for part in packed.infolist()}
        if len(parts) > _MOST_PARTS or sum(part.file_size for part in parts.values()) > MOST_UNPACKED_BYTES:
            raise too_large()
        for name, part in parts.items():
            is_xml = name.lower().endswith((".xml", ".rels"))
            if (is_xml or name == "mimetype") and part.compress_type in (ZIP_STORED, ZIP_DEFLATED):
                with packed.open(part) as opened:
                    content = opened.read(part.file_size)
                if is_xml and content:
                    meter.measure(content)
                unpacked.writestr(name, content)
    copy.seek(0)
    return copy


class _Meter:
    """Adds up the area from A1 to each sheet's last filled cell, which is what the parser sets memory aside for.

    Empty cells beyond that are free: LibreOffice pads a sheet with a billion of them.
    """

    def __init__(self) -> None:
        self._earlier_sheets = 0
        self._spaces = 0
        self._height = self._width = 0
        self._row = self._column = 0

    def measure(self, xml: bytes) -> None:
        parser = expat.ParserCreate()
        parser.StartElementHandler = self._open
        parser.StartDoctypeDeclHandler = self._open_doctype
        parser.Parse(xml, True)

    def _open_doctype(self, _name: str, _system: str | None, _public: str | None, declares_entities: bool) -> None:
        if declares_entities:
            raise unreadable()

    def _open(self, tag: str, attributes: dict[str, str]) -> None:
        match tag.rpartition(":")[2]:
            case "sheetData" | "table":
                self._earlier_sheets += self._height * self._width
                self._height = self._width = self._row = self._column = 0
            case "row":
                self._row, self._column = _count(attributes.get("r", self._row + 1)), 0
            case "c":
                self._go_to(attributes.get("r", ""))
            case "v" | "is" | "f":
                self._fill()
            case "table-row":
                self._row += _count(attributes.get("table:number-rows-repeated", 1))
                self._column = 0
            case "table-cell" | "covered-table-cell":
                self._column += _count(attributes.get("table:number-columns-repeated", 1))
                if any("value" in name or "formula" in name for name in attributes):
                    self._fill()
            case "s":
                self._spaces += _count(attributes.get("text:c", 1))
                _require(self._spaces <= MOST_UNPACKED_BYTES)
            case "sst":
                _require(_count(attributes.get("uniqueCount", 0)) <= MOST_CELLS)

    def _go_to(self, reference: str) -> None:
        if not reference:
            self._column += 1
            return
        found = _REFERENCE.fullmatch(reference)
        if not found:
            raise unreadable()
        self._row, self._column = int(found[2]), 0
        for letter in found[1].upper():
            self._column = 26 * self._column + ord(letter) - ord("A") + 1

    def _fill(self) -> None:
        self._height, self._width = max(self._height, self._row), max(self._width, self._column)
        _require(self._earlier_sheets + self._height * self._width <= MOST_CELLS)


def _count(text: str | int) -> int:
    return abs(int(text))


def _require(is_small: bool) -> None:
    if not is_small:
        raise too_large()
