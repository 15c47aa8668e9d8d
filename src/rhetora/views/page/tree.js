/** A tree's pane: pointing at its rows, moving through them and folding them. */
class TreePane {
  constructor(page, name) {
    Object.assign(this, { page, cursor: null, subject: null, depthShown: Infinity });
    this.pane = addPane("tree-pane", "trees", name ? `${name} tree` : "Tree");
    this.box = this.pane.querySelector(".tree");
    this.rows = new Rows(page, this.box);
    this.listen();
  }

  /** Show another analysis of the same text. What was folded stays folded. */
  update(analysis) {
    const folded = new Set(this.analysis?.nodes.filter((node) => node.isFolded).map((node) => String(node.range)));
    if (folded.size)
      for (const node of analysis.nodes) node.isFolded = node.height > 0 && folded.has(String(node.range));
    Object.assign(this, { analysis, edus: analysis.edus, cursor: null, subject: null });
    this.rows.update(analysis);
  }

  listen() {
    const { page, box } = this;
    followPointer(box, (target) => page.point(target && this.subjectAt(target), this));
    box.addEventListener("click", ({ target, detail }) => {
      const [knot, edu] = [this.knotAt(target), this.eduAt(target)];
      if (knot && !page.isEditing) this.fold([knot], !knot.isFolded);
      else if (edu && (detail === 2 || target.matches(".more"))) this.toggle(edu);
      else if (edu) this.select(this.subjectAt(target));
    });
    box.addEventListener("keydown", (event) => this.press(event));
    for (const type of ["wheel", "pointerdown"]) {
      box.addEventListener(type, () => (page.leader = this), { passive: true });
    }
    box.addEventListener("scroll", () => {
      this.draw();
      if (page.leader === this) for (const tree of page.trees) if (tree !== this) tree.follow(this);
    });
    new ResizeObserver(() => this.resize()).observe(box);
    this.pane.querySelector(".fold").onclick = () =>
      this.fold(
        this.analysis.nodes.filter((node) => node.parent),
        true,
      );
    this.pane.querySelector(".unfold").onclick = () => this.fold(this.analysis.nodes, false);
  }

  knotAt(target) {
    return this.analysis.nodes[target.closest(".knot")?.dataset.node];
  }

  eduAt(target) {
    return this.edus[target.closest(".row")?.dataset.edu];
  }

  subjectAt(target) {
    const { analysis, page } = this;
    const [edge, knot, edu] = [analysis.edges[target.dataset.edge], this.knotAt(target), this.eduAt(target)];
    if (edge) return page.subjects.ofEdge(analysis, edge);
    if (knot && !page.isEditing) {
      const sentence = `Click to ${knot.isFolded ? "unfold" : "fold"} units ${page.numbers([knot.range])}.`;
      return { ...page.subjects.ofRange(knot.range, sentence), offset: analysis.starts[knot.head] };
    }
    return edu ? page.subjects.ofNode(analysis, knot ?? edu.labelled) : null;
  }

  press(event) {
    const { rows, analysis, page } = this;
    const key = keyName(event);
    const position = moveCursor(key, rows.positions[this.cursor] ?? -1, rows.shown.length);
    const edu = this.edus[this.cursor ?? rows.shown[0]];
    const open = edu.chain.filter((node) => node.height && !node.isFolded && !node.isHidden);
    const [outward, inward] = page.source.isRightToLeft ? ["ArrowRight", "ArrowLeft"] : ["ArrowLeft", "ArrowRight"];
    const goTo = (index) => this.select(page.subjects.ofNode(analysis, this.edus[index].labelled));
    if (position !== undefined) goTo(rows.shown[position]);
    else if (key === outward && open.length) this.fold(open.slice(-1), true);
    else if (key === outward) goTo((edu.chain[0].parent ?? edu.chain[0]).head);
    else if (key === inward) this.fold(edu.chain.filter((node) => node.isFolded).slice(0, 1), false);
    else if (key === "Enter" || key === " ") this.toggle(edu);
    else if (key === "o") {
      const edge = edu.edges[edu.edges.indexOf(page.chosen?.edge) + 1];
      this.select(edge ? page.subjects.ofEdge(analysis, edge) : page.subjects.ofNode(analysis, edu.labelled));
    } else return;
    event.preventDefault();
  }

