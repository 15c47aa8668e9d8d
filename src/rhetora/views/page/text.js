/** The running text, cut into pieces at every offset where something starts or ends. */
class TextPane {
  constructor(page, blocks) {
    Object.assign(this, { page, box: byId("text"), lit: [], gaps: [] });
    this.box.lang = page.source.language;
    this.blocks = blocks.map(([start, end, kind, isRightToLeft]) => {
      const box = kind === "pre" ? element("pre") : element("p", kind);
      if (isRightToLeft) box.dir = "rtl";
      return { start, end, box, isProse: kind !== "pre", cuts: [], pieces: [] };
    });
    fill(
      this.box,
      this.blocks.map((block) => block.box),
    );

    const subject = (target) => {
      if (!target?.dataset.at) return null;
      const [analysis, offset] = [page.analyses.at(-1), Number(target.dataset.at)];
      if (this.relationAt.has(target)) return page.subjects.ofRelation(analysis, this.relationAt.get(target));
      const edu = analysis.eduAt(offset);
      return edu?.start <= offset && offset < edu.end ? page.subjects.ofNode(analysis, edu.labelled) : null;
    };
    followPointer(this.box, (target) => page.point(subject(target), this));
    this.box.addEventListener("click", ({ target }) => page.choose(subject(target), this));
  }

  /** Follow the page's analyses. Only the blocks whose cuts have changed are set again. */
  update() {
    const { source, analyses, unitStarts } = this.page;
    const ranges = analyses.flatMap(({ layers }) => [
      ...layers.edus.map(({ start, end }) => [start, end]),
      ...layers.relations.flatMap(({ connective, arg1, arg2 }) => [...connective, ...arg1, ...arg2]),
      ...layers.signals.flatMap(({ spans = [] }) => spans),
    ]);
    const offsets = ascending(ranges.flat());
    for (const block of this.blocks) {
      const cuts = [
        block.start,
        ...offsets.slice(countBelow(offsets, block.start + 1), countBelow(offsets, block.end)),
      ];
      if (String(cuts) === String(block.cuts)) continue;
      block.cuts = cuts;
      block.pieces = cuts.map((start, index) => {
        const end = cuts[index + 1] ?? block.end;
        const piece = element(
          "span",
          "",
          block.isProse ? source.prose(start, end) : printable(source.slice(start, end)),
        );
        piece.dataset.at = start;
        return piece;
      });
      fill(block.box, block.pieces);
    }
    this.pieces = this.blocks.flatMap((block) => block.pieces);
    this.starts = this.blocks.flatMap((block) => block.cuts);
    const numbers = new Map(unitStarts.map((start, index) => [this.pieceFrom(start), String(index + 1)]));
    for (const piece of this.pieces) {
      if (!numbers.has(piece)) piece.removeAttribute("data-number");
      else if (piece.dataset.number !== numbers.get(piece)) piece.dataset.number = numbers.get(piece);
    }
  }

  within([start, end]) {
    return this.pieces.slice(countBelow(this.starts, start), countBelow(this.starts, end));
  }

  /** The first piece that starts at or after `offset`. */
  pieceFrom(offset) {
    return this.pieces[countBelow(this.starts, offset)];
  }

  /** Colour the connectives of these relations, and of no others. */
  markConnectives(relations) {
    for (const [piece, { term }] of this.relationAt ?? []) piece.classList.remove("connective", term.family);
    this.relationAt = new Map(
      relations.flatMap((relation) =>
        relation.connective.flatMap((range) => this.within(range)).map((piece) => [piece, relation]),
      ),
    );
    for (const [piece, { term }] of this.relationAt) piece.classList.add("connective", term.family);
  }

  light(subject) {
    for (const piece of this.lit) piece.classList.remove("coloured", "grey", "signal", `lit-${this.family}`);
    this.lit = [];
    this.family = subject?.family;
    for (const { ranges, style } of subject ? [...subject.parts, { ranges: subject.signal, style: "signal" }] : []) {
      for (const piece of ranges.flatMap((range) => this.within(range))) {
        piece.classList.add(style, `lit-${this.family}`);
        this.lit.push(piece);
      }
    }
  }

  reveal(subject) {
    const piece = this.pieces[indexAt(this.starts, subject.offset)];
    if (piece?.offsetParent) scrollWithin(this.box, piece.offsetTop - 8, 96);
  }

  /** Hide these ranges, with a mark for each gap. A run of whole paragraphs needs only one. */
  drop(ranges) {
    if (!ranges.length && !this.gaps.length) return;
    for (const gap of this.gaps.splice(0)) gap.remove();
    const dropped = new Set(ranges.flatMap((range) => this.within(range)));
    let isInGap = false;
    for (const { box, pieces } of this.blocks) {
      const hasText = pieces.some((piece) => !dropped.has(piece) && piece.textContent.trim());
      if (hasText) isInGap = false;
      box.hidden = isInGap;
      for (const piece of pieces) {
        piece.hidden = dropped.has(piece);
        if (piece.hidden && !isInGap) {
          this.gaps.push(element("span", "gap", "[…]"));
          piece.before(this.gaps.at(-1));
        }
        if (piece.hidden || piece.textContent.trim()) isInGap = piece.hidden;
      }
    }
  }
}
