import pytest
from hypothesis import given
from hypothesis import strategies as st

from hopsmith.text.sentences import sentence_spans


@pytest.mark.parametrize(
    ("name", "content", "paragraphs"),
    [
        (
            "a.html",
            "<dl><dt>Wick<dt>Cord:<dd><p>It burns<dt>Lens<dd>A glass.</dl>",
            ["Wick, Cord: It burns.", "Lens: A glass."],
        ),
        ("a.html", "<ul><li><p>Petrel</p><ul><li>Tern?</ul></ul>After", ["Petrel.", "Tern?", "After"]),
        ("a.html", "<p>light&shy;house 1915&#x2060;–16<a role=doc-noteref>1</a>", ["lighthouse 1915–16"]),
        ("a.html", "<div role=navigation>Home</div><p>Text", ["Text"]),
        ("a.html", "<div>Sign in</div><main><p>Text<a class=headerlink>¶</a></main>", ["Text"]),
        (
            "a.html",
            "<table><tr><td><b>Ship</b><td><b>Master</b><tr><td>Tern<td>Ilse</table>",
            ["Ship: Tern; Master: Ilse."],
        ),
        (
            "a.html",
            "<table><tr><th>Built<td>1901<tr><th>Master<td>Ilse</table>",
            ["Built: 1901.", "Master: Ilse."],
        ),
        (
            "a.xhtml",
            '<section epub:type="titlepage">By Ilse</section><p epub:type="preface">Text</p>',
            ["Text"],
        ),
        ("a.xhtml", '<body epub:type="backmatter colophon"><p>Set in Garamond.</p></body>', []),
        ("a.md", "| Term | Meaning |\n|-|-|\n| Wick | A cord |", ["Wick: A cord."]),
        ("a.md", "- [One](#one)\n- [Two](#two)\n\nText\n\n- [x] Done", ["Text", "Done."]),
        ("a.md", "Zoe\u0308", ["Zoë"]),
        ("a.md", "!!! note\n    Trim the wick.", ["Note", "Trim the wick."]),
        (
            "a.mdx",
            "import Tab from './tab';\n\n<Tab>\n\n    Trim it.\n\n</Tab>\n\n:::tip\nGo.\n:::",
            ["Trim it.", "Go."],
        ),
        ("a.txt", "The ships are these:\n- petrel\n- tern", ["The ships are these:", "petrel.", "tern."]),
    ],
)
def test_paragraphs(tmp_path, read, name, content, paragraphs):
    (tmp_path / name).write_text(content, encoding="utf-8")
    assert [text for passage in read(tmp_path / name) for text in passage.text.split("\n\n")] == paragraphs


@pytest.mark.parametrize(
    ("name", "content", "headings"),
    [
        ("a.xhtml", "<title>XV: Depots</title>\n<h2>XV</h2>\n<h3>Dogs</h3>\n\n\n<p>Text.</p>", ("Dogs",)),
        ("a.html", "<hgroup><h1>XV</h1><p>Depots</p></hgroup>\r\n\r\n\r\n\r\n\r\n<P>Text.</P>", ()),
        ("a.md", "# XV: Depots\n\n\n## Dogs {#dogs}\n\nText.", ("Dogs",)),
        ("a.txt", "XV: Depots\n==========\n\nDogs\n----\nText.", ("Dogs",)),
    ],
)
def test_title_headings_and_line(tmp_path, read, name, content, headings):
    (tmp_path / name).write_bytes(content.encode())
    [passage] = read(tmp_path / name)
    assert (passage.title, passage.headings, passage.line) == ("XV: Depots", headings, 6)


@given(
    st.lists(
        st.sampled_from(["the tern", "Plan B", "oil, etc.", "Dr", '"open', "1901", "wicks and"]),
        min_size=1,
        max_size=9,
    )
)
def test_each_list_item_is_one_sentence(tmp_path_factory, read, items):
    path = tmp_path_factory.mktemp("list") / "a.md"
    path.write_text("".join(f"- {item}\n" for item in items))
    [passage] = read(path)
    sentences = [passage.text[start:end] for start, end in sentence_spans(passage.text)]
    assert [text.rstrip(".") for text in sentences] == [item.rstrip(".") for item in items]