  toggle(edu) {
    if (edu.chain.some((node) => node.isFolded)) this.fold(edu.chain, false);
    else this.fold([edu.chain[0]], true);
  }

  /** Fold or unfold nodes, keeping the first one's row where it is on the screen. */
  fold(nodes, isFolded) {
    if (!nodes.length) return;
    const before = this.rows.top(nodes[0].head) - this.box.scrollTop;
    for (const node of nodes) node.isFolded = isFolded && node.height > 0;
    this.rows.refold();
    if (this.cursor !== null) this.cursor = this.edus[this.cursor].chain[0].shownAs;
    this.box.scrollTop = this.rows.top(nodes[0].head) - before;
    this.draw();
  }

  select(subject) {
    this.moveTo(indexAt(this.analysis.starts, subject.offset));
    this.page.choose(subject, this);
  }

  moveTo(index) {
    if (this.edus[index].chain[0].isHidden) {
      for (let node = this.edus[index].chain[0].parent; node; node = node.parent) node.isFolded = false;
      this.rows.refold();
    }
    this.cursor = index;
    scrollWithin(this.box, this.rows.top(index), this.rows.height + 16);
    this.draw();
  }

  /** Go to what was chosen elsewhere. Beside another tree, the two rows end up level. */
  reveal(subject, origin) {
    if (!this.edus.length) return;
    this.moveTo(indexAt(this.analysis.starts, subject.offset));
    if (origin instanceof TreePane) {
      this.box.scrollTop = this.rows.top(this.cursor) - origin.rows.top(origin.cursor) + origin.box.scrollTop;
      this.draw();
    }
  }

  /** Scroll to the text that another tree has at its top. */
  follow({ box, rows, analysis }) {
    const top = Math.max(0, box.scrollTop);
    const offset = analysis.starts[rows.shown[Math.floor(top / rows.height)]];
    this.box.scrollTop = this.rows.top(indexAt(this.analysis.starts, offset)) + (top % rows.height);
  }

  light(subject) {
    this.subject = subject;
    this.draw();
  }

  resize() {
    if (this.folded) return; // it is being printed
    this.rows.fit(this.box.clientWidth);
    this.draw();
  }

  /** Paper gets every row, unfolded. */
  setPrinting(isPrinting) {
    const folded = this.folded ?? this.analysis.nodes.filter((node) => node.isFolded);
    for (const node of folded) node.isFolded = !isPrinting;
    this.folded = isPrinting ? folded : null;
    this.rows.refold();
    if (isPrinting) this.rows.drawAll();
    else this.draw();
  }

  draw() {
    const { page, subject } = this;
    const selected = page.isEditing ? page.chosen?.node : null;
    this.rows.draw();
    for (const row of this.rows.list.children) {
      const index = Number(row.dataset.edu);
      const edu = this.edus[index];
      const middle = (edu.start + edu.end) / 2;
      const part = subject?.parts.find(({ ranges }) => ranges.some(([start, end]) => start <= middle && middle < end));
      const classes = [
        part && `${part.style} lit-${subject.family}`,
        (edu.chain[0].depth > this.depthShown || !page.finder.matchesRow(edu)) && "faded",
        index === this.cursor && "active",
        selected && selected.first <= index && index < selected.stop && "selected",
        this.targets?.has(index) && "target",
      ];
      row.className = ["row", ...classes.filter(Boolean)].join(" ");
      row.ariaSelected = index === this.cursor;
      if (index === this.cursor) this.box.setAttribute("aria-activedescendant", row.id);
    }
  }
}
