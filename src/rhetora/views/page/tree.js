/** A tree with one row for each EDU. Only the rows in sight exist, so its size hardly matters. */
class TreePane {
  constructor(page, analysis) {
    Object.assign(this, { page, name: analysis.name, edus: analysis.edus, nodes: analysis.nodes });
    this.starts = this.edus.map((edu) => edu.start);
    this.connect();
    this.cursor = null;
    this.subject = null;
    this.depthShown = Infinity;

    this.pane = addPane("tree-pane", "trees", analysis.name ? `${analysis.name} tree` : "Tree");
    this.box = this.pane.querySelector(".tree");
    this.sheet = this.pane.querySelector(".sheet");
    this.rows = this.pane.querySelector(".rows");
    this.branches = new Branches(this.pane.querySelector("svg"), this.nodes);
    this.listen();
    this.refold();
    this.resize();
  }

  /** Turn indices into references, and give each row its nodes, outermost first, and the one it labels. */
  connect() {
    for (const edu of this.edus) edu.chain = [];
    this.nodes.forEach((node, index) => {
      const parent = this.nodes[node.parent] ?? null;
      const branchesOff = parent !== null && parent.head !== node.head;
      Object.assign(node, { index, parent, children: [], isFolded: false });
      node.depth = (parent?.depth ?? 0) + (node.role === "satellite");
      node.level = (parent?.level ?? 1) + branchesOff;
      parent?.children.push(node);
      this.edus[node.head].chain.push(node);
      if (node.isLink) this.edus[node.head].link = node;
    });
    this.deepest = this.nodes.reduce((deepest, node) => Math.max(deepest, node.depth), 0);
  }

