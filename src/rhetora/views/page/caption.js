const INTRODUCTION = "The text is cut into numbered units, and linked to show what supports what.";
const INVITATION = "Point at a unit, a label or a relation, or tap it, to read what it means.";

/** The foot of the page: a plain sentence about what is lit, and under it the key to the colours. */
class Caption {
  constructor(page) {
    this.page = page;
    this.box = byId("caption");
  }

  light(subject) {
    this.box.className = subject?.family ?? "";
    if (subject) {
      this.box.replaceChildren(element("p", "sentence", ...this.sentence(subject)), this.key(subject));
    } else if (this.page.analyses.some(({ hasTree, relations }) => hasTree || relations.length)) {
      this.box.replaceChildren(element("p", "sentence", INTRODUCTION), element("p", "notes", INVITATION));
    } else {
      this.box.replaceChildren();
    }
  }

  sentence({ term, parts, sentence }) {
    if (!term) return [sentence];
    const { source } = this.page;
    const limit = clamp(Math.floor(this.box.clientWidth / 19), 40, 70);
    const quoted = (index) => {
      const { ranges, style } = parts[index];
      if (!ranges.length) return "something";
      const words = source.excerpt(ranges, limit).replace(/(?<=\S) ?[.,;:،，。]$/u, "");
      return element("mark", style, "“", source.quote("", words), "”");
    };
    return [...fillMeaning(term, quoted), "."];
  }

  key({ analysis, title, parts, signal, notes, difference }) {
    const { page } = this;
    const ranges = parts.flatMap((part) => part.ranges);
    const edges = ascending(ranges.flat());
    const marks = parts
      .filter((part) => part.name && part.ranges.length)
      .map(({ name, role, style, ranges: own }) => {
        const numbers = page.numbers(own);
        return element("mark", style, name, numbers && `: ${numbers}`, role ? ` (${role})` : "");
      });
    const words =
      signal.length &&
      page.source.excerpt(
        signal.toSorted(([one], [other]) => one - other),
        40,
      );
    const items = [
      difference && element("b", "difference", `${analysis.name}, but ${difference.note}`),
      title && element("b", "term", printable(title)),
      ...marks,
      words && element("mark", "signal", "signal: ", page.source.quote("", words)),
      ...[...notes, edges.length && page.source.place(edges[0], edges.at(-1))]
        .filter(Boolean)
        .map((note) => element("span", "", printable(note))),
    ];
    return element("p", "notes", ...items.filter(Boolean).flatMap((item) => [item, " "]));
  }
}
