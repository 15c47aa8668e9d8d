/**
 * The binary links among one node's children, as in Python's Tree.splits. Each joins the children `first` to `last`,
 * with `middle` starting the second half. Its `owner` branches off in the picture, and its `bearer` has the confidence.
 */
function linksAmong(children, roleOf) {
  const nuclei = children.filter((child) => roleOf(child) === "nucleus");
  const from = children.indexOf(nuclei[0]);
  return children.flatMap((owner, index) => {
    const link = (nuclearity, first, middle, last, bearer) => ({ nuclearity, first, middle, last, owner, bearer });
    if (index < from) return link("SN", owner, children[index + 1], children.at(-1), owner);
    if (index >= from + nuclei.length) return link("NS", nuclei[0], owner, owner, owner);
    return index === from ? [] : link("NN", children[index - 1], owner, nuclei.at(-1), children[index - 1]);
  });
}

/** A forest in which each EDU stands alone, for a document that has no tree yet. */
function looseNodes(edus) {
  return edus.map((_, index) => ({ edus: [index, index + 1], parent: null, role: "root", relation: null }));
}

/** A record's layers, cross-linked for drawing. A node lies on the row of its head, the EDU of its first nucleus. */
class Analysis {
  constructor({ name, layers }, terms) {
    Object.assign(this, { name, layers, hasTree: layers.nodes.length > 0 });
    this.edus = layers.edus.map(({ start, end }) => ({ start, end, chain: [], edges: [] }));
    this.starts = this.edus.map((edu) => edu.start);
    this.nodes = (this.hasTree ? layers.nodes : looseNodes(layers.edus)).map((node, index) => this.node(node, index));
    this.connect(terms);
    this.edges = layers.secondary_edges.map(({ source, target, relation }) => {
      const multinuclear = terms.byName.get(`multinuclear ${relation}`);
      const term = multinuclear ?? terms.get("satellite", relation);
      return { source: this.nodes[source], target: this.nodes[target], term, signals: [] };
    });
    for (const edge of this.edges) this.edus[edge.source.head].edges.push(edge);
    for (const { node, edge, spans = [] } of layers.signals) {
      (this.edges[edge] ?? this.nodes[node]).signals.push(...spans);
    }
    this.relations = layers.relations.map((relation, index) => ({
      ...relation,
      index,
      term: terms.get("sense", relation.sense),
      offset: relationOffset(relation),
      linked: [],
    }));
  }

  node(record, index) {
    const [first, stop] = record.edus;
    const range = [this.edus[first].start, this.edus[stop - 1].end];
    return { ...record, index, first, stop, range, head: first, height: 0, children: [], signals: [] };
  }

  connect(terms) {
    for (const node of this.nodes) {
      node.parent = this.nodes[node.parent] ?? null;
      node.parent?.children.push(node);
    }
    for (const node of this.nodes.toReversed()) {
      node.nuclei = node.children.filter((child) => child.role === "nucleus");
      node.head = (node.nuclei[0] ?? node.children[0] ?? node).head;
      if (node.parent) node.parent.height = Math.max(node.parent.height, node.height + 1);
      for (const link of linksAmong(node.children, (child) => child.role)) link.owner.link = link;
    }
    this.deepest = 0;
    for (const node of this.nodes) {
      const { parent } = node;
      node.depth = (parent?.depth ?? 0) + (node.role === "satellite");
      node.level = (parent?.level ?? 1) + (parent !== null && parent.head !== node.head);
      node.isMember = node.role === "nucleus" && parent.nuclei.length > 1;
      node.term = terms.get(node.isMember ? "multinuclear" : "satellite", node.relation);
      this.deepest = Math.max(this.deepest, node.depth);
      this.edus[node.head].chain.push(node);
    }
    // A row is labelled by the node that branches off. A root does not, so its row can show a multinuclear relation.
    for (const edu of this.edus) {
      edu.labelled = edu.chain[0].parent ? edu.chain[0] : (edu.chain.find((node) => node.isMember) ?? edu.chain[0]);
    }
  }

  eduAt(offset) {
    return this.edus[indexAt(this.starts, offset)];
  }
}

/** The offset at which a relation is said to be: its connective's, or else an argument's. */
function relationOffset({ connective, arg1, arg2 }) {
  return (connective[0] ?? arg2[0] ?? arg1[0] ?? [0])[0];
}

/** The node whose label explains this one. A lone nucleus is explained by its nearest satellite. */
function explainingNode(node) {
  if (node.role !== "nucleus" || node.isMember) return node;
  const siblings = node.parent.children;
  const position = siblings.indexOf(node);
  return siblings[position + 1] ?? siblings[position - 1] ?? node;
}

/** The ranges that a node's label relates: satellite and nucleus, or the earlier and the later nuclei. */
function linkRanges(node) {
  const { nuclei } = node.parent;
  const from = (first, last) => [first.range[0], last.range[1]];
  if (!node.isMember) return [node.range, from(nuclei[0], nuclei.at(-1))];
  if (node === nuclei[0]) return [node.range, from(nuclei[1], nuclei.at(-1))];
  return [from(nuclei[0], node.link.first), node.range];
}
