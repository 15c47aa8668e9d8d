/**
 * Ask how two adjacent ranges relate, and give a label (see tree_edits.js) or null. `initial` is the label to start from.
 * The parts are called A and B, since a unit that is being split has only one number.
 */
function askLabel(page, ranges, initial) {
  const question = new Question("How do these two parts relate?");
  const search = Object.assign(element("input"), {
    type: "search",
    placeholder: "Search the labels",
    role: "combobox",
  });
  search.ariaLabel = search.placeholder;
  search.setAttribute("aria-controls", "options");
  const orders = { NS: "B supports A", SN: "A supports B", NN: "equal weight" };
  const radios = Object.keys(orders).map((value) =>
    Object.assign(element("input"), {
      type: "radio",
      name: "nuclearity",
      value,
      checked: value === initial.nuclearity,
    }),
  );
  const termOf = ({ nuclearity, relation }) =>
    page.terms.get(nuclearity === "NN" ? "multinuclear" : "satellite", relation);
  const inOrder = ({ nuclearity }, pair) => (nuclearity === "NS" ? pair.toReversed() : pair);
  const list = new OptionList({
    control: search,
    choose: (label) => question.finish(label),
    preview: (label) => {
      const parts = inOrder(label, ranges).map((range) => [range]);
      page.light({ ...page.subjects.ofTerm(termOf(label), parts), signal: [], notes: [] });
    },
  });

  const option = (label, note) => {
    const term = termOf(label);
    const meaning = fillMeaning(term, (index) => inOrder(label, ["A", "B"])[index]).join("");
    const content = [element("b", "", printable(label.relation)), meaning, element("small", "", note ?? term.example)];
    return { value: label, className: term.family, content };
  };
  const refresh = (relation) => {
    const chosen = radios.find((radio) => radio.checked).value;
    const typed = search.value.trim().replace(/\s+/g, "-");
    const offered = (nuclearity) =>
      page.terms
        .offered(nuclearity === "NN" ? "multinuclear" : "satellite")
        .map(({ name }) => ({ nuclearity, relation: name }));
    // A search also finds labels of the other kind, and puts matches by name before matches by meaning.
    const labels = [...offered(chosen), ...(typed ? offered(chosen === "NN" ? "NS" : "NN") : [])];
    const rank = (label) => {
      const [name, sought] = [label.relation.toLowerCase(), search.value.trim().toLowerCase()];
      const { meaning, parts } = termOf(label);
      return [name === sought, name.includes(sought), `${meaning} ${parts}`.includes(sought)].indexOf(true);
    };
    const found = labels.filter((label) => rank(label) >= 0).sort((one, other) => rank(one) - rank(other));
    const options = found.map((label) => option(label));
    if (typed && typed !== "span" && !found.some((label) => label.relation === typed && label.nuclearity === chosen)) {
      options.push(option({ nuclearity: chosen, relation: typed }, "A label of your own"));
    }
    list.show(
      options,
      found.findIndex((label) => label.relation === relation),
    );
  };
  search.oninput = () => refresh();
  for (const radio of radios) radio.onchange = () => refresh(list.value?.relation);
  for (const radio of radios) radio.addEventListener("click", ({ detail }) => detail && search.focus());
  search.addEventListener("keydown", (event) => {
    const step = { ArrowLeft: 2, ArrowRight: 1 }[event.key];
    if (!step || search.value) return;
    radios[(radios.findIndex((radio) => radio.checked) + step) % 3].checked = true;
    refresh(list.value?.relation);
  });

  const quoted = ranges.flatMap((range, index) => [
    element("b", "", "AB"[index]),
    page.source.quote("", page.source.excerpt([range], 130)),
  ]);
  const content = [
    element("div", "pair", ...quoted),
    element(
      "div",
      "fields",
      ...radios.map((radio) => element("label", "", radio, ` ${orders[radio.value]}`)),
      element("span", "hint", "← →"),
    ),
    search,
    list.box,
  ];
  const answer = question.ask(content, "Apply", () => list.value && question.finish(list.value), search);
  refresh(initial.relation);
  return answer;
}

/** Ask which of its `attachmentTargets` a node should attach to. */
function askTarget(page, node, targets) {
  const question = new Question(`Attach ${page.numbers([node.range])} to which neighbour?`);
  const list = new OptionList({
    choose: (target) => question.finish(target),
    preview: (target) => page.light(attachmentSubject(page, node, target)),
  });
  const inTextOrder = [
    ...targets.filter(({ range }) => range[0] < node.range[0]).reverse(),
    ...targets.filter(({ range }) => range[0] > node.range[0]),
  ];
  const answer = question.ask([list.box], "Next", () => question.finish(list.value), list.box);
  const option = (target) => ({
    value: target,
    content: [
      element("b", "", page.numbers([target.range])),
      page.source.quote("", page.source.excerpt([target.range], 130)),
    ],
  });
  list.show(inTextOrder.map(option), inTextOrder.indexOf(targets[0]));
  return answer;
}

/** What to light while a node is about to be attached to a target. */
function attachmentSubject(page, node, target) {
  const subject = page.subjects.ofRange(
    target.range,
    `Attach ${page.numbers([node.range])} to ${page.numbers([target.range])}.`,
  );
  return { ...subject, parts: [...subject.parts, { ranges: [node.range], style: "coloured" }] };
}
