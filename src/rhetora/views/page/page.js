function openPage() {
  return new Page(JSON.parse(byId("data").textContent));
}

/** Ties the panes together: they all light the same subject (see subjects.js). An editor sets `onChoose` and `onFilter`. */
class Page {
  constructor(data) {
    Object.assign(this, { data, chosen: null, isEditing: false, isComparison: data.analyses.length > 1 });
    this.leader = null; // the tree that is being scrolled by hand
    this.source = new SourceText(data);
    this.terms = new Terms(data.terms);
    this.subjects = new Subjects(this);
    this.caption = new Caption(this);
    this.finder = new Finder(this);
    this.shrinker = new Shrinker(this);
    this.tabs = new Tabs(this);
    this.text = new TextPane(this, data.blocks);
    const having = (layer) => data.analyses.filter(({ layers }) => data.editing || layers[layer].length);
    this.trees = having("nodes").map(({ name }) => Object.assign(new TreePane(this, name), { name }));
    this.lists = having("relations").map(({ name }) => Object.assign(new RelationsPane(this, name), { name }));
    this.show(data.analyses);
    if (this.isComparison) showDifferences(this);

    addShortcuts({ Escape: () => this.choose(null) });
    byId("help").onclick = () => byId("guide").showModal();
    byId("guide").querySelector("button").onclick = () => byId("guide").close();
    addEventListener("beforeprint", () => this.trees.forEach((tree) => tree.setPrinting(true)));
    addEventListener("afterprint", () => this.trees.forEach((tree) => tree.setPrinting(false)));
  }

  /** Draw these analyses, each a `name` and a record's `layers`. */
  show(analyses) {
    this.analyses = analyses.map((analysis) => new Analysis(analysis, this.terms));
    // Two analyses share one numbering, which counts the boundaries of both.
    this.unitStarts = ascending(this.analyses.flatMap(({ starts }) => starts));
    this.chosen = null;
    byId("facts").textContent = this.facts();
    showMainPoint(this);
    const hasAny = (test) => this.analyses.some(test);
    byId("trees").hidden = !hasAny(({ hasTree, edus }) => hasTree || (this.isEditing && edus.length));
    byId("relations").hidden = !hasAny(({ relations }) => relations.length);
    byId("find").hidden = byId("trees").hidden && byId("relations").hidden && !this.isComparison;
    this.text.update();
    for (const tree of this.trees) tree.update(this.analysisOf(tree));
    this.filter();
    this.shrinker.update();
    this.tabs.update();
  }

  analysisOf(pane) {
    return this.analyses.find(({ name }) => name === pane.name);
  }

  facts() {
    const [{ edus, relations }, predicted] = this.analyses;
    if (predicted)
      return `${edus.length.toLocaleString("en")} gold and ${counted(predicted.edus.length, "predicted unit")}`;
    const counts = [counted(edus.length, "unit"), relations.length && counted(relations.length, "relation")];
    return [this.source.language, ...counts].filter(Boolean).join(" · ");
  }

  /** Follow a change in what is sought or left out. */
  filter() {
    for (const list of this.lists) list.update(this.analysisOf(list));
    this.text.markConnectives(this.lists.find((list) => list.analysis === this.analyses.at(-1))?.relations ?? []);
    this.finder.update();
    this.light(this.chosen);
    this.onFilter?.();
  }

  /** The numbers that the text shows for the units that some ranges touch, such as "3" or "3–5". */
  numbers(ranges) {
    if (!ranges.length || !this.unitStarts.length) return "";
    const [first, last] = [ranges[0][0], ranges.at(-1)[1] - 1].map((offset) => indexAt(this.unitStarts, offset) + 1);
    return first < last ? `${first}–${last}` : `${first}`;
  }

  typeName(type) {
    return /^(ex|im)plicit$/.test(type) || !Object.hasOwn(this.data.types, type) ? type : this.data.types[type];
  }

  subjectOf({ analysis, node, relation }) {
    return node ? this.subjects.ofNode(analysis, node) : relation ? this.subjects.ofRelation(analysis, relation) : null;
  }

  /** Light a subject until the pointer moves on. */
  point(subject, origin) {
    if (document.querySelector("dialog[open]")) return; // the pointer has only left for the dialog
    this.light(subject ?? this.chosen);
    if (subject && origin !== this.text) this.text.reveal(subject);
  }

  /** Light a subject until another is chosen, and bring it into sight in every pane. */
  choose(subject, origin) {
    this.chosen = subject;
    this.leader = null;
    this.light(subject);
    for (const pane of subject ? [this.text, ...this.trees, ...this.lists] : []) {
      if (pane !== origin) pane.reveal(subject, origin);
    }
    this.onChoose?.();
  }

  /** Choose a subject that may be filtered out, or in a pane that a narrow screen is not showing. */
  visit(subject) {
    const { analysis, node, relation } = subject;
    if (relation && !this.finder.matchesRelation(relation)) this.finder.clear();
    this.tabs.open(relation ? "relations" : node && !byId("trees").hidden ? "trees" : "text-pane");
    const tree = node && this.trees.find((own) => own.analysis === analysis);
    if (tree) tree.select(subject);
    else this.choose(subject);
  }

  light(subject) {
    for (const pane of [this.text, ...this.trees, this.caption]) pane.light(subject);
  }
}
