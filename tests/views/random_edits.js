// Makes edits in an open page. Each choice is a number from 0 to 1.
// Gives the files that would be saved after each edit, and the JSON after undoing them all.
(choices) => {
  const pick = (items) => items[Math.floor(choices.pop() * items.length)];
  const label = () => {
    const nuclearity = pick(["NS", "SN", "NN"]);
    return {
      nuclearity,
      relation: pick(nuclearity === "NN" ? ["joint-list", "comparison"] : ["causal-cause", "comparison"]),
    };
  };
  const edits = {
    relabel: (state, { node }) => node.parent && relabelNode(state, explainingNode(node).index, label()),
    confirm: (state, { node }) => node.link && confirmNode(state, node.index),
    attach: (state, { node }) => {
      const target = pick(attachmentTargets(state, node.index));
      return target && attachNode(state, node.index, target.index, label());
    },
    join: (state, { index }) => index + 1 < state.edus.length && joinUnits(state, index),
    split: (state, { index, start, end }) => {
      const [cut] = pick(page.source.segments(start, end, "grapheme").slice(1)) ?? [];
      return cut && splitUnit(state, index, [page.source.trim([start, cut]), [cut, end]], label());
    },
    add: (state, { node, start, end }) =>
      addRelation(state, {
        type: "implicit",
        sense: "Comparison.Contrast",
        connective: [],
        arg1: [node.range],
        arg2: [[start, end]],
      }),
    remove: (state) => state.relations.length && removeRelation(state, pick([...state.relations.keys()])),
  };
  const files = [];
  while (choices.length > 8) {
    const { state } = editor;
    const [name, index] = [pick([...Object.keys(edits), "attach", "split"]), pick([...state.edus.keys()])];
    const result = edits[name](state, { node: pick(page.analyses[0].nodes), index, ...state.edus[index] });
    if (!result) continue;
    editor.apply(name, result);
    const reopened = JSON.parse(editor.saver.record);
    const again = recordJson(stateOf(reopened, reopened.meta?.fixed ?? {}), page.source.text, page.data.editing);
    files.push([name, editor.saver.record, again, rs3Xml(editor.state, page.source, [])]);
  }
  while (editor.steps.done.length > 1) editor.undo();
  return [files, editor.saver.record];
};
