// The editor's state, and the format-1 record that it comes from and is saved as.
//
// A state has a record's LAYERS, with `isFixed` on the nodes and relations that the user made, changed or confirmed.
// It also has the `starts`, `joins` and `removed` of meta.fixed. It is never changed: an edit makes a new one.

const LAYERS = ["sentences", "edus", "nodes", "relations", "secondary_edges", "signals"];

function stateOf(record, fixed) {
  const list = (values) => (Array.isArray(values) ? values : []);
  const state = Object.fromEntries(LAYERS.map((name) => [name, list(record[name])]));
  state.edus = state.edus.map(withoutPlace);
  state.relations = state.relations.map(withoutPlace);
  const fixedLinks = new Set(list(fixed.nodes).map(String));
  const links = fixedLinks.size ? binaryLinks(state) : [];
  const nodes = new Set(links.filter(({ entry }) => fixedLinks.has(String(entry))).map(({ owner }) => owner));
  const relations = new Set(list(fixed.relations));
  return {
    ...state,
    nodes: state.nodes.map((node) => (nodes.has(node) ? { ...node, isFixed: true } : node)),
    relations: state.relations.map((relation, index) =>
      relations.has(index) ? { ...relation, isFixed: true } : relation,
    ),
    starts: list(fixed.starts),
    joins: list(fixed.joins),
    removed: list(fixed.removed),
  };
}

/** A place would go stale when its span is edited. Readers work it out again from the record's origins. */
function withoutPlace({ page, last_page, row, start_time, end_time, ...item }) {
  return item;
}

/** The children of each of a record's nodes, by the node's index. */
function familiesOf(nodes) {
  const families = nodes.map(() => []);
  for (const node of nodes) families[node.parent]?.push(node);
  return families;
}

/** Each binary link's `owner`, and its `entry` as meta.fixed.nodes would list it. */
function binaryLinks({ nodes, edus }) {
  const start = (node) => edus[node.edus[0]].start;
  return familiesOf(nodes)
    .flatMap((family) => linksAmong(family, (node) => node.role))
    .map(({ first, middle, last, nuclearity, owner, bearer }) => ({
      owner,
      entry: [start(first), start(middle), edus[last.edus[1] - 1].end, nuclearity, bearer.relation],
    }));
}

/** What the user has corrected. The nodes are read off the tree as it now is, so they never contradict each other. */
function fixedOf(state) {
  return {
    starts: state.starts,
    joins: state.joins,
    nodes: binaryLinks(state)
      .filter(({ owner }) => owner.isFixed)
      .map(({ entry }) => entry),
    relations: state.relations.flatMap((relation, index) => (relation.isFixed ? [index] : [])),
    removed: state.removed,
  };
}

/** The sentences, merged wherever the user has joined two units across their edge. */
function joinedSentences({ sentences, edus, joins }) {
  const starts = edus.map((edu) => edu.start);
  const joined = new Set(joins.map((offset) => edus[indexAt(starts, offset)]));
  const merged = [];
  for (const sentence of sentences) {
    const edu = edus[indexAt(starts, sentence.start)];
    const isInside = joined.has(edu) && edu?.start < sentence.start && sentence.start < edu.end;
    merged.push(isInside && merged.length ? { ...merged.pop(), end: sentence.end } : sentence);
  }
  return merged;
}

function withoutMark({ isFixed, ...item }) {
  return item;
}

/** The record as JSON. The `fields` and `meta` of the settings are JSON already, without their braces. */
function recordJson(state, text, { fields, meta }) {
  const members = (values) => JSON.stringify(values).slice(1, -1);
  const object = (...parts) => `{${parts.filter(Boolean).join(",")}}`;
  const fixed = fixedOf(state);
  const layers = {
    text,
    sentences: joinedSentences(state),
    edus: state.edus,
    nodes: state.nodes.map(withoutMark),
    relations: state.relations.map(withoutMark),
    secondary_edges: state.secondary_edges.length ? state.secondary_edges : undefined,
    signals: state.signals.length ? state.signals : undefined,
  };
  const wholeMeta = object(meta, Object.values(fixed).some((list) => list.length) && members({ fixed }));
  return object(fields, members(layers), wholeMeta !== "{}" && `"meta":${wholeMeta}`);
}
