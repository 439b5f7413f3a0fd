import textwrap

import pytest
from hypothesis import given
from hypothesis import strategies as st

from hopsmith import InputError
from hopsmith.corpus.collection import read_collection

TEXT = "The keeper trims the lamp at dusk, and writes the weather in the log before midnight."


def test_a_manual_loses_its_furniture_and_keeps_its_structure(tmp_path, write_pdf, read):
    cover = [(72, 600, "Fennick Shipyards", 20, True), (72, 560, "Lamp Library", 18), (72, 100, "May 2020")]
    contents = [
        (72, 700, "Contents", 14, True),
        (72, 680, "1 Functions"),
        (400, 680, "3"),
        (72, 668, "1.1 Lighting . . . . . . . . . . 3"),
    ]
    first = [
        (72, 700, "1 Functions", 16, True),
        (72, 670, "1.1 Lighting", 13, True),
        (72, 640, "lamp_on", 11, True),
        (72, 620, "Description:", 10, True),
        (72, 608, "This lights the lamp, which was first imple-"),
        (72, 596, "mented for the great tower that stands on"),
    ]
    second = [(72, 700, "Skerry Point."), (72, 670, "lamp_off", 11, True), (72, 650, TEXT)]
    pages = [
        [(72, 760, "Lamp Library reference"), *page, (300, 40, f"Page {number} of 4")]
        for number, page in enumerate([cover, contents, first, second], 1)
    ]
    passages = read(write_pdf(tmp_path / "a.pdf", pages, title="Old template"))
    assert {passage.title for passage in passages} == {"Lamp Library"}
    assert [(passage.page, passage.headings, passage.text) for passage in passages] == [
        (
            3,
            ("1 Functions", "1.1 Lighting", "lamp_on"),
            "Description: This lights the lamp, which was first implemented for the great tower that stands "
            "on Skerry Point.",
        ),
        (4, ("1 Functions", "1.1 Lighting", "lamp_off"), TEXT),
    ]


@pytest.mark.parametrize(
    ("top", "declared", "title"),
    [
        ([(72, 700, "Keeping", 20), (72, 676, "the Light", 20)], "Old template", "Keeping the Light"),
        (
            [(72, 700, "Fennick", 20), (72, 660, "Keeping the Light", 14)],
            "Keeping the light",
            "Keeping the Light",
        ),
        ([(72, 700, "1 Duties", 20)], "Keeping the Light", "Keeping the Light"),
        ([(72, 700, "Introduction", 20)], "Microsoft Word - a.docx", ""),
    ],
)
def test_title(tmp_path, write_pdf, read, top, declared, title):
    assert read(write_pdf(tmp_path / "a.pdf", [[*top, (72, 600, TEXT)]], title=declared))[-1].title == title


def test_a_bookmark_makes_a_heading_of_plain_type(tmp_path, write_pdf, read):
    page = [(72, 700, "Skerry Light", 20), (72, 660, "lamp on"), (72, 640, TEXT)]
    [passage] = read(write_pdf(tmp_path / "a.pdf", [page], bookmark="lamp_on"))
    assert (passage.headings, passage.text) == (("lamp_on",), TEXT)


@pytest.mark.parametrize("turned", [False, True])
def test_a_table_keeps_its_column_names_over_wrapped_and_empty_cells(tmp_path, write_pdf, read, turned):
    page = [
        (72, 730, TEXT),
        *((x, 700, name, 10, True) for x, name in [(72, "Ship"), (200, "Master"), (400, "Built")]),
        *[(72, 686, "Petrel"), (200, 686, "Odile Brask of"), (200, 674, "Ambersley"), (400, 686, "1901")],
        *[(72, 660, "Tern"), (400, 660, "1910")],
    ]
    [passage] = read(write_pdf(tmp_path / "a.pdf", [page], turned=turned))
    assert passage.text.split("\n\n")[1:] == [
        "Ship: Petrel; Master: Odile Brask of Ambersley; Built: 1901.",
        "Ship: Tern; Built: 1910.",
    ]


def test_a_hyphen_stays_where_the_document_spells_the_word_with_one(tmp_path, write_pdf, read):
    lines = [
        "A real-time clock drives the lamp, and a second real-",
        "time clock drives the fog sig-",
        "nal.",
    ]
    [passage] = read(
        write_pdf(tmp_path / "a.pdf", [[(72, 700 - 12 * at, line) for at, line in enumerate(lines)]])
    )
    assert (
        passage.text
        == "A real-time clock drives the lamp, and a second real-time clock drives the fog signal."
    )


@given(st.integers(30, 55), st.integers(10, 20), st.integers(12, 22), st.sampled_from([1, 2]))
def test_wrapping_pages_and_columns_change_no_paragraph(
    tmp_path_factory, write_pdf, read, width, height, step, columns
):
    texts = [
        " ".join(f"the lamp{number}x{at} burns" for at in range(15 + number)).capitalize() + "."
        for number in range(6)
    ]
    lines = [line for text in texts for line in [*textwrap.wrap(text, width), ""]]
    pages = [[(300, 30, str(number + 1))] for number in range(-(-(len(lines) - 1) // (height * columns)))]
    for at, line in enumerate(lines[:-1]):
        column, row = divmod(at, height)
        pages[column // columns].append((40 + 370 * (column % columns), 700 - step * row, line))
    path = write_pdf(tmp_path_factory.mktemp("pdf") / "a.pdf", pages)
    assert [passage.text for passage in read(path)] == texts


def test_a_scan_points_to_ocr(tmp_path, write_pdf, caplog):
    with pytest.raises(InputError, match="OCR"):
        read_collection(write_pdf(tmp_path / "a.pdf", [[]]))
    assert read_collection(write_pdf(tmp_path / "a.pdf", [[(72, 700, TEXT)], [], []]))[0].text == TEXT
    assert "2 of its 3 pages hold no text" in caplog.text


def test_an_encrypted_file_is_named_as_such(tmp_path, write_pdf):
    key = f"<{'ab' * 32}>"
    trailer = f"/Encrypt<</Filter/Standard/V 1/R 2/P -4/O{key}/U{key}>>/ID[{key}{key}]"
    with pytest.raises(InputError, match=r"a\.pdf: is encrypted"):
        read_collection(write_pdf(tmp_path / "a.pdf", [[(72, 700, TEXT)]], trailer=trailer))
