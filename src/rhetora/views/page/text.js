/** The running text. It arrives cut into pieces at every offset where something starts or ends. */
class TextPane {
  constructor(page) {
    this.box = document.getElementById("text");
    this.pieces = [...this.box.querySelectorAll("[data-at]")];
    this.starts = this.pieces.map((piece) => Number(piece.dataset.at));
    this.lit = [];
    this.relationAt = new Map();

    const subject = (target) => {
      if (!target?.dataset.at) return null;
      return this.relationAt.get(target)?.() ?? page.subjectAt(Number(target.dataset.at));
    };
    followPointer(this.box, (target) => page.point(subject(target), this));
    this.box.addEventListener("click", ({ target }) => page.choose(subject(target), this));
  }

  within([start, end]) {
    return this.pieces.slice(countBelow(this.starts, start), countBelow(this.starts, end));
  }

  pieceAt(offset) {
    return this.pieces[indexAt(this.starts, offset)];
  }

  number(edus) {
    edus.forEach((edu, index) => (this.pieceAt(edu.start).dataset.number = index + 1));
  }

  /** Mark the boundaries that only one of the two analyses has. */
  markCuts(gold, predicted) {
    for (const [name, own, other] of [["gold", gold, predicted], ["predicted", predicted, gold]]) {
      const shared = new Set(other.map((edu) => edu.start));
      const cuts = own.filter((edu) => !shared.has(edu.start));
      for (const edu of cuts) this.pieceAt(edu.start).classList.add(`cut-${name}`);
      const key = element("span", `cut-${name}`, `boundary in ${name} only (${cuts.length})`);
      if (cuts.length) document.getElementById("text-key").append(key);
    }
  }

  markConnective(relation, subject) {
    for (const piece of relation.connective.flatMap((range) => this.within(range))) {
      piece.classList.add("connective", relation.family);
      this.relationAt.set(piece, subject);
    }
  }

  light(subject) {
    for (const piece of this.lit) piece.classList.remove("first", "second", "signal");
    this.lit = [];
    for (const part of subject ? ["first", "second", "signal"] : []) {
      for (const piece of subject[part].flatMap((range) => this.within(range))) {
        piece.classList.add(part);
        this.lit.push(piece);
      }
    }
  }

  reveal(subject) {
    const piece = this.pieceAt(subject.offset);
    if (piece?.offsetParent) scrollWithin(this.box, piece.offsetTop - 8, 96);
  }

  /** Hide these EDUs, and any paragraph that is left with none. */
  drop(edus) {
    const dropped = new Set(edus.flatMap((edu) => this.within([edu.start, edu.end])));
    for (const piece of this.pieces) piece.hidden = dropped.has(piece);
    for (const paragraph of this.box.querySelectorAll("p")) {
      paragraph.hidden = [...paragraph.children].every((piece) => piece.hidden || !piece.textContent.trim());
    }
    this.box.classList.toggle("shrunk", edus.length > 0);
  }
}
