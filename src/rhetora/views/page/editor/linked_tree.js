const spanLink = () => ({ role: "nucleus", relation: "span" });
const isNucleus = (node) => node.link.role === "nucleus";

/**
 * A state's tree as linked nodes that can be moved, with the steps that edits are made of. Nothing here recurses.
 *
 * A node's `link` is how it relates to its siblings. Signals belong to the link, and follow it from node to node.
 * A node that is dissolved names an `heir`, which takes its secondary edges.
 */
class LinkedTree {
  constructor(state) {
    this.state = state;
    this.top = { children: [] }; // the parent of the roots
    this.nodes = [];
    for (const { edus, parent, ...link } of state.nodes.length ? state.nodes : looseNodes(state.edus)) {
      const node = { link, index: this.nodes.length, edu: state.edus[edus[0]], children: [] };
      node.parent = this.nodes[parent] ?? this.top;
      node.parent.children.push(node);
      this.nodes.push(node);
    }
    this.signalLinks = state.signals.map(({ node }) => this.nodes[node]?.link);
  }

  /** The nodes in pre-order. */
  walk() {
    const [order, pending] = [[], this.top.children.toReversed()];
    while (pending.length) {
      const node = pending.pop();
      order.push(node);
      for (const child of node.children.toReversed()) pending.push(child);
    }
    return order;
  }

  /** Give every node its `start` and `end` in the text, and return them all. */
  measure() {
    const order = this.walk();
    for (const node of order.toReversed()) {
      node.start = (node.children[0] ?? node.edu).start;
      node.end = (node.children.at(-1) ?? node.edu).end;
    }
    return order;
  }

  /** Put `nodes` in the place of `count` siblings, from `first` on. */
  splice(first, count, nodes) {
    const { parent } = first;
    const position = parent.children.indexOf(first);
    parent.children = [...parent.children.slice(0, position), ...nodes, ...parent.children.slice(position + count)];
    for (const node of nodes) node.parent = parent;
  }

  /** Put adjacent siblings under a new node with this link. */
  group(children, link) {
    const group = { link, children };
    this.splice(children[0], children.length, [group]);
    for (const child of children) child.parent = group;
    return group;
  }

  /** Put a node's children in its place. */
  dissolve(node) {
    node.heir = node.children.length > 1 ? node.parent : node.children[0];
    this.splice(node, 1, node.children);
  }

  /** Take a node out, and mend the family that it leaves. */
  detach(node) {
    const { parent } = node;
    const position = parent.children.indexOf(node);
    this.splice(node, 1, []);
    if (parent === this.top) return;
    const nuclei = parent.children.filter(isNucleus);
    if (parent.children.length === 1) {
      parent.children[0].link = parent.link;
      this.dissolve(parent);
    } else if (!nuclei.length) {
      (parent.children[position] ?? parent.children.at(-1)).link = spanLink();
    } else if (nuclei.length === 1 && isNucleus(node)) {
      nuclei[0].link = spanLink();
    }
  }

  /** Make a detached node the only sibling of `target`, which becomes its nucleus. Returns their new parent. */
  pair(node, target, isBefore) {
    const group = this.group([target], target.link);
    target.link = spanLink();
    group.children = isBefore ? [node, target] : [target, node];
    node.parent = group;
    return group;
  }

  /** The new state, and the index in it of the node `focus`. */
  freeze(focus) {
    const order = this.walk();
    const indices = new Map(order.map((node, index) => [node, index]));
    const edus = [];
    const nodes = order.map((node) => {
      const first = edus.length;
      if (!node.children.length) edus.push(node.edu);
      return { edus: [first, edus.length], parent: indices.get(node.parent) ?? null, ...node.link };
    });
    for (const node of nodes.toReversed()) {
      if (node.parent !== null) nodes[node.parent].edus[1] = Math.max(nodes[node.parent].edus[1], node.edus[1]);
    }
    const indexOf = (node) => {
      while (node && !indices.has(node)) node = node.heir;
      return indices.get(node);
    };
    const hasTree = this.state.nodes.length > 0 || nodes.length > edus.length;
    const state = { ...this.state, edus, nodes: hasTree ? nodes : [], ...this.otherLayers(order, indexOf) };
    return { state, focus: { node: indexOf(focus) } };
  }

  /** The secondary edges and signals that still have their nodes and links. */
  otherLayers(order, indexOf) {
    const edges = [];
    const edgeIndices = this.state.secondary_edges.map((edge) => {
      const [source, target] = [edge.source, edge.target].map((index) => indexOf(this.nodes[index]));
      const isLost = source === undefined || target === undefined || (source === target && edge.source !== edge.target);
      return isLost ? undefined : edges.push({ ...edge, source, target }) - 1;
    });
    const linkIndices = new Map(order.map((node, index) => [node.link, index]));
    const signals = this.state.signals.flatMap((signal, index) => {
      const link = this.signalLinks[index];
      const [key, owner] = link ? ["node", linkIndices.get(link)] : ["edge", edgeIndices[signal.edge]];
      return owner === undefined ? [] : { ...signal, [key]: owner };
    });
    return { secondary_edges: edges, signals };
  }
}
