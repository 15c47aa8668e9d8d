"""Reading a page in the browser, and pressing its keys."""

from rhetora import formats


def lit(page, style):
    return "".join(page.locator(f"#text .{style}").all_text_contents())


def rows(page):
    return page.locator(".row .number").all_text_contents()


def shown_text(page):
    return " ".join(page.inner_text("#text").split())


def caption(page):
    return " ".join(page.inner_text("#caption").split())


def press(page, keys):
    for key in keys.split():
        page.keyboard.press(key)


def download(page, button="#save"):
    """The document in the file that a button saves, as Rhetora reads it."""
    with page.expect_download() as started:
        page.click(button)
    extension = started.value.suggested_filename.rpartition(".")[2]
    (doc,) = formats.loads(started.value.path().read_bytes(), extension, strict=True)
    return doc


def splits(doc):
    return sorted(split[:5] for split in doc.tree.splits())
