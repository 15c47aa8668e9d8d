const NARROW_TREE = 520; // in fewer pixels, a row has its label above its text
const PRINTED_WIDTH = 680;

/** A tree's rows, one for each EDU. On screen only those in sight exist, so the tree's size hardly matters. */
class Rows {
  constructor(page, box) {
    Object.assign(this, { page, box, sheet: box.firstElementChild, list: box.querySelector(".rows"), height: 32 });
    this.sheet.dir = page.source.isRightToLeft ? "rtl" : "ltr";
  }

  update(analysis) {
    this.analysis = analysis;
    this.branches = new Branches(analysis);
    this.refold();
  }

  /** Work out which rows show. A hidden EDU takes the position of the row that it is folded into. */
  refold() {
    for (const node of this.analysis.nodes) {
      node.isHidden = node.parent !== null && Boolean(node.parent.isFolded || node.parent.isHidden);
      node.shownAs = node.isHidden ? node.parent.shownAs : node.head;
    }
    const shownAs = this.analysis.edus.map((edu) => edu.chain[0].shownAs);
    this.shown = shownAs.filter((shown, index) => shown === index);
    this.positions = shownAs.map((shown) => countBelow(this.shown, shown));
    this.fit(this.box.clientWidth);
  }

  /** How far down the sheet an EDU's row is. */
  top(index) {
    return this.positions[index] * this.height;
  }

  fit(width) {
    const ruler = document.createElement("canvas").getContext("2d");
    ruler.font = `12px ${getComputedStyle(this.box).fontFamily}`;
    const labels = [...new Set(this.analysis.edus.map((edu) => labelOf(edu.labelled)))];
    const widest = labels.reduce((most, label) => Math.max(most, ruler.measureText(label).width), 0);
    const isNarrow = width < NARROW_TREE;
    const { style, classList } = this.sheet;
    classList.toggle("narrow", isNarrow);
    this.height = isNarrow ? 70 : 32;
    style.height = `${this.shown.length * this.height}px`;
    style.setProperty("--row", `${this.height}px`);
    style.setProperty("--gutter", `${this.branches.fit(width * (isNarrow ? 0.2 : 0.25))}px`);
    style.setProperty("--edges", `${this.branches.edgesWidth}px`);
    style.setProperty("--labels", `${Math.min(width * 0.32, widest + (this.page.isEditing ? 38 : 24))}px`);
    style.setProperty("--digits", `${String(this.page.unitStarts.length).length}ch`);
    this.window = null;
  }

  /** Draw the rows in sight, if they are not there yet. */
  draw() {
    const first = Math.floor(this.box.scrollTop / this.height);
    const last = Math.min(this.shown.length, first + Math.ceil(this.box.clientHeight / this.height) + 1);
    if (this.window && this.window.from <= first && last <= this.window.to) return;
    const [from, to] = [clamp(first - 20, 0, last), Math.min(this.shown.length, last + 20)];
    this.window = { from, to };
    this.list.style.top = `${from * this.height}px`;
    fill(this.list, this.rows(from, to));
  }

  /** Draw every row, for paper. */
  drawAll() {
    this.fit(PRINTED_WIDTH);
    const count = this.shown.length;
    const batches = Array.from({ length: Math.ceil(count / 200) }, (_, batch) => batch * 200);
    fill(
      this.list,
      batches.flatMap((from) => this.rows(from, Math.min(count, from + 200))),
    );
    this.window = { from: 0, to: count };
  }

  rows(from, to) {
    const drawings = this.branches.draw(from, to, this.positions);
    return this.shown.slice(from, to).map((index, position) => this.row(index, drawings[position]));
  }

  row(index, drawings) {
    const { source } = this.page;
    const { edus, edges, name } = this.analysis;
    const { chain, labelled, start, end } = edus[index];
    const [top, folded] = [chain[0], chain.find((node) => node.isFolded)];
    const row = element("div", "row", ...drawings);
    Object.assign(row, { id: `${name}-edu-${index}`, role: "treeitem", ariaLevel: top.level });
    row.draggable = this.page.isEditing;
    row.dataset.edu = index;
    if (top.height) row.ariaExpanded = !folded;
    const style = labelled.parent ? `${labelled.role} ${labelled.term.family}` : "nucleus root";
    const label = element("bdi", `label ${style}`, labelled.isFixed ? "✓ " : "", labelOf(labelled));
    const words = source.quote("words", source.line(start, end));
    words.title = words.textContent;
    row.append(element("span", "slot", label), element("bdi", "number", this.page.numbers([[start, end]])), words);
    if (folded) row.append(element("bdi", "more", `+${folded.stop - folded.first - 1}`));

    const tags = element("span", "tags");
    const place = source.place(start, end);
    if (place && (!index || place !== source.place(edus[index - 1].start, edus[index - 1].end))) {
      tags.append(element("bdi", "place", place));
    }
    if (labelled.difference) tags.append(element("bdi", "verdict", labelled.difference.verdict));
    for (const edge of edus[index].edges) {
      const tag = element("bdi", `label secondary ${edge.term.family}`, printable(edge.term.name));
      tag.dataset.edge = edges.indexOf(edge);
      tags.append(tag);
    }
    row.append(tags);
    return row;
  }
}

function labelOf(node) {
  if (node.parent) return printable(node.relation ?? "") + (node.added ? " (added)" : "");
  return node.height ? "central unit" : "not linked";
}
