const ROW = 32; // as --row in the style sheet

/** The lines to the left of a tree's rows. A node's column depends on its height, and its row is its head's. */
class Branches {
  constructor(svg, nodes) {
    this.svg = svg;
    this.nodes = nodes;
    this.levels = nodes.reduce((highest, node) => Math.max(highest, node.height), 0);
  }

  /** Fit into `room` pixels, and return the width used. Only the upper levels of a deep tree are squeezed. */
  fit(room) {
    this.step = Math.max(9, Math.min(26, room / (this.levels + 1)));
    const isSqueezed = this.step * (this.levels + 1) > room + 1;
    this.roomyLevels = isSqueezed ? Math.floor(room / this.step / 2) : this.levels;
    this.width = 16 + Math.min(room, this.step * (this.levels + 1));
    return this.width;
  }

  x(node) {
    const roomy = Math.min(node.height, this.roomyLevels);
    const x = this.width - roomy * this.step;
    if (node.height === roomy) return x;
    return x - ((x - 16) * (node.height - roomy)) / (this.levels - roomy);
  }

  /** Draw what crosses the positions `from` to `to`. `positions` gives each EDU's place among the rows. */
  draw(from, to, positions) {
    const y = (node) => Math.max(-ROW, Math.min(to - from + 1, positions[node.head] - from + 0.5) * ROW);
    const lines = [];
    const knots = [];
    const drawn = new Set(); // far branches of one wide node all look the same from here
    for (const node of this.nodes) {
      if (node.isHidden) continue;
      const [own, parents] = [positions[node.head], positions[(node.parent ?? node).head]];
      if (Math.max(own, parents) < from || Math.min(own, parents) >= to) continue;
      const start = node.parent ? [this.x(node.parent), y(node.parent)] : [8, y(node)];
      const end = [node.isFolded ? this.width : this.x(node), y(node)];
      const isInSight = own >= from && own < to;
      if (!isInSight) {
        const key = `${Math.round(start[0])} ${start[1]} ${end[1]} ${node.role}`;
        if (drawn.has(key)) continue;
        drawn.add(key);
      }
      lines.push({ reach: Math.abs(own - parents), shapes: this.branch(node, start, end) });
      if (node.height && isInSight) knots.push(this.knot(node, y(node)));
    }
    lines.sort((one, other) => other.reach - one.reach);
    this.svg.setAttribute("width", this.width);
    this.svg.setAttribute("height", (to - from) * ROW);
    this.svg.style.top = `${from * ROW}px`;
    this.svg.replaceChildren();
    for (const made of [...lines.flatMap((line) => line.shapes), ...knots]) this.svg.append(made);
  }

  branch(node, [x1, y1], [x2, y2]) {
    if (y1 === y2) return [shape("path", { d: `M${x1} ${y1}H${x2}`, class: "nucleus root" })];
    const down = Math.sign(y2 - y1);
    const radius = Math.min(9, x2 - x1);
    const d = `M${x1} ${y1}V${y2 - down * radius}q0 ${down * radius} ${radius} ${down * radius}H${x2}`;
    const shapes = [shape("path", { d, class: `${node.role} ${node.family} ${node.added ? "added" : ""}` })];
    if (node.role === "satellite") {
      const arrow = `M${x1} ${y1 + down * 5}l3.5 ${down * 7}h-7z`;
      shapes.push(shape("path", { d: arrow, class: `arrow ${node.family}` }));
    }
    return shapes;
  }

  knot(node, cy) {
    const cx = this.x(node);
    const knot = shape("g", { class: node.isFolded ? "knot folded" : "knot", "data-node": node.index });
    knot.append(
      shape("circle", { cx, cy, r: Math.max(6, this.step / 2), class: "reach" }),
      shape("circle", { cx, cy, r: Math.min(4.5, this.step / 2.8) }),
    );
    return knot;
  }
}
