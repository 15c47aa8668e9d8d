import pytest

TEXT = "The ferry stayed in the harbour for the whole day, because the wind had risen in the night."
BODY = f"<p>{TEXT}</p>" * 6
OTHER = "Somebody else wrote this rather long sentence about quite another matter altogether."
LINKS = "<ul>" + '<li><a href="/a">Why the markets fell again this week</a></li>' * 4 + "</ul>"
ARTICLE = [("heading1", "Wind"), *[("text", TEXT)] * 6]


@pytest.mark.parametrize(
    "page",
    [
        f"<header><h1><a href='/'>Site</a></h1></header><article><h1>Wind</h1>{BODY}</article><p>{OTHER}</p>",
        f"<header><h1>Wind</h1></header>{BODY}<footer>{OTHER}</footer>",
        f"<div>{LINKS}</div><div><h1>Wind</h1>{BODY}</div><div><h3>Most read</h3>{LINKS}</div>",
        f"<div class=hero><h1>Wind</h1></div><main>{BODY}</main><div class=sidebar>{OTHER}</div>",
        f"<div id=post><h1>Wind</h1>{BODY}</div><div id=comments>{f'<p>{OTHER}</p>' * 60}</div>",
        f"<form><input><div class=sidebar-wrap><h1>Wind</h1>{BODY}</div></form>",
        f"<h1>Wind</h1>{f'<div class=banner-block><p>{TEXT}</p></div>' * 6}",
        f"<table><tr><td>{LINKS}</td><td><h1>Wind</h1>{f'{TEXT}<br><br>' * 6}</td></tr></table>",
        f"<div>We use cookies.</div><h1>Wind</h1>{BODY}<script>go()</script><p hidden>x</p><p>© 2020</p>",
    ],
    ids=range(9),
)
def test_only_the_article_is_taken(page, blocks):
    assert blocks(page, "a.html") == ARTICLE


def test_no_section_is_lost_for_being_short_or_for_its_name(blocks):
    page = f"<section>{BODY * 5}</section><section id=social-media><h2>Social media</h2><p>It spread."
    assert blocks(page, "a.html")[-2:] == [("heading2", "Social media"), ("text", "It spread.")]


def test_structure_is_taken_from_the_tags(blocks):
    page = """<article><h2>Wind <a href="#w">¶</a></h2><p>It was 10<sup>3</sup>&nbsp;m <em>high</em>.<sup><a
    href="#n">[1]</a></sup></p><ol start=3><li><p>Go<ul><li>Now</ul><li>Stop</ol><pre>if x:\n  y()</pre>
    <figure><img src=a.png><figcaption>A ship</figcaption></figure>
    <table><tr><th>Day<th>Wind<tr><td>Monday<td>12</table><div class=footnotes><p>At noon.</div></article>"""
    assert blocks(page, "a.html") == [
        *(("heading2", "Wind"), ("text", "It was 10³ m high.")),
        *(("item1", "3. Go"), ("item2", "- Now"), ("item1", "4. Stop"), ("code", "if x:\n  y()")),
        *(("caption", "A ship"), ("table", "Day\tWind\nMonday\t12"), ("footnote", "At noon.")),
    ]


def test_sentences_in_pre_are_prose(blocks):
    assert blocks("<pre>" + f"{TEXT}\n\n" * 3 + "</pre>", "a.html") == [("text", TEXT)] * 3


@pytest.mark.parametrize("encoding", ["iso-8859-2", "utf-8", "utf-16"])
def test_a_declared_encoding_is_believed_unless_the_page_was_saved_as_unicode(encoding, blocks):
    assert blocks('<meta charset="iso-8859-2"><p>Łódź.</p>'.encode(encoding), "a.html") == [("text", "Łódź.")]


def test_pages_without_text_or_nested_without_end_are_refused(refusal):
    assert "scripts" in refusal("<div id=app></div><script>go()</script>", "a.html")
    assert "nested" in refusal("<div>" * 5000 + TEXT, "a.html")
