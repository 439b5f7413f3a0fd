import zipfile

import pytest
from hypothesis import given
from hypothesis import strategies as st

from hopsmith import InputError
from hopsmith.corpus.blocks import Block, Document
from hopsmith.corpus.collection import read_collection
from hopsmith.corpus.passages import MOST_WORDS, cut_passages

TITLE, TEXT = "Skerry Light", "Skerry Light is a lighthouse built by Fennick Shipyards."


def write_docx(path):
    namespace = 'xmlns:w="http://schemas.openxmlformats.org/wordprocessingml/2006/main"'
    heading = '<w:pPr><w:pStyle w:val="Heading1"/></w:pPr>'
    body = f"<w:p>{heading}<w:r><w:t>{TITLE}</w:t></w:r></w:p><w:p><w:r><w:t>{TEXT}</w:t></w:r></w:p>"
    with zipfile.ZipFile(path, "w") as archive:
        archive.writestr("word/document.xml", f"<w:document {namespace}><w:body>{body}</w:body></w:document>")


def write_pdf(path, lines=(TITLE, TEXT)):
    stream = "BT /F1 12 Tf 50 700 Td " + " 0 -20 Td ".join(f"({line}) Tj" for line in lines) + " ET"
    objects = [
        "<</Type/Catalog/Pages 2 0 R>>",
        "<</Type/Pages/Kids[3 0 R]/Count 1>>",
        "<</Type/Page/Parent 2 0 R/MediaBox[0 0 612 792]/Contents 4 0 R/Resources<</Font<</F1 5 0 R>>>>>>",
        f"<</Length {len(stream)}>>\nstream\n{stream}\nendstream",
        "<</Type/Font/Subtype/Type1/BaseFont/Helvetica>>",
    ]
    body = "".join(f"{number} 0 obj\n{item}\nendobj\n" for number, item in enumerate(objects, 1))
    path.write_text(f"%PDF-1.4\n{body}trailer\n<</Root 1 0 R>>\n%%EOF")


FILES = {
    "a.md": f"# {TITLE}\n\nSkerry Light is a **lighthouse**\n"
    "built by [Fennick Shipyards](x.md).\n\n```\ncode\n```",
    "b.MD": f"\ufeff---\r\ntitle: '{TITLE}'\r\n---\r\n\r\n{TEXT}\r\n",
    "a.txt": f"{TITLE}\r\n\r\nSkerry Light is a lighthouse\r\nbuilt by Fennick Shipyards.\r\n",
    "a.html": f"<title>{TITLE}</title><nav>Home</nav><script>x</script>"
    f"<div>{TEXT.replace('a l', 'a<br>l')}</div>",
    "a.xhtml": f'<?xml version="1.0"?><html><head><script src="x"/></head>'
    f"<body><h1>{TITLE}</h1><p>{TEXT}</p></body></html>",
    "a.jsonl": f'\n{{"Title": "{TITLE}", "Text": "{TEXT}"}}\n',
    "a.docx": write_docx,
    "a.pdf": write_pdf,
}


@pytest.mark.parametrize("name", FILES)
def test_every_format_gives_the_same_passage(tmp_path, name):
    path = tmp_path / "docs" / name
    path.parent.mkdir()
    FILES[name](path) if callable(FILES[name]) else path.write_bytes(FILES[name].encode())
    [passage] = read_collection(tmp_path)
    assert (passage.title, passage.text, passage.source) == (TITLE, TEXT, f"docs/{name}")
    assert passage.page == (1 if name == "a.pdf" else None)


def test_markdown_keeps_lines_headings_and_column_names(tmp_path):
    table = "| Name | Role |\n|---|---|\n| Ilse | Engineer |"
    (tmp_path / "a.md").write_text(
        f"# Yard\n\n## People\n\n### Staff\n\n{table}\n\n## Ships\n\n- Petrel\n- Tern\n"
    )
    assert [(passage.headings, passage.line, passage.text) for passage in read_collection(tmp_path)] == [
        (("People", "Staff"), 9, "Name: Ilse; Role: Engineer."),
        (("Ships",), 13, "Petrel.\n\nTern."),
    ]


def test_a_users_chunk_comes_through_unchanged(tmp_path, write_rows):
    text = "A  long chunk.\n" * 200
    row = {"id": 0, "text": text, "source": "wiki/7", "Team": "ops", "metadata": {"Tags": ["a"]}}
    [passage] = read_collection(write_rows(tmp_path / "a.jsonl", [row]))
    assert (passage.id, passage.text, passage.source, passage.line) == (0, text, "wiki/7", 1)
    assert passage.metadata == {"Team": "ops", "Tags": ["a"]}


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("a.pdf", b"%PDF broken", "cannot be read"),
        ("a.docx", b"PK broken", "cannot be read"),
        ("a.txt", "Łódź".encode("utf-16"), "Save it as UTF-8"),
        ("a.md", b"\n", "holds no text"),
        ("a.jsonl", rb'{"text": "half an emoji: \ud83d"}', "line 1: not valid JSON"),
        ("a.jsonl", b'{"body": "x"}', "line 1: text"),
    ],
)
def test_a_bad_file_is_an_error_alone_and_is_skipped_in_a_folder(tmp_path, caplog, name, content, message):
    (tmp_path / name).write_bytes(content)
    with pytest.raises(InputError, match=f"{name}.*{message}"):
        read_collection(tmp_path / name)
    (tmp_path / "good.txt").write_text(TEXT)
    assert [passage.text for passage in read_collection(tmp_path)] == [TEXT]
    assert name in caplog.text


def test_a_pdf_without_text_points_to_ocr(tmp_path):
    write_pdf(tmp_path / "a.pdf", lines=())
    with pytest.raises(InputError, match="OCR"):
        read_collection(tmp_path / "a.pdf")


def test_copies_hidden_files_and_link_loops_add_nothing(tmp_path):
    for name in ("a.txt", "copy.txt"):
        (tmp_path / name).write_text(TEXT)
    (tmp_path / ".secret.txt").write_text("The password is hunter2.")
    (tmp_path / "loop").symlink_to(tmp_path)
    assert [passage.source for passage in read_collection(tmp_path)] == ["a.txt"]


@given(st.lists(st.integers(1, 80), min_size=1, max_size=8))
def test_cutting_loses_no_word_and_keeps_passages_short(sentences):
    blocks = [Block(" ".join(f"Word {at} is here." for at in range(count))) for count in sentences]
    passages = list(cut_passages(Document("", blocks), "a"))
    assert (
        " ".join(passage.text for passage in passages).split()
        == " ".join(block.text for block in blocks).split()
    )
    assert all(len(passage.text.split()) <= MOST_WORDS for passage in passages)
