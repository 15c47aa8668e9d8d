// The edits to units and to the tree. Each takes a state and nodes' indices, and returns a new `state` with a valid
// tree, and the `focus` to select in it. A `label` is a `nuclearity` (NS, SN or NN) and a `relation`.

/** Change the label that a node has, as a satellite or as one of several nuclei. */
function relabelNode(state, index, label) {
  const tree = new LinkedTree(state);
  const node = tree.nodes[index];
  const siblings = node.parent.children;
  const nuclei = siblings.filter(isNucleus);
  const [position, from] = [siblings.indexOf(node), siblings.indexOf(nuclei[0])];
  if (isNucleus(node) && label.nuclearity === "NN") {
    for (const nucleus of nuclei) setLink(nucleus, nucleus.link, "nucleus", label.relation);
    for (const nucleus of nuclei.slice(1)) nucleus.link.isFixed = true;
    return tree.freeze(node);
  }
  const isFirst = position <= from;
  if (!isNucleus(node) && label.nuclearity === (isFirst ? "SN" : "NS")) {
    setLink(node, node.link, "satellite", label.relation);
    return tree.freeze(fix(node));
  }
  // The nuclearity changes, so the node and what it relates to become a pair of their own.
  const others = isFirst ? siblings.slice(position + 1, from + nuclei.length) : siblings.slice(from, position);
  const partner = others.length > 1 ? tree.group(others, spanLink()) : others[0];
  const pair = isFirst ? [node, partner] : [partner, node];
  const { link } = node;
  if (others.length + 1 < siblings.length) {
    const isStillMember = isNucleus(node) && others.length + 1 < nuclei.length;
    tree.group(pair, isStillMember ? { role: "nucleus", relation: link.relation, added: link.added } : spanLink());
  }
  return tree.freeze(labelPair(tree, pair, label, link, partner));
}

/** The nodes that a node could attach to: those that touch it once it is taken out. Narrowest first, on each side. */
function attachmentTargets(state, index) {
  const tree = new LinkedTree(state);
  tree.measure();
  const { start, end } = tree.nodes[index];
  tree.detach(tree.nodes[index]);
  const nodes = tree.measure();
  const leaves = nodes.filter((node) => !node.children.length);
  const [before, after] = [leaves.findLast((leaf) => leaf.end <= start), leaves.find((leaf) => leaf.start >= end)];
  return [
    ...nodes.filter((node) => node.end === before?.end).reverse(),
    ...nodes.filter((node) => node.start === after?.start).reverse(),
  ].map((node) => {
    let head = node;
    while (head.children.length) head = head.children.find(isNucleus);
    return { index: node.index, range: [node.start, node.end], head: head.start };
  });
}

/** Move a node to one of its `attachmentTargets`. */
function attachNode(state, index, targetIndex, label) {
  const tree = new LinkedTree(state);
  const [node, target] = [tree.nodes[index], tree.nodes[targetIndex]];
  tree.measure();
  const { start } = node;
  tree.detach(node);
  tree.measure();
  const { children } = tree.pair(node, target, start < target.start);
  return tree.freeze(labelPair(tree, children, label, node.link, target));
}

/** Cut an EDU into the `halves`, two ranges. In a document without a tree, there is no `label`. */
function splitUnit(state, eduIndex, halves, label) {
  const start = halves[1][0];
  const tree = new LinkedTree({
    ...state,
    starts: ascending([...state.starts, start]),
    joins: state.joins.filter((offset) => offset !== start),
  });
  const leaf = tree.nodes.filter((node) => !node.children.length)[eduIndex];
  const pair = halves.map(([start, end]) => ({
    edu: { start, end },
    link: { ...leaf.link },
    parent: leaf,
    children: [],
  }));
  leaf.children = pair;
  if (!label) {
    tree.dissolve(leaf);
    return tree.freeze(pair[1]);
  }
  const owner = labelPair(tree, pair, label, {});
  if (label.nuclearity === "NN" && isNucleus(leaf) && leaf.link.relation === label.relation) {
    pair[0].link = leaf.link; // one more item in the same list
    tree.dissolve(leaf);
    leaf.heir = pair[0];
  }
  return tree.freeze(owner);
}

