/** The toolbar and the keys: runs commands on the current state, and shows each new state on the page. */
class Editor {
  constructor(page) {
    const settings = page.data.editing;
    Object.assign(this, { page, isBusy: false });
    this.steps = new UndoList(stateOf(page.data.analyses[0].layers, settings.fixed));
    this.commands = editCommands(this);
    this.saver = new Saver(this, settings);
    this.doubts = new Doubts(page);
    this.listen();
    addDragging(this, (node, target) => this.run("attach", node, target));

    byId("edit").hidden = false;
    byId("reparse").hidden = !settings.host?.parse_url;
    if (settings.host?.save_url) byId("save").textContent = "Save";
    if (settings.host?.home_url) Object.assign(byId("home"), { href: settings.host.home_url, hidden: false });
    byId("guide").querySelector("tbody").append(byId("editing-keys").content);
    if (Object.keys(settings.fixed).length) this.show({});
    this.saver.recall();
  }

  get state() {
    return this.steps.state;
  }

  listen() {
    const { page, saver } = this;
    const keys = {
      "Ctrl+z": () => this.undo(),
      "Ctrl+Shift+z": () => this.redo(),
      "Ctrl+y": () => this.redo(),
      "Ctrl+s": () => saver.save(),
      "[": () => this.widenSpan(1),
      "]": () => this.widenSpan(-1),
      Backspace: () => this.run("remove"),
    };
    for (const [id, { key }] of Object.entries(this.commands)) {
      if (key) keys[key] = () => this.run(id);
      if (byId(id)) byId(id).onclick = () => this.run(id);
    }
    keys.l = () => this.run(page.chosen?.relation ? "change" : "relabel");
    addShortcuts(keys, () => page.isEditing);
    addShortcuts({ e: () => this.setEditing(!page.isEditing), Escape: dismissNotice });
    byId("edit").onclick = () => this.setEditing(!page.isEditing);
    byId("undo").onclick = () => this.undo();
    byId("redo").onclick = () => this.redo();
    byId("save").onclick = () => saver.save();
    byId("save-rs3").onclick = () => saver.saveRs3();
    // After a click on the toolbar, the arrow keys still move through the rows.
    byId("tools").addEventListener(
      "click",
      ({ detail, target }) => detail && target.matches("button") && !this.isBusy && this.focusPane(),
    );
    byId("span").onchange = ({ target }) => this.select({ node: Number(target.value) });
    page.onChoose = () => this.updateTools();
    page.onFilter = () => this.doubts.update();
  }

  setEditing(isEditing) {
    const { page } = this;
    const focus = this.focus();
    page.isEditing = isEditing;
    byId("edit").ariaPressed = isEditing;
    byId("tools").hidden = !isEditing;
    document.body.classList.toggle("editing", isEditing);
    const first = page.analyses[0].edus[0]?.labelled.index;
    this.show(page.chosen || !isEditing ? focus : { node: first });
    if (isEditing) this.focusPane();
  }

  /** The index of the chosen node or relation. */
  focus() {
    return { node: this.page.chosen?.node?.index, relation: this.page.chosen?.relation?.index };
  }

  async run(id, ...values) {
    const { name, refusal, run } = this.commands[id];
    if (this.isBusy) return;
    if (refusal()) return notify(refusal());
    this.isBusy = true;
    this.updateTools();
    try {
      const result = await run(...values);
      if (result) this.apply(name, result);
    } finally {
      this.isBusy = false;
      this.page.choose(this.page.chosen);
      this.focusPane();
    }
  }

  /** Make an edit's result the current state, as one step. */
  apply(name, { state, focus }) {
    const lost = this.state.secondary_edges.length - state.secondary_edges.length;
    const position = this.page.lists[0].cursor;
    const isRemoval = this.page.chosen?.relation && state.relations.length < this.state.relations.length;
    this.steps.add({ name, state, focus, before: this.focus() });
    this.change(focus);
    const { relations } = this.page.lists[0];
    if (isRemoval) this.select({ relation: (relations[position] ?? relations.at(-1))?.index });
    if (lost > 0) notify(`That also removed ${counted(lost, "secondary edge")}.`, { Undo: () => this.undo() });
  }

  undo() {
    const step = !this.isBusy && this.steps.undo();
    if (step) this.change(step.before);
  }

  redo() {
    const step = !this.isBusy && this.steps.redo();
    if (step) this.change(step.focus);
  }

  change(focus) {
    dismissNotice();
    this.saver.remember();
    this.show(focus);
  }

  show(focus) {
    this.page.show([{ name: "", layers: this.state }]);
    this.select(focus);
  }

  select({ node, relation }) {
    const [analysis] = this.page.analyses;
    this.page.choose(
      this.page.subjectOf({ analysis, node: analysis.nodes[node], relation: analysis.relations[relation] }),
    );
  }

  /** Put the keyboard where the arrows move what is chosen. */
  focusPane() {
    const { chosen, lists, trees } = this.page;
    (chosen?.relation ? lists[0] : trees[0]).box.focus({ preventScroll: true });
  }

  /** The nodes on the chosen row, outermost first. */
  chain() {
    return this.page.analyses[0].edus[this.page.chosen?.node?.head]?.chain ?? [];
  }

  widenSpan(step) {
    const chain = this.chain();
    const node = chain[chain.indexOf(this.page.chosen?.node) - step];
    if (node) this.select({ node: node.index });
  }

  updateTools() {
    const { page, steps, isBusy } = this;
    if (!page.isEditing) return;
    for (const [id, { refusal }] of Object.entries(this.commands)) {
      if (byId(id)) byId(id).disabled = isBusy || Boolean(refusal());
    }
    byId("span-tools").hidden = Boolean(page.chosen?.relation);
    byId("relation-tools").hidden = !page.chosen?.relation;
    byId("save-rs3").disabled = !this.state.edus.length;
    const [done, undone] = [steps.done.length > 1 && steps.done.at(-1), steps.undone.at(-1)];
    Object.assign(byId("undo"), { disabled: isBusy || !done, title: `Undo ${done?.name ?? ""} (Ctrl+Z)` });
    Object.assign(byId("redo"), { disabled: isBusy || !undone, title: `Redo ${undone?.name ?? ""} (Ctrl+Y)` });
    const name = (node) => `${node.height ? "units" : "unit"} ${page.numbers([node.range])}`;
    fill(
      byId("span"),
      this.chain().map((node) => new Option(name(node), node.index, false, node === page.chosen.node)),
    );
    byId("span").disabled = this.chain().length < 2;
  }
}