  listen() {
    const { page, box } = this;
    const knotAt = (target) => this.nodes[target.closest(".knot")?.dataset.node];
    const eduAt = (target) => this.edus[target.closest(".row")?.dataset.edu];
    const subjectAt = (target) => {
      if (knotAt(target)) return this.spanSubject(knotAt(target));
      return eduAt(target) ? this.linkSubject(eduAt(target).link) : null;
    };
    followPointer(box, (target) => page.point(target && subjectAt(target), this));
    box.addEventListener("click", ({ target, detail }) => {
      const [knot, edu] = [knotAt(target), eduAt(target)];
      if (knot) this.fold([knot], !knot.isFolded);
      else if (edu && (detail === 2 || target.matches(".more"))) this.toggle(edu);
      else if (edu) this.select(edu.link.head);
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

    const button = (name) => this.pane.querySelector(`button.${name}`);
    button("fold").onclick = () => this.fold(this.nodes.filter((node) => node.parent), true);
    button("unfold").onclick = () => this.fold(this.nodes, false);
    button("next").onclick = () => this.nextDifference();
    button("next").hidden = !this.nodes.some((node) => node.verdict);
  }

  press(event) {
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    const position = moveCursor(event.key, this.positions[this.cursor] ?? -1, this.shown.length);
    const edu = this.edus[this.cursor ?? this.shown[0]];
    const open = edu.chain.filter((node) => node.height && !node.isFolded && !node.isHidden);
    if (position !== undefined) this.select(this.shown[position]);
    else if (event.key === "ArrowLeft" && open.length) this.fold(open.slice(-1), true);
    else if (event.key === "ArrowLeft") this.select((edu.chain[0].parent ?? edu.chain[0]).head);
    else if (event.key === "ArrowRight") this.fold(edu.chain.filter((node) => node.isFolded).slice(0, 1), false);
    else if (event.key === "Enter" || event.key === " ") this.toggle(edu);
    else if (event.key === "n") this.nextDifference();
    else return;
    event.preventDefault();
  }

  nextDifference() {
    const differing = this.edus.map((edu) => edu.link).filter((node) => node.verdict);
    const next = differing.find((node) => node.head > (this.cursor ?? -1)) ?? differing[0];
    if (next) this.select(next.head);
  }

  // Folding

  toggle(edu) {
    if (edu.chain.some((node) => node.isFolded)) this.fold(edu.chain, false);
    else this.fold([edu.chain[0]], true);
  }

  /** Fold or unfold nodes, keeping the first one's row where it is on the screen. */
  fold(nodes, isFolded) {
    if (!nodes.length) return;
    const before = this.positions[nodes[0].head] * ROW - this.box.scrollTop;
    for (const node of nodes) node.isFolded = isFolded && node.height > 0;
    this.refold();
    this.box.scrollTop = this.positions[nodes[0].head] * ROW - before;
    this.draw();
  }

  /** Work out which rows show. A hidden EDU takes the position of the row that it is folded into. */
  refold() {
    for (const node of this.nodes) {
      node.isHidden = node.parent !== null && (node.parent.isFolded || node.parent.isHidden);
      node.shownAs = node.isHidden ? node.parent.shownAs : node.head;
    }
    const shownAs = this.edus.map((edu) => edu.chain[0].shownAs);
    this.shown = shownAs.filter((shown, index) => shown === index);
    this.positions = shownAs.map((shown) => countBelow(this.shown, shown));
    if (this.cursor !== null) this.cursor = shownAs[this.cursor];
    this.sheet.style.height = `${this.shown.length * ROW}px`;
    this.window = null;
  }

  // What pointing at something lights

  range(node) {
    return [this.edus[node.first].start, this.edus[node.stop - 1].end];
  }

  spanSubject(node) {
    const caption = `EDUs ${eduRange(node.first, node.stop)}: click to ${node.isFolded ? "unfold" : "fold"}`;
    return { first: [this.range(node)], second: [], signal: [], offset: this.starts[node.head], caption };
  }

  /** A node and the other nuclei of its parent. */
  linkSubject(node) {
    const own = eduRange(node.first, node.stop);
    const nuclei = node.parent?.children.filter((other) => other.role === "nucleus" && other !== node) ?? [];
    const others = nuclei.slice(0, 6).map((other) => eduRange(other.first, other.stop));
    const listed = others.join(", ") + (nuclei.length > others.length ? " and more" : "");
    const relation = `${node.label}: ${own} is a ${node.role} ${node.role === "nucleus" ? "beside" : "of"} ${listed}`;
    const edu = this.edus[node.head];
    const ranges = node.parent ? [this.range(node)] : [[edu.start, edu.end]];
    const around = nuclei.map((other) => this.range(other));
    return {
      first: node.role === "satellite" ? around : [...around, ...(node.parent ? [] : ranges)],
      second: node.parent ? ranges : [],
      signal: node.signals ?? [],
      offset: edu.start,
      caption: [node.parent ? relation : `EDU ${node.head + 1} is the central unit of ${own}`, ...(node.notes ?? [])]
        .join(" · "),
    };
  }

  subjectAt(offset) {
    const edu = this.edus[indexAt(this.starts, offset)];
    return edu.start <= offset && offset < edu.end ? this.linkSubject(edu.link) : null;
  }

  select(index) {
    this.moveTo(index);
    this.page.choose(this.linkSubject(this.edus[index].link), this);
  }

  moveTo(index) {
    if (this.edus[index].chain[0].isHidden) {
      for (let node = this.edus[index].chain[0].parent; node; node = node.parent) node.isFolded = false;
      this.refold();
    }
    this.cursor = index;
    scrollWithin(this.box, this.positions[index] * ROW, ROW + 16);
    this.draw();
    this.paint();
  }

  /** Go to what was chosen elsewhere. Beside another tree, the two rows end up level. */
  reveal(subject, origin) {
    this.moveTo(indexAt(this.starts, subject.offset));
    if (origin instanceof TreePane) {
      this.box.scrollTop = (this.positions[this.cursor] - origin.positions[origin.cursor]) * ROW + origin.box.scrollTop;
    }
  }

  /** Scroll to the text that another tree has at its top. */
  follow(leader) {
    const top = Math.max(0, leader.box.scrollTop);
    const offset = leader.starts[leader.shown[Math.floor(top / ROW)]];
    this.box.scrollTop = this.positions[indexAt(this.starts, offset)] * ROW + (top % ROW);
  }

  light(subject) {
    this.subject = subject;
    this.paint();
  }

  /** Fade the EDUs under more than `depth` satellites, and return them. */
  shrink(depth) {
    this.depthShown = depth;
    this.paint();
    return this.edus.filter((edu) => edu.chain[0].depth > depth);
  }

  // Drawing

  resize() {
    const ruler = document.createElement("canvas").getContext("2d");
    ruler.font = `12px ${getComputedStyle(this.box).fontFamily}`;
    const labels = [...new Set(this.edus.map((edu) => edu.link.label))];
    const widest = labels.reduce((most, label) => Math.max(most, ruler.measureText(label).width), 0);
    const { style, clientWidth } = this.sheet;
    style.setProperty("--gutter", `${this.branches.fit(clientWidth * 0.27)}px`);
    style.setProperty("--labels", `${Math.min(clientWidth * 0.36, widest + 24)}px`);
    style.setProperty("--digits", `${String(this.edus.length).length}ch`);
    this.window = null;
    this.draw();
  }

  draw() {
    const first = Math.floor(this.box.scrollTop / ROW);
    const last = Math.min(this.shown.length, first + Math.ceil(this.box.clientHeight / ROW) + 1);
    if (!this.branches.width || (this.window && this.window.from <= first && last <= this.window.to)) return;
    const [from, to] = [Math.max(0, first - 20), Math.min(this.shown.length, last + 20)];
    this.window = { from, to };
    this.rows.style.top = `${from * ROW}px`;
    this.rows.replaceChildren(...this.shown.slice(from, to).map((index) => this.row(index)));
    this.branches.draw(from, to, this.positions);
    this.paint();
  }

  row(index) {
    const { chain, link, text } = this.edus[index];
    const [top, folded] = [chain[0], chain.find((node) => node.isFolded)];
    const row = element("div", "row");
    Object.assign(row, { id: `${this.name}-edu-${index}`, role: "treeitem", ariaLevel: top.level });
    row.dataset.edu = index;
    if (top.height) row.ariaExpanded = !folded;
    const slot = element("span", "slot");
    slot.append(element("span", `label ${link.parent ? `${link.role} ${link.family}` : "nucleus root"}`, link.label));
    const words = Object.assign(element("span", "words", text), { dir: "auto", title: text, lang: this.page.language });
    row.append(slot, element("span", "number", index + 1), words);
    if (folded) row.append(element("span", "more", `+${folded.stop - folded.first - 1}`));
    if (link.verdict) row.append(element("span", "verdict", link.verdict));
    return row;
  }

  paint() {
    for (const row of this.rows.children) {
      const index = Number(row.dataset.edu);
      const edu = this.edus[index];
      const middle = (edu.start + edu.end) / 2;
      const isIn = (part) => this.subject?.[part].some(([start, end]) => start <= middle && middle < end) ?? false;
      row.classList.toggle("first", isIn("first"));
      row.classList.toggle("second", isIn("second"));
      row.classList.toggle("dropped", edu.chain[0].depth > this.depthShown);
      row.classList.toggle("active", index === this.cursor);
      row.ariaSelected = index === this.cursor;
      if (index === this.cursor) this.box.setAttribute("aria-activedescendant", row.id);
    }
  }
}