/** Join an EDU with the next. The more central one keeps its place, and gains the other's satellites. */
function joinUnits(state, eduIndex) {
  const [{ start }, second] = state.edus.slice(eduIndex, eduIndex + 2);
  const tree = new LinkedTree({
    ...state,
    starts: state.starts.filter((offset) => offset !== second.start),
    joins: ascending([...state.joins, second.start]),
  });
  const leaves = tree
    .measure()
    .filter((node) => !node.children.length)
    .slice(eduIndex, eduIndex + 2);
  const [left, right] = leaves.map((leaf, side) => reachOf(leaf, leaves[1 - side]));
  const isLeftKept = left.rank === right.rank ? left.size >= right.size : left.rank > right.rank;
  const [kept, lost] = isLeftKept ? [left, right] : [right, left];
  tree.detach(lost.spine.at(-1));
  kept.leaf.edu = { start, end: second.end };
  for (const node of lost.spine) node.heir = kept.leaf;
  let target = kept.leaf;
  for (const node of lost.spine) {
    const satellites = node.children.filter((child) => !isNucleus(child));
    for (const satellite of isLeftKept ? satellites : satellites.toReversed()) {
      target = tree.pair(satellite, target, !isLeftKept);
    }
  }
  return tree.freeze(target);
}

/** The nodes whose only central unit is `leaf`, up to those that hold `other` too, and how central the last one is. */
function reachOf(leaf, other) {
  const isOnlyNucleus = (node) => isNucleus(node) && node.parent.children.filter(isNucleus).length === 1;
  const holdsOther = (node) => node.start <= other.start && other.end <= node.end;
  const spine = [leaf];
  while (isOnlyNucleus(spine.at(-1)) && !holdsOther(spine.at(-1).parent)) spine.push(spine.at(-1).parent);
  const top = spine.at(-1);
  const rank = isOnlyNucleus(top) ? 2 : top.link.role === "satellite" ? 0 : 1;
  return { leaf, spine, rank, size: top.end - top.start };
}

/** Mark a node's link as right. */
function confirmNode(state, index) {
  const tree = new LinkedTree(state);
  return tree.freeze(fix(tree.nodes[index]));
}

/**
 * Label two siblings, and return the one that branches off. `link` is the relation's old link, which keeps its
 * signals. If `list` is one of the two, and already a list of the same relation, the other becomes its next member.
 */
function labelPair(tree, pair, { nuclearity, relation }, link, list) {
  const [other, owner] = nuclearity === "SN" ? pair.toReversed() : pair;
  setLink(owner, link, nuclearity === "NN" ? "nucleus" : "satellite", relation);
  other.link = nuclearity === "NN" ? { role: "nucleus", relation } : spanLink();
  const isMember = (node) => isNucleus(node) && node.link.relation === relation;
  if (nuclearity !== "NN" || !list?.children.length || !list.children.every(isMember)) return fix(owner);
  tree.dissolve(list);
  if (list === owner) other.link = link;
  return fix(list === owner ? list.children[0] : owner);
}

function setLink(node, link, role, relation) {
  for (const key of ["confidence", "added", "isFixed"]) delete link[key];
  node.link = Object.assign(link, { role, relation });
}

/** Note that the user decided the link that `node` owns. The parser's confidence in it no longer applies. */
function fix(node) {
  const siblings = node.parent.children;
  const { bearer } = linksAmong(siblings, (each) => each.link.role).find(({ owner }) => owner === node);
  for (const each of siblings.length === 2 ? siblings : [bearer]) delete each.link.confidence;
  if (node === siblings.findLast(isNucleus)) delete node.link.confidence;
  node.link.isFixed = true;
  return node;
}
