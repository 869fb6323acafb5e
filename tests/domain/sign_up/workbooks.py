"""Writes the smallest xlsx and ods files, sound or not."""

from io import BytesIO
from xml.sax.saxutils import escape
from zipfile import ZIP_DEFLATED, ZipFile

_MAIN = 'xmlns="http://schemas.openxmlformats.org/spreadsheetml/2006/main"'
_RELATION = "http://schemas.openxmlformats.org/officeDocument/2006/relationships"
_RELATIONS = '<Relationships xmlns="http://schemas.openxmlformats.org/package/2006/relationships">{}</Relationships>'
_ODF = " ".join(f'xmlns:{x}="urn:oasis:names:tc:opendocument:xmlns:{x}:1.0"' for x in ("office", "table", "text"))


def zipped(parts):
    file = BytesIO()
    with ZipFile(file, "w", ZIP_DEFLATED) as packed:
        for name, content in parts.items():
            packed.writestr(name, content)
    return file.getvalue()


def xlsx_cell(reference, value):
    if isinstance(value, str):
        return f'<c r="{reference}" t="inlineStr"><is><t>{escape(value)}</t></is></c>'
    return f'<c r="{reference}"><v>{value}</v></c>'


def _xlsx_rows(rows):
    return "".join(
        f'<row r="{line}">{"".join(xlsx_cell(f"{chr(65 + at)}{line}", value) for at, value in enumerate(row))}</row>'
        for line, row in enumerate(rows, 1)
    )


def xlsx(hidden=(), parts=None, **sheets):
    """A sheet is a list of rows, or the XML of its rows."""
    listed = relations = ""
    files = {}
    for number, (name, rows) in enumerate(sheets.items(), 1):
        state = "hidden" if name in hidden else "visible"
        listed += f'<sheet name="{name}" sheetId="{number}" state="{state}" r:id="rId{number}"/>'
        relations += f'<Relationship Id="rId{number}" Type="{_RELATION}/worksheet" Target="worksheets/{number}.xml"/>'
        data = rows if isinstance(rows, str) else _xlsx_rows(rows)
        files[f"xl/worksheets/{number}.xml"] = f"<worksheet {_MAIN}><sheetData>{data}</sheetData></worksheet>"
    root = f'<Relationship Id="rId1" Type="{_RELATION}/officeDocument" Target="xl/workbook.xml"/>'
    files["_rels/.rels"] = _RELATIONS.format(root)
    files["xl/workbook.xml"] = f'<workbook {_MAIN} xmlns:r="{_RELATION}"><sheets>{listed}</sheets></workbook>'
    files["xl/_rels/workbook.xml.rels"] = _RELATIONS.format(relations)
    return zipped(files | (parts or {}))


def ods_row(cells, down=1, across=1):
    """Each cell is XML, or None for an empty one."""
    start = f'<table:table-cell table:number-columns-repeated="{across}"'
    written = "".join(
        f"{start}/>"
        if cell is None
        else f'{start} office:value-type="string"><text:p>{cell}</text:p></table:table-cell>'
        for cell in cells
    )
    return f'<table:table-row table:number-rows-repeated="{down}">{written}</table:table-row>'


def ods(*rows):
    table = f'<table:table table:name="Sheet1">{"".join(rows)}</table:table>'
    body = f"<office:body><office:spreadsheet>{table}</office:spreadsheet></office:body>"
    return zipped(
        {
            "mimetype": "application/vnd.oasis.opendocument.spreadsheet",
            "META-INF/manifest.xml": "<manifest/>",
            "content.xml": f"<office:document-content {_ODF}>{body}</office:document-content>",
        }
    )
