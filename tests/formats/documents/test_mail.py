from email.message import EmailMessage

from rhetora.formats import loads


def test_headers_and_attachments_are_meta_and_the_richest_body_is_the_text():
    message = EmailMessage()
    message["From"], message["Subject"] = "Zoë <zoe@example.org>", "Café"
    message.set_content("Plain.")
    message.add_alternative("<h1>Café</h1><p>We left.</p>", subtype="html", charset="iso-8859-1")
    message.add_attachment("Not this.", filename="notes.txt")
    (document,) = loads(bytes(message))
    assert document.text == "Café\n\nWe left.\n"
    assert document.meta == {"subject": "Café", "from": "Zoë <zoe@example.org>", "attachments": ["notes.txt"]}


def test_flowed_lines_are_joined_and_a_wrong_charset_is_survived():
    mail = "Content-Type: text/plain; charset=us-ascii; format=flowed\r\n\r\n"
    mail += "Zoë \r\nleft.\r\n> Why \r\n> so?\r\n"
    assert next(loads(mail, "eml")).text == "Zoë left.\n> Why so?\n"


def test_a_forwarded_message_is_part_of_the_text(blocks):
    inner, outer = EmailMessage(), EmailMessage()
    inner.set_content("We left.")
    outer.set_content("See below.")
    outer.add_attachment(inner)
    assert blocks(bytes(outer), "a.eml") == [("text", "See below."), ("text", "We left.")]


def test_what_has_no_readable_body_is_refused(refusal):
    assert "encrypted" in refusal("Content-Type: multipart/encrypted; boundary=x\n\n--x--\n", "a.eml")
    assert "no text" in refusal("Subject: Hi\n\n", "a.eml")
    assert "no headers" in refusal("We left.\n", "a.eml")
