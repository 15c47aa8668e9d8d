"""SRT and WebVTT subtitles. Cues run on into paragraphs, and each keeps its times."""

import html
import re
from collections.abc import Iterator
from dataclasses import dataclass

from rhetora.core.document import Document
from rhetora.core.spans import Place
from rhetora.formats.documents.blocks import SourceBlock, build, ends_sentence, squeezed
from rhetora.formats.source import Source

PAUSE = 2.0  # seconds of silence that end a paragraph after a finished sentence
LONG_PAUSE = 6.0  # and after anything

_TIME = r"(?:(\d{1,4}):)?(\d\d?):(\d\d?)(?:[,.:](\d{1,3}))?"
_TIMING = re.compile(rf"\s*{_TIME}\s*-{{1,2}}>\s*{_TIME}")
_VOICE = re.compile(r"<v(?:\.[^\s>]*)?\s+([^>]+)>")
_TAG = re.compile(
    r"<rt>[^<]*|</?(?:[biucv]|font|ruby|rt|lang|span)(?:[\s.][^<>]*)?>|<[\d:.]+>|\{\\[^{}]*\}", re.I
)
_WORD_TIME = re.compile(r"<\d\d:[\d:.]+>")
_TURN = re.compile(r"(?:[-–—]|>>+)\s*(?=[^\d\s-])")
_SPEAKER = re.compile(r"([^\W\d][\w.'-]*(?: [\w.'()/-]+){0,3}): ")
_SOUND = re.compile(r"\[[^\]]*\]|\([^a-z)]*\)|[♪♫\s]+")
_NOT_CUES = ("NOTE", "STYLE", "REGION")


@dataclass(slots=True)
class _Cue:
    start: float
    end: float
    lines: list[str]


def read(source: Source) -> Iterator[Document]:
    """The one document in a file of subtitles. Raises `InputError` if it has no cues or a broken time."""
    blocks: list[SourceBlock] = []
    sounds: list[SourceBlock] = []  # those heard in mid-sentence wait for its end
    speaker, silent_since = None, 0.0
    for cue in _without_repeats(_cues(source)):
        place = Place(start_time=cue.start, end_time=cue.end)
        for line in cue.lines:
            name, text, is_turn = _utterance(line)
            if _SOUND.fullmatch(text):
                sounds.append(SourceBlock("sound", text, places=[(0, place)]))
            elif text:
                finished = not blocks or ends_sentence(blocks[-1].text)
                pause = cue.start - silent_since >= (PAUSE if finished else LONG_PAUSE)
                if not blocks or pause or is_turn or name not in (None, speaker) or (sounds and finished):
                    blocks += [*sounds, SourceBlock("text", "")]
                    sounds, speaker = [], name
                    text = f"{name}: {text}" if name else text
                blocks[-1].append(f"{text} ", place)
                silent_since = cue.end
    yield build(blocks + sounds, source)


def _utterance(line: str) -> tuple[str | None, str, bool]:
    """A line's speaker, if it names one; its words; and whether a dash or `>>` gives it to someone new."""
    voice = _VOICE.search(line)
    text = squeezed(html.unescape(_TAG.sub("", line)))
    if turn := _TURN.match(text):
        text = text[turn.end() :]
    if voice:
        return squeezed(html.unescape(voice[1])), text, bool(turn)
    if (named := _SPEAKER.match(text)) and (named[1].istitle() or named[1].isupper()):
        return named[1], text[named.end() :], bool(turn)
    return None, text, bool(turn)


def _cues(source: Source) -> list[_Cue]:
    lines = source.lines()
    is_vtt = source.text.lstrip().startswith("WEBVTT")
    cues: list[_Cue] = []
    in_cue = False
    for number, (line, following) in enumerate(zip(lines, [*lines[1:], ""], strict=True), 1):
        after_gap = number == 1 or not lines[number - 2].strip()
        if timing := _TIMING.match(line):
            cues.append(_Cue(_seconds(*timing.groups()[:4]), _seconds(*timing.groups()[4:]), []))
            in_cue = True
        elif "-->" in line and line.lstrip()[:1].isdigit():
            raise source.error(f"the times {line.strip()[:40]!r} cannot be read", number)
        elif _TIMING.match(following) and (line.strip().isdigit() or (is_vtt and after_gap)):
            continue  # the next cue's number or name
        elif is_vtt and after_gap and line.startswith(_NOT_CUES):
            in_cue = False
        elif in_cue and line.strip():
            cues[-1].lines.append(line)
    if not cues:
        raise source.error("not subtitles: it has no line like 00:00:01,000 --> 00:00:03,500")
    return cues


def _seconds(hours: str | None, minutes: str, seconds: str, fraction: str | None) -> float:
    return float(f"{int(hours or 0) * 3600 + int(minutes) * 60 + int(seconds)}.{fraction or 0}")


def _without_repeats(cues: list[_Cue]) -> list[_Cue]:
    """Automatic captions roll: each cue opens with the line that the one before it ended on."""
    shown = [[squeezed(_TAG.sub("", line)) for line in cue.lines] for cue in cues]
    repeats = [at for at in range(1, len(cues)) if shown[at] and shown[at][:1] == shown[at - 1][-1:]]
    has_word_times = any(_WORD_TIME.search(line) for cue in cues for line in cue.lines)
    if has_word_times or len(repeats) >= max(3, len(cues) / 2):
        for at in repeats:
            del cues[at].lines[0]
    return cues
