const HINT = "Point at a relation to light its text. Click a dot to fold its subtree. Keys: Tab, arrows, Enter, Esc.";

/**
 * Ties the panes together. A subject is what they all light: the ranges `first` (nucleus or Arg1), `second`
 * (satellite or Arg2) and `signal`, an `offset` to scroll to, and a `caption`.
 */
class Page {
  constructor({ language, analyses }) {
    this.language = language;
    this.chosen = null;
    this.leader = null; // the tree that is being scrolled by hand
    this.text = new TextPane(this);
    this.trees = analyses.filter(({ nodes }) => nodes.length).map((analysis) => new TreePane(this, analysis));
    this.lists = analyses
      .filter(({ relations }) => relations.length)
      .map((analysis) => new RelationsPane(this, analysis));

    this.text.number(analyses.findLast(({ edus }) => edus.length)?.edus ?? []);
    if (analyses.length > 1 && analyses.every(({ edus }) => edus.length)) {
      this.text.markCuts(...analyses.map(({ edus }) => edus));
    }
    const list = this.lists.at(-1);
    list?.relations.forEach((relation, index) => this.text.markConnective(relation, () => list.subject(index)));
    this.addSlider();
    document.addEventListener("keydown", (event) => event.key === "Escape" && this.choose(null));
    this.light(null);
  }

  subjectAt(offset) {
    return this.trees.at(-1)?.subjectAt(offset) ?? null;
  }

  /** Light a subject until the pointer moves on. */
  point(subject, origin) {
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
  }

  light(subject) {
    for (const pane of [this.text, ...this.trees]) pane.light(subject);
    const hint = this.trees.length || this.lists.length ? HINT : "";
    document.getElementById("caption").textContent = subject?.caption ?? hint;
  }

  /** Each step to the left removes the most deeply nested satellites that remain. */
  addSlider() {
    const tree = this.trees.at(-1);
    if (!tree?.deepest) return;
    const label = document.getElementById("shrink");
    const [slider, share] = label.children;
    const length = (edus) => edus.reduce((sum, edu) => sum + edu.end - edu.start, 0);
    slider.max = slider.defaultValue = tree.deepest;
    slider.oninput = () => {
      const depth = slider.valueAsNumber < tree.deepest ? slider.valueAsNumber : Infinity;
      const dropped = this.trees.map((each) => each.shrink(depth)).at(-1);
      this.text.drop(dropped);
      share.value = `${Math.ceil(100 * (1 - length(dropped) / length(tree.edus)))}%`;
      slider.ariaValueText = `${share.value} of the text`;
    };
    share.value = "100%";
    label.hidden = false;
  }
}

new Page(JSON.parse(document.getElementById("data").textContent));
