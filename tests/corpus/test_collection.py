import gzip

import pytest
from hypothesis import given
from hypothesis import strategies as st

from hopsmith import InputError
from hopsmith.corpus import limits
from hopsmith.corpus.blocks import Block, Document
from hopsmith.corpus.collection import read_collection
from hopsmith.corpus.passages import MOST_WORDS, cut_passages

TITLE, TEXT = "Skerry Light", "Skerry Light is a lighthouse built by Fennick Shipyards."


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
}


@pytest.mark.parametrize("name", [*FILES, "a.docx", "a.pdf"])
def test_every_format_gives_the_same_passage(tmp_path, write_docx, write_pdf, name):
    path = tmp_path / "docs" / name
    path.parent.mkdir()
    if name == "a.docx":
        write_docx(path, [(TITLE, "Heading1"), (TEXT,)])
    elif name == "a.pdf":
        write_pdf(path, [[(50, 700, TITLE), (50, 680, TEXT)]])
    else:
        path.write_bytes(FILES[name].encode())
    [passage] = read_collection(tmp_path)
    assert (passage.title, passage.text, passage.source) == (TITLE, TEXT, f"docs/{name}")
    assert passage.page == (1 if name == "a.pdf" else None)


def test_two_formats_of_a_document_count_once(tmp_path, write_docx, write_pdf):
    write_docx(tmp_path / "a.docx", [(TITLE, "Title"), (TEXT,), ("It is red.",)])
    write_pdf(tmp_path / "a.pdf", [[(50, 700, TITLE, 20), (50, 670, f"{TEXT} It is red.")]])
    assert len(read_collection(tmp_path)) == 1


def test_markdown_keeps_lines_headings_and_column_names(tmp_path):
    table = "| Name | Role |\n|---|---|\n| Ilse | Engineer |"
    (tmp_path / "a.md").write_text(
        f"# Yard\n\n## People\n\n### Staff\n\n{table}\n\n## Ships\n\n- Petrel\n- Tern\n"
    )
    assert [(passage.headings, passage.line, passage.text) for passage in read_collection(tmp_path)] == [
        (("People", "Staff"), 9, "Name: Ilse; Role: Engineer."),
        (("Ships",), 13, "Petrel.\n\nTern."),
    ]


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("a.pdf", b"%PDF broken", "cannot be read"),
        ("a.docx", b"PK broken", "cannot be read"),
        ("a.txt", "Łódź".encode("utf-16"), "Save it as UTF-8"),
        ("a.md", b"\n", "holds no text"),
        ("a.jsonl", rb'{"text": "half an emoji: \ud83d"}', "line 1: not valid JSON"),
        ("a.jsonl", b'{"body": "x"}', "line 1: has no field named text"),
        ("a.jsonl", '{"text": "Zoë"}'.encode("cp1252"), "Save it as UTF-8"),
        ("a.parquet", b"PAR1 broken", "cannot be read"),
        ("a.html", b"<div>" * 5001, "nest over 5,000 deep"),
        (
            "a.txt",
            b"Der Turm steht auf einem Felsen und ist von der Stadt aus nicht zu sehen.",
            "not English",
        ),
        ("a.md", "Маяк стоит на скале, и его не видно из города.".encode(), "not English"),
        ("a.md", "灯塔建在岩石上，从城里看不见。".encode(), "not English"),
    ],
)
def test_a_bad_file_is_an_error_alone_and_is_skipped_in_a_folder(tmp_path, caplog, name, content, message):
    (tmp_path / name).write_bytes(content)
    with pytest.raises(InputError, match=f"{name}.*{message}"):
        read_collection(tmp_path / name)
    (tmp_path / "good.txt").write_text(TEXT)
    assert [passage.text for passage in read_collection(tmp_path)] == [TEXT]
    assert name in caplog.text


def test_an_empty_folder_is_named_as_such(tmp_path):
    with pytest.raises(InputError, match="an empty folder"):
        read_collection(tmp_path)


@pytest.mark.parametrize(
    "text",
    [
        "Müller, Jörg; de la Cruz, José; Łukasz Żak; van der Berg, Åsa; Zoë du Pré; Örn Þórsson; Éva Kovács",
        "The motto of the café is “la vie est belle et la mer est grande”, which is on the door.",
        "int32 lamp_on(uint32 id); int32 lamp_off(uint32 id); 1901 1902 1903",
    ],
)
def test_names_quotations_and_code_are_not_another_language(text):
    assert read_collection([{"text": text}])[0].text == text


def test_files_past_the_limits_are_refused(tmp_path, write_docx, write_pdf, monkeypatch):
    monkeypatch.setattr(limits, "TEXT_BYTES", limits.MB)
    monkeypatch.setattr(limits, "FILE_BYTES", limits.MB)
    monkeypatch.setattr(limits, "PAGES", 2)
    large = "a " * limits.MB
    (tmp_path / "a.txt").write_text(large)
    (tmp_path / "a.jsonl.gz").write_bytes(gzip.compress(large.encode()))
    write_docx(tmp_path / "a.docx", [(large,)])
    write_pdf(tmp_path / "a.pdf", [[]] * 3)
    write_docx(tmp_path / "deep.docx", ["<w:ins>" * 5000 + "</w:ins>" * 5000])
    for name, message in {
        "a.txt": "is over 1 MB",
        "a.jsonl.gz": "unpacks to over 1 MB",
        "a.docx": "unpacks to over 1 MB",
        "a.pdf": "over 2 pages",
        "deep.docx": "nests too deep",
    }.items():
        with pytest.raises(InputError, match=message):
            read_collection(tmp_path / name)


def test_folders_past_the_limit_are_skipped(tmp_path, caplog):
    deepest = tmp_path.joinpath(*"a" * limits.DEPTH)
    (deepest / "a").mkdir(parents=True)
    (deepest / "a.txt").write_text(TEXT)
    (deepest / "a" / "a.txt").write_text("This one is too deep.")
    assert [passage.text for passage in read_collection(tmp_path)] == [TEXT]
    assert "nest over 100 deep" in caplog.text


def test_a_file_can_be_left_out(tmp_path):
    (tmp_path / "a.txt").write_text(TEXT)
    (tmp_path / "set.jsonl").write_text('{"text": "A question."}')
    assert len(read_collection(tmp_path, leave_out=[tmp_path / "set.jsonl"])) == 1


def test_copies_hidden_files_and_link_loops_add_nothing(tmp_path):
    for name in ("a.txt", "copy.txt"):
        (tmp_path / name).write_text(TEXT)
    (tmp_path / ".secret.txt").write_text("The password is hunter2.")
    (tmp_path / "loop").symlink_to(tmp_path)
    (tmp_path / "self.txt").symlink_to("self.txt")
    assert [passage.source for passage in read_collection(tmp_path)] == ["a.txt"]


@given(st.lists(st.integers(1, 80), min_size=1, max_size=8), st.sampled_from([".", ""]))
def test_cutting_loses_no_word_and_keeps_passages_short(sentences, stop):
    blocks = [Block(" ".join(f"Word {at} is here{stop}" for at in range(count))) for count in sentences]
    passages = list(cut_passages(Document("", blocks), "a"))
    assert (
        " ".join(passage.text for passage in passages).split()
        == " ".join(block.text for block in blocks).split()
    )
    assert all(len(passage.text.split()) <= MOST_WORDS for passage in passages)
