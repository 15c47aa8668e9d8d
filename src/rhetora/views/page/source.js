const COLOUR_CODE = /\x1b\[[0-9;]{0,40}[mK]/g;
const DIRECTION_OVERRIDE = /[\u202a-\u202e\u2066-\u2069]/g;
const CONTROL = /(?![\t-\r\x85])[\p{Cc}\p{Cs}\ufffe\uffff]/gu;

/** `text` with U+FFFD for each control character but white space, and no change of writing direction. */
function printable(text) {
  return text.replace(DIRECTION_OVERRIDE, "").replace(CONTROL, "\ufffd");
}

/** The document's text. Offsets count code points, as in Python, so only this class may cut the string. */
class SourceText {
  constructor({ text, language, isRightToLeft, places, unspaced }) {
    Object.assign(this, { text, language, isRightToLeft, places });
    this.astral = Array.from(text.matchAll(/[\u{10000}-\u{10ffff}]/gu), (match, before) => match.index - before);
    this.length = text.length - this.astral.length;
    this.placeStarts = places.map(([start]) => start);
    this.breakInUnspaced = new RegExp(`(?<=[${unspaced}])\\r?\\n(?=[${unspaced}])`, "gu");
    // What is not shown becomes, at the same length, a character that `printable` drops.
    const mask = (unseen) => "\u202c".repeat(unseen.length);
    this.masked = text.replace(this.breakInUnspaced, mask).replace(COLOUR_CODE, mask);
  }

  slice(start, end, text = this.text) {
    return text.slice(start + countBelow(this.astral, start), end + countBelow(this.astral, end));
  }

  /** Prose as it should read: a line break between Thai or Chinese letters is no space. */
  prose(start, end) {
    return printable(this.slice(start, end, this.masked));
  }

  line(start, end) {
    return this.prose(start, end).replace(/\s+/g, " ").trim();
  }

  /** The text of some ranges on one line, without its middle if it is over `limit` characters. */
  excerpt(ranges, limit) {
    const length = ranges.reduce((sum, [start, end]) => sum + end - start, 0);
    if (length <= limit) return ranges.map((range) => this.line(...range)).join(" … ");
    const [[start, firstEnd], [lastStart, end]] = [ranges[0], ranges.at(-1)];
    const opening = this.line(start, Math.min(firstEnd, start + Math.floor(limit * 0.65)));
    const closing = this.line(Math.max(lastStart, end - Math.floor(limit * 0.3)), end);
    return `${opening.replace(/ \S{0,12}$/u, "")} … ${closing.replace(/^\S{0,12} |^\p{M}+/u, "")}`.trim();
  }

  /** The range without the white space at its ends. It may be empty. */
  trim([start, end]) {
    const text = this.slice(start, end);
    const first = start + text.length - text.trimStart().length;
    return [first, Math.max(first, end - text.length + text.trimEnd().length)];
  }

  /** The ranges of the words and punctuation marks, or of the letters, from `start` to `end`. */
  segments(start, end, granularity) {
    const ranges = [];
    let offset = start;
    for (const { segment } of new Intl.Segmenter("en", { granularity }).segment(this.slice(start, end))) {
      const next = offset + Array.from(segment).length;
      if (/[^\s\x1c-\x1f\x85]/.test(segment)) ranges.push([offset, next]);
      offset = next;
    }
    return ranges;
  }

  /** Where a range stood in its file, such as "p. 3", "p. 3–4" or "0:01:05–0:01:09". Most texts have no places. */
  place(start, end) {
    const touched = this.places
      .slice(indexAt(this.placeStarts, start), countBelow(this.placeStarts, end))
      .filter(([, placeEnd]) => placeEnd > start);
    if (!touched.length) return "";
    const [first, last] = [touched[0][2], touched.at(-1)[2]];
    return first === last ? first.replace("-", "–") : `${first.split("-")[0]}–${last.replace(/^.*[- ]/, "")}`;
  }

  /** An element for some of this text, which keeps its own language and direction inside English. */
  quote(className, ...children) {
    return Object.assign(element("bdi", className, ...children), {
      lang: this.language,
      dir: this.isRightToLeft ? "rtl" : "auto",
    });
  }
}
