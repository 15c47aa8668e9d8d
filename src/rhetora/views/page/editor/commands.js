/**
 * What the user can do to the chosen node or relation. Each command has a button with its name as the id, and a key.
 * `run` asks what it needs to, and gives an edit's result or nothing. `refusal` gives the reason why it cannot be run.
 */
function editCommands(editor) {
  const { page } = editor;
  const node = () => page.chosen?.node;
  const relation = () => page.chosen?.relation;
  const record = () => editor.state.relations[relation().index];
  const needsNode = () => !node() && "Choose a row of the tree first.";
  const needsLink = () =>
    needsNode() || (!node().parent && "This is the top of the tree, which has no link of its own.");
  const needsRelation = () => !relation() && "Choose a relation in the list first.";

  /** The chosen link: its node, the ranges of its two parts in the text's order, and its label. */
  const link = () => {
    const own = explainingNode(node());
    const [first, second] = linkRanges(own);
    const nuclearity = own.isMember ? "NN" : first[0] < second[0] ? "SN" : "NS";
    return {
      own,
      ranges: nuclearity === "NS" ? [second, first] : [first, second],
      label: { nuclearity, relation: own.relation },
    };
  };
  const relabel = async () => {
    const { own, ranges, label } = link();
    const chosen = await askLabel(page, ranges, label);
    return chosen && relabelNode(editor.state, own.index, chosen);
  };
  const joinRefusal = (step) => {
    if (!node()) return needsNode();
    const [first, second] = [0, 1].map((side) => editor.state.edus[node().head + step + side]);
    if (!first || !second) return "There is no unit on that side to join.";
    const isBetween = ([start, end]) => first.end <= start && end <= second.start;
    return (
      page.data.editing.nonProse.some(isBetween) &&
      "Something that is not prose, such as code, lies between the two units."
    );
  };

  return {
    relabel: { key: "l", name: "the label", refusal: needsLink, run: relabel },
    swap: {
      key: "x",
      name: "the swap",
      refusal: needsLink,
      run: () => {
        const { own, label } = link();
        if (own.isMember) return relabel(); // one of them needs a satellite's label
        return relabelNode(editor.state, own.index, { ...label, nuclearity: label.nuclearity === "NS" ? "SN" : "NS" });
      },
    },
    attach: {
      key: "a",
      name: "the attachment",
      refusal: () =>
        needsNode() || (node().stop - node().first === editor.state.edus.length && "This span is the whole text."),
      run: async (own = node(), dropped = null) => {
        const target = dropped ?? (await askTarget(page, own, attachmentTargets(editor.state, own.index)));
        if (!target) return null;
        const isBefore = own.range[0] < target.range[0];
        const initial = { nuclearity: own.isMember ? "NN" : isBefore ? "SN" : "NS", relation: own.relation };
        const label = await askLabel(page, isBefore ? [own.range, target.range] : [target.range, own.range], initial);
        return label && attachNode(editor.state, own.index, target.index, label);
      },
    },
    split: {
      key: "s",
      name: "the split",
      refusal: () => {
        const edu = editor.state.edus[node()?.head];
        return (
          needsNode() ||
          (page.source.segments(edu.start, edu.end, "grapheme").length < 2 && "This unit is a single letter.")
        );
      },
      run: async () => {
        const { head } = node();
        const halves = await askSplit(page, editor.state.edus[head]);
        if (!halves || !editor.state.nodes.length) return halves && splitUnit(editor.state, head, halves);
        const label = await askLabel(page, halves, { nuclearity: "NS", relation: "elaboration-additional" });
        return label && splitUnit(editor.state, head, halves, label);
      },
    },
    join: {
      key: "j",
      name: "the join",
      refusal: () => joinRefusal(0),
      run: () => joinUnits(editor.state, node().head),
    },
    joinBefore: {
      key: "Shift+j",
      name: "the join",
      refusal: () => joinRefusal(-1),
      run: () => joinUnits(editor.state, node().head - 1),
    },
    confirm: {
      key: "c",
      name: "the check mark",
      refusal: () => !relation() && needsLink(),
      run: () => {
        if (relation()) return changeRelation(editor.state, relation().index, record());
        const { own } = link();
        return confirmNode(editor.state, (own.link ? own : own.parent.nuclei[1]).index);
      },
    },
    add: {
      key: "r",
      name: "the new relation",
      refusal: () => !page.source.text.trim() && "There is no text.",
      run: async () => {
        const around = page.chosen && page.analyses[0].eduAt(page.chosen.offset);
        const [arg1, arg2] = node()?.parent
          ? link().ranges.map((range) => [range])
          : [around ? [[around.start, around.end]] : [], []];
        const blank = { type: "implicit", sense: null, connective: [], arg1, arg2 };
        const made = await new RelationQuestion(page, blank, "Add a relation").answer;
        return made && addRelation(editor.state, made);
      },
    },
    change: {
      name: "the change to a relation",
      refusal: needsRelation,
      run: async () => {
        const { index } = relation();
        const changed = await new RelationQuestion(page, record(), "Change the relation").answer;
        return changed && changeRelation(editor.state, index, changed);
      },
    },
    remove: {
      key: "Delete",
      name: "the removal",
      refusal: needsRelation,
      run: () => removeRelation(editor.state, relation().index),
    },
    reparse: {
      name: "the new parse",
      refusal: () => false,
      run: async () => {
        notify("Parsing…");
        try {
          const parsed = await editor.saver.host.parse(editor.saver.record);
          if (parsed?.text !== page.source.text) throw new Error("The server answered with another text.");
          return { state: stateOf(parsed, parsed.meta?.fixed ?? {}), focus: {} };
        } catch ({ message }) {
          notify(`Not parsed. ${message.replace(/\.?$/, ".")} Your edits are still here.`);
          return null;
        }
      },
    },
  };
}
