import zipfile

import pytest

from hopsmith.corpus.formats import READERS
from hopsmith.corpus.passages import cut_passages

WORD = 'xmlns:w="http://schemas.openxmlformats.org/wordprocessingml/2006/main"'


@pytest.fixture(scope="session")
def read():
    """A file's passages, in the order of the file."""
    return lambda path: list(cut_passages(READERS[path.suffix](path), path.name))


@pytest.fixture(scope="session")
def write_docx():
    """An item is XML, a list of table rows, or a paragraph's text and its style's id."""

    def paragraph(text, style=""):
        properties = f'<w:pPr><w:pStyle w:val="{style}"/></w:pPr>' if style else ""
        return f"<w:p>{properties}<w:r><w:t>{text}</w:t></w:r></w:p>"

    def element(item):
        if isinstance(item, list):
            rows = ("".join(f"<w:tc>{paragraph(cell)}</w:tc>" for cell in row) for row in item)
            return f"<w:tbl>{''.join(f'<w:tr>{row}</w:tr>' for row in rows)}</w:tbl>"
        return item if isinstance(item, str) else paragraph(*item)

    def write(path, items, *, styles="", title=""):
        body = "".join(map(element, items))
        with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED) as archive:
            archive.writestr("word/document.xml", f"<w:document {WORD}><w:body>{body}</w:body></w:document>")
            archive.writestr("word/styles.xml", f"<w:styles {WORD}>{styles}</w:styles>")
            archive.writestr("docProps/core.xml", f"<core><title>{title}</title></core>")
        return path

    return write


@pytest.fixture(scope="session")
def write_pdf():
    """A page is a list of `(x, y, text)`, each optionally with a size and whether it is bold."""

    def shown(x, y, text, size=10, bold=False):
        return f"BT /F{int(bold)} {size} Tf {x} {y} Td ({text}) Tj ET"

    def write(path, pages, *, title="", bookmark="", trailer="", turned=False):
        kids = " ".join(f"{8 + 2 * at} 0 R" for at in range(len(pages)))
        objects = [
            f"<</Type/Catalog/Pages 2 0 R{'/Outlines 6 0 R' if bookmark else ''}>>",
            f"<</Type/Pages/Kids[{kids}]/Count {len(pages)}>>",
            "<</Type/Font/Subtype/Type1/BaseFont/Helvetica>>",
            "<</Type/Font/Subtype/Type1/BaseFont/Helvetica-Bold>>",
            f"<</Title({title})>>",
            "<</First 7 0 R/Last 7 0 R/Count 1>>",
            f"<</Title({bookmark})/Parent 6 0 R/Dest[8 0 R/Fit]>>",
        ]
        for page in pages:
            stream = ("0 1 -1 0 792 0 cm\n" if turned else "") + "\n".join(shown(*line) for line in page)
            objects += [
                f"<</Type/Page/Parent 2 0 R/MediaBox[0 0 792 792]/Rotate {90 * turned}"
                f"/Contents {len(objects) + 2} 0 R/Resources<</Font<</F0 3 0 R/F1 4 0 R>>>>>>",
                f"<</Length {len(stream)}>>\nstream\n{stream}\nendstream",
            ]
        body = "".join(f"{number} 0 obj\n{item}\nendobj\n" for number, item in enumerate(objects, 1))
        path.write_bytes(f"%PDF-1.4\n{body}trailer\n<</Root 1 0 R/Info 5 0 R{trailer}>>\n%%EOF".encode())
        return path

    return write
