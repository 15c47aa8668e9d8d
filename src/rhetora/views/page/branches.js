const MIDDLE = 16; // how far down a row its own line runs
const BEYOND = 4000; // below any row, however many lines it has on paper
const LANE = 9; // the distance between secondary edges
const MAX_LANES = 6;

/**
 * The lines beside a tree's rows: its branches before them, and its secondary edges after. Each row has its own
 * drawings, so that rows can differ in height and a printed page can end between any two.
 */
class Branches {
  constructor({ nodes, edges }) {
    Object.assign(this, { nodes, edges });
    this.levels = nodes.reduce((highest, node) => Math.max(highest, node.height), 0);
    const ends = []; // by lane: the last row that is taken
    const rowsOf = ({ source, target }) => [Math.min(source.head, target.head), Math.max(source.head, target.head)];
    for (const edge of edges.toSorted((one, other) => rowsOf(one)[0] - rowsOf(other)[0])) {
      const [top, bottom] = rowsOf(edge);
      const free = ends.findIndex((end) => end < top);
      edge.lane = free >= 0 ? free : Math.min(ends.length, MAX_LANES - 1);
      ends[edge.lane] = bottom;
    }
    this.edgesWidth = ends.length && 14 + LANE * ends.length;
  }

  /** Fit into `room` pixels, and return the width used. Only the upper levels of a deep tree are squeezed. */
  fit(room) {
    this.step = clamp(room / (this.levels + 1), 9, 26);
    const isSqueezed = this.step * (this.levels + 1) > room + 1;
    this.roomyLevels = isSqueezed ? Math.floor(room / this.step / 2) : this.levels;
    this.width = 16 + Math.min(room, this.step * (this.levels + 1));
    return this.width;
  }

  x(node) {
    const roomy = Math.min(node.height, this.roomyLevels);
    const x = this.width - roomy * this.step;
    if (node.height === roomy) return x;
    return Math.round(x - ((x - 16) * (node.height - roomy)) / (this.levels - roomy));
  }

  /** The drawings for each of the positions `from` to `to`. `positions` gives each EDU's place among the rows. */
  draw(from, to, positions) {
    const crossing = (items, ends) =>
      items
        .map((item) => [item, ...ends(item).map((node) => positions[node.head])])
        .filter(([, own, other]) => Math.max(own, other) >= from && Math.min(own, other) < to)
        .sort(([, a, b], [, c, d]) => Math.abs(c - d) - Math.abs(a - b));
    const branches = crossing(
      this.nodes.filter((node) => !node.isHidden),
      (node) => [node, node.parent ?? node],
    );
    const edges = crossing(this.edges, ({ source, target }) => [source, target]);
    return Array.from({ length: to - from }, (_, index) => {
      const row = from + index;
      const here = ([, own, other]) => Math.min(own, other) <= row && row <= Math.max(own, other);
      const knots = branches.filter(([node, own]) => own === row && node.height).map(([node]) => this.knot(node));
      const lines = branches.filter(here).flatMap((branch) => this.branch(row, ...branch));
      const arcs = edges.filter(here).flatMap((edge) => this.edge(row, ...edge));
      return [drawing("branches", this.width, lines, knots), drawing("edges", this.edgesWidth, arcs, [])];
    });
  }

  /** The part of a node's branch that lies in `row`, as paths' attributes. */
  branch(row, node, own, parents) {
    const [x1, x2] = [node.parent ? this.x(node.parent) : 8, node.isFolded ? this.width : this.x(node)];
    if (own === parents) return [{ d: `M${x1} ${MIDDLE}H${x2}`, class: "nucleus root" }];
    const down = Math.sign(own - parents);
    const paths = [
      { d: bend(row, parents, own, x1, x2), class: `${node.role} ${node.term.family} ${node.added ? "added" : ""}` },
    ];
    if (row === parents && node.role === "satellite") {
      paths.push({ d: `M${x1} ${MIDDLE + down * 5}l3.5 ${down * 7}h-7z`, class: `arrow ${node.term.family}` });
    }
    return paths;
  }

  edge(row, edge, source, target) {
    const x = 14 + LANE * edge.lane;
    const loop = `M2 ${MIDDLE - 7}H${x}v7H2`;
    const d =
      source === target ? loop : row === source ? bend(row, target, source, x, 2) : bend(row, source, target, x, 2);
    const paths = [
      { d, class: `secondary ${edge.term.family}` },
      { d, class: "reach", "data-edge": this.edges.indexOf(edge) },
    ];
    if (row === target) paths.push({ d: `M0 ${MIDDLE}l7 -3.5v7z`, class: `arrow ${edge.term.family}` });
    return paths;
  }

  knot(node) {
    const [cx, cy] = [this.x(node), MIDDLE];
    const knot = shape("g", { class: node.isFolded ? "knot folded" : "knot", "data-node": node.index });
    knot.append(
      shape("circle", { cx, cy, r: Math.max(6, this.step / 2), class: "reach" }),
      shape("circle", { cx, cy, r: Math.min(4.5, this.step / 2.8) }),
    );
    return knot;
  }
}

/** The part in `row` of a line that runs along `x1` from row `from` to row `to`, and there turns towards `x2`. */
function bend(row, from, to, x1, x2) {
  const down = Math.sign(to - from);
  const [entry, exit] = down > 0 ? [0, BEYOND] : [BEYOND, 0];
  if (row === from) return `M${x1} ${MIDDLE}V${exit}`;
  if (row !== to) return `M${x1} 0V${BEYOND}`;
  const radius = Math.min(9, Math.abs(x2 - x1));
  return `M${x1} ${entry}V${MIDDLE - down * radius}q0 ${down * radius} ${Math.sign(x2 - x1) * radius} ${down * radius}H${x2}`;
}

function drawing(className, width, paths, knots) {
  const svg = shape("svg", { class: className, width, "aria-hidden": true });
  const distinct = new Map(paths.map((path) => [path.d + path.class, path])); // a wide node's far branches coincide
  fill(svg, [...Array.from(distinct.values(), (path) => shape("path", path)), ...knots]);
  return svg;
}
