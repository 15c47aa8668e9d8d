import pytest

from benchmarks.document_files import WORD, book, word_file, writer_file, zipped


def p(words, properties="", after=""):
    return f"<w:p><w:pPr>{properties}</w:pPr><w:r><w:t>{words}</w:t></w:r>{after}</w:p>"


def style(name):
    return f'<w:pStyle w:val="{name}"/>'


def listed(depth, number=1):
    return f'<w:numPr><w:ilvl w:val="{depth}"/><w:numId w:val="{number}"/></w:numPr>'


def table(*rows):
    cells = ("".join(f"<w:tc>{p(cell)}</w:tc>" for cell in row) for row in rows)
    return "<w:tbl>" + "".join(f"<w:tr>{row}</w:tr>" for row in cells) + "</w:tbl>"


def test_word_styles_give_roles_by_their_names_and_their_parents(blocks):
    styles = (
        '<w:style w:styleId="berschrift2"><w:name w:val="heading 2"/></w:style>'
        '<w:style w:styleId="Mine"><w:basedOn w:val="berschrift2"/></w:style>'
        '<w:style w:styleId="Loop"><w:basedOn w:val="Loop"/></w:style>'
    )
    body = p("Wind", style("Mine")) + p("It rose.", style("Loop")) + p("A ship", style("Caption"))
    body += p("if x:", style("SourceCode")) + p("  y()", style("SourceCode"))
    body += "<w:p><w:r><w:rPr><w:b/></w:rPr><w:t>Next steps</w:t></w:r></w:p>"
    assert blocks(word_file(body, styles=styles), "a.docx") == [
        ("heading2", "Wind"),
        ("text", "It rose."),
        ("caption", "A ship"),
        ("code", "if x:\n  y()"),
        ("heading", "Next steps"),
    ]


def test_word_lists_are_numbered_as_word_shows_them(blocks):
    level = '<w:lvl w:ilvl="{}"><w:numFmt w:val="{}"/><w:lvlText w:val="{}"/></w:lvl>'
    levels = (
        level.format(0, "decimal", "%1.")
        + level.format(1, "lowerRoman", "(%2)")
        + level.format(2, "bullet", "o")
    )
    numbering = f'<w:abstractNum w:abstractNumId="0">{levels}</w:abstractNum>'
    numbering += '<w:num w:numId="1"><w:abstractNumId w:val="0"/></w:num>'
    body = "".join(p("Go", listed(depth)) for depth in (0, 1, 1, 2, 0, 1)) + p("Stop.", listed(0, 0))
    assert blocks(word_file(body, numbering=numbering), "a.docx") == [
        *(("item1", "1. Go"), ("item2", "(i) Go"), ("item2", "(ii) Go"), ("item3", "- Go")),
        *(("item1", "2. Go"), ("item2", "(i) Go"), ("text", "Stop.")),
    ]


def test_word_notes_and_boxes_follow_their_paragraph_and_deleted_text_is_gone(blocks):
    box = f"<w:txbxContent>{p('In a box.')}</w:txbxContent>"
    runs = (
        "<w:del><w:r><w:delText> never</w:delText></w:r></w:del><w:ins><w:r><w:t> left.</w:t></w:r></w:ins>"
        "<w:r><w:rPr><w:vanish/></w:rPr><w:t>hidden</w:t></w:r><w:r><w:instrText>PAGE</w:instrText></w:r>"
        f'<w:r><w:footnoteReference w:id="2"/><Choice>{box}</Choice><Fallback>{box}</Fallback></w:r>'
    )
    data = word_file(p("We", after=runs), footnotes=f'<w:footnote w:id="2">{p("At noon.")}</w:footnote>')
    assert blocks(data, "a.docx") == [("text", "We left."), ("footnote", "At noon."), ("text", "In a box.")]


def test_a_table_of_data_is_kept_apart_and_one_for_layout_is_not(blocks):
    passage = "The wind rose, so we stayed. " * 20
    body = table(("Day", "Wind"), ("Monday", "12")) + table(("Ann", passage), ("Bob", "We left."))
    kinds = blocks(word_file(body), "a.docx")
    assert kinds[0] == ("table", "Day\tWind\nMonday\t12")
    assert kinds[1:] == [("text", words) for words in ("Ann", passage.strip(), "Bob", "We left.")]


def test_open_document_structure(blocks):
    styles = (
        '<text:list-style style:name="L1"><text:list-level-style-number text:level="1" style:num-format="a" '
        'style:num-suffix=")"/></text:list-style>'
    )
    item = "<text:list-item><text:p>{}</text:p>{}</text:list-item>"
    inner = f"<text:list>{item.format('Both', '')}</text:list>"
    note = "<text:note><text:note-citation>1</text:note-citation><text:p>At noon.</text:p></text:note>"
    body = (
        "<text:tracked-changes><text:p>Deleted.</text:p></text:tracked-changes>"
        f'<text:p>We<text:s text:c="999999999"/>left.{note}<office:annotation><text:p>Why?</text:p>'
        f'</office:annotation></text:p><text:list text:style-name="L1">{item.format("Go", inner)}'
        f"{item.format('Stop', '')}</text:list>"
    )
    assert blocks(writer_file(body, styles), "a.odt") == [
        *(("text", "We left."), ("footnote", "At noon.")),
        *(("item1", "a) Go"), ("item2", "- Both"), ("item1", "b) Stop")),
    ]


def test_a_book_s_notes_and_page_marks_stay_out_of_its_sentences(blocks):
    chapter = (
        '<p>We<span epub:type="pagebreak">12</span> left.<a epub:type="noteref" href="#n">1</a></p>'
        '<aside epub:type="footnote"><p>At noon.</p></aside>'
    )
    assert blocks(book([chapter]), "a.epub") == [("text", "We left."), ("footnote", "At noon.")]


def test_locked_files_are_refused(refusal):
    encryption = '<encryption><CipherReference URI="book/ch%200.xhtml"/></encryption>'
    assert "DRM" in refusal(book(["x"], **{"META-INF/encryption.xml": encryption}), "a.epub")
    assert "password" in refusal(zipped({"META-INF/manifest.xml": "<m><encryption-data/></m>"}), "a.odt")
    for name in ("a.docx", "a.xlsx"):
        assert "password" in refusal(b"\xd0\xcf\x11\xe0" + "EncryptedPackage".encode("utf-16-le"), name)


@pytest.mark.parametrize("name", ["a.docx", "a.odt", "a.epub", "a.xlsx", "stdin"])
def test_a_small_archive_that_unpacks_to_a_huge_one_is_refused(name, refusal):
    assert "unpacks to more than" in refusal(zipped({"word/document.xml": b" " * 11_000_000}), name)


def test_a_file_that_an_entity_names_is_not_read(blocks, tmp_path):
    (tmp_path / "other.txt").write_text("secret")
    entity = f'<!DOCTYPE d [<!ENTITY e SYSTEM "{(tmp_path / "other.txt").as_uri()}">]>'
    xml = f"{entity}<w:document {WORD}><w:body>{p('We left.&e;')}</w:body></w:document>"
    assert blocks(zipped({"word/document.xml": xml}), "a.docx") == [("text", "We left.")]
