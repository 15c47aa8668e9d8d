// The edits to PDTB-style relations. As in tree_edits.js, each returns a new `state` and a `focus`.

const PARTS = ["arg1", "connective", "arg2"];

/** Whether two relations differ at most in their senses. */
function isSameRelation(one, other) {
  return ["type", ...PARTS].every((key) => JSON.stringify(one[key]) === JSON.stringify(other[key]));
}

/** Add a relation at its place in the text. */
function addRelation(state, { confidence, ...relation }) {
  const following = state.relations.findIndex((other) => relationOffset(other) > relationOffset(relation));
  const index = following < 0 ? state.relations.length : following;
  const relations = state.relations.toSpliced(index, 0, { ...relation, isFixed: true });
  const removed = state.removed.filter((other) => !isSameRelation(other, relation));
  return { state: { ...state, relations, removed }, focus: { relation: index } };
}

function removeRelation(state, index) {
  const removed = [...state.removed, withoutMark(state.relations[index])];
  return { state: { ...state, relations: state.relations.toSpliced(index, 1), removed }, focus: {} };
}

/** Replace a relation. With other spans or type, the old one counts as removed, so no new parse brings it back. */
function changeRelation(state, index, { confidence, ...relation }) {
  const removed = removeRelation(state, index).state.removed.filter((other) => !isSameRelation(other, relation));
  const relations = state.relations.with(index, { ...relation, isFixed: true });
  return { state: { ...state, relations, removed }, focus: { relation: index } };
}

/** `ranges` without the text from `start` to `end`. */
function withoutRange(source, ranges, [start, end]) {
  return ranges.flatMap(([from, to]) => {
    if (to <= start || end <= from) return [[from, to]];
    const rest = [
      [from, start],
      [end, to],
    ].filter(([a, b]) => a < b);
    return rest.map((range) => source.trim(range)).filter(([a, b]) => a < b);
  });
}

/** `ranges` with one more. Those with only white space between them become one. */
function withRange(source, ranges, range) {
  const merged = [];
  for (const [start, end] of [...ranges, range].sort(([one], [other]) => one - other)) {
    const last = merged.at(-1);
    if (last && (start <= last[1] || !source.slice(last[1], start).trim())) last[1] = Math.max(last[1], end);
    else merged.push([start, end]);
  }
  return merged;
}
