import pytest

import rhetora
from rhetora.formats import loads

TALK = """1
00:00:01,000 --> 00:00:03,500
We moved the <i>launch</i> to March

2
00:00:03,600 --> 00:00:06,000
{\\an8}because the supplier could not

3
00:00:06,100 --> 00:00:08,000
deliver the screens
in time.
"""


@pytest.mark.parametrize("ending", ["\n", "\r\n"])
def test_a_sentence_runs_over_cues_and_each_unit_has_its_times(ending):
    document = rhetora.parse(next(loads(TALK.replace("\n", ending))))
    assert len(document.sentences) == 1
    assert [(edu.text, document.place(edu.start, edu.end).to_dict()) for edu in document.edus] == [
        ("We moved the launch to March", {"start_time": 1, "end_time": 3.5}),
        ("because the supplier could not deliver the screens in time.", {"start_time": 3.6, "end_time": 8}),
    ]


def test_speakers_pauses_and_sounds_part_paragraphs(blocks):
    captions = """WEBVTT

NOTE made by hand
over two lines

intro
00:01.000 --> 00:02.000 align:start
<v Ann>We left

00:02.000 --> 00:03.000
[door slams]
<v Ann>at noon &amp; came back.

00:03.000 --> 00:04.000
- Why?
- It rained.

00:09.000 --> 00:10.000
1984
"""
    assert blocks(captions, "a.vtt") == [
        *(("text", "Ann: We left at noon & came back."), ("sound", "[door slams]")),
        *(("text", "Why?"), ("text", "It rained."), ("text", "1984")),
    ]


def test_rolling_captions_are_read_once(blocks):
    cues = ["we<00:00:01.500><c> left</c>", "we left", "we left\nat<00:00:03.500><c> noon</c>"]
    captions = "WEBVTT\n\n" + "\n\n".join(
        f"00:0{n}.000 --> 00:0{n + 1}.000\n{cue}" for n, cue in enumerate(cues)
    )
    assert blocks(captions, "a.vtt") == [("text", "we left at noon")]


def test_a_broken_time_is_refused_with_its_line(refusal):
    assert refusal(TALK.replace("00:00:06,000", "soon"), "a.srt").startswith(", line 6")
    assert "not subtitles" in refusal("We left.", "a.srt")
