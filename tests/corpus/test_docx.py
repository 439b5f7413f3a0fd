import pytest

TEXT = "The keeper trims the lamp at dusk, and writes the weather in the log before midnight."
STYLES = "".join(
    f'<w:style w:type="paragraph" w:styleId="{key}"><w:name w:val="{name}"/>{settings}</w:style>'
    for key, name, settings in [
        ("Cover", "Cover", '<w:rPr><w:sz w:val="52"/></w:rPr>'),
        ("Part", "Part", '<w:pPr><w:outlineLvl w:val="1"/></w:pPr>'),
        ("Duty", "Duty", '<w:basedOn w:val="Part"/>'),
        ("Loop", "Loop", '<w:basedOn w:val="Loop"/>'),
        ("TOC1", "toc 1", ""),
    ]
)


@pytest.mark.parametrize(
    ("top", "title"),
    [
        ([("Keeping", "Cover"), ("the Light", "Cover")], "Keeping the Light"),
        ([("Keeping the Light", "Title")], "Keeping the Light"),
        ([], "Declared title"),
    ],
)
def test_the_first_section_is_not_the_title(tmp_path, write_docx, read, top, title):
    items = [
        *top,
        ("Contents",),
        ("INTRODUCTION 1", "TOC1"),
        ("INTRODUCTION", "Heading1"),
        ("Lamps", "Duty"),
        (TEXT, "Loop"),
    ]
    [passage] = read(write_docx(tmp_path / "a.docx", items, styles=STYLES, title="Declared title"))
    assert (passage.title, passage.headings, passage.text) == (title, ("INTRODUCTION", "Lamps"), TEXT)


@pytest.mark.parametrize(
    ("rows", "text"),
    [
        ([["Ship", "Master", "Built"], ["Tern", "", "1910"]], "Ship: Tern; Built: 1910."),
        ([["Term", "Definition"], ["Wick", "A cord that burns"]], "Wick: A cord that burns."),
        ([["Wick", "A cord"], ["Lens", "A glass"]], "Wick: A cord.\n\nLens: A glass."),
        (
            [["Ship", "Built"], ["Tern", "1910"], ["Gull", "1912"]],
            "Ship: Tern; Built: 1910.\n\nShip: Gull; Built: 1912.",
        ),
    ],
)
def test_a_table_without_a_marked_header(tmp_path, write_docx, read, rows, text):
    assert [passage.text for passage in read(write_docx(tmp_path / "a.docx", [rows]))] == [text]
