const FAMILY_NAMES = {
  cause: "cause, aim, condition",
  contrast: "contrast",
  context: "time, setting",
  expansion: "detail, addition",
  joint: "list",
  voice: "source, opinion",
  other: "other",
};

/** The search box, and the buttons that both explain the colours and filter by them. */
class Finder {
  constructor(page) {
    Object.assign(this, { page, words: [], families: new Set() });
    this.input = document.querySelector("#find input");
    this.input.oninput = () => {
      this.words = this.input.value.toLowerCase().split(/\s+/).filter(Boolean);
      page.filter();
    };
    this.input.addEventListener("keydown", (event) => event.key === "Enter" && !event.isComposing && this.next());
    this.buttons = Object.entries(FAMILY_NAMES).map(([family, name]) => {
      const own = button(
        name,
        () => {
          if (!this.families.delete(family)) this.families.add(family);
          own.ariaPressed = this.families.has(family);
          page.filter();
        },
        family,
      );
      return Object.assign(own, { ariaPressed: false });
    });
    byId("families").append(...this.buttons);
    addShortcuts({ "/": () => this.input.focus() });
  }

  get isOn() {
    return this.words.length > 0 || this.families.size > 0;
  }

  /** Whether a term passes the filter, and every word sought is among its names or in the text of `ranges`. */
  matches(term, names, ranges) {
    if (this.families.size && !this.families.has(term.family)) return false;
    const texts = this.words.length ? ranges.map((range) => this.page.source.line(...range)) : [];
    const own = [term.name, ...names, ...texts].join(" ").toLowerCase();
    return this.words.every((word) => own.includes(word));
  }

  matchesRow({ labelled, edges, start, end }) {
    if (!this.isOn) return true;
    const matches = ({ term }) => this.matches(term, term.parts, [[start, end]]);
    return matches(labelled) || edges.some(matches);
  }

  matchesRelation({ term, type, inserted_connective, other_senses = [], connective, arg1, arg2 }) {
    const names = [type, inserted_connective, ...term.parts, ...other_senses];
    return !this.isOn || this.matches(term, names, [...connective, ...arg1, ...arg2]);
  }

  /** Count what matches, and offer only the colours that occur. */
  update() {
    const { analyses, trees, lists } = this.page;
    const items = analyses.flatMap(({ edus, edges, relations }) => [
      ...edus.map((edu) => edu.labelled).filter((node) => node.parent),
      ...edges,
      ...relations,
    ]);
    const present = new Set([...items.map((item) => item.term.family), ...this.families]);
    for (const own of this.buttons) own.hidden = !present.has(own.className);
    this.found = !this.isOn
      ? []
      : [
          ...trees.flatMap(({ analysis, edus }) =>
            edus
              .filter((edu) => analysis.hasTree && this.matchesRow(edu))
              .map((edu) => ({ analysis, node: edu.labelled })),
          ),
          ...lists.flatMap(({ analysis, relations }) => relations.map((relation) => ({ analysis, relation }))),
        ];
    this.position = -1;
    const rows = this.found.filter(({ node }) => node).length;
    const count = `${counted(rows, "row")}, ${counted(this.found.length - rows, "relation")}`;
    document.querySelector("#find > output").value = this.isOn ? count : "";
  }

  clear() {
    this.families.clear();
    for (const own of this.buttons) own.ariaPressed = false;
    this.input.value = "";
    this.input.oninput();
  }

  next() {
    if (!this.found.length) return;
    this.position = (this.position + 1) % this.found.length;
    this.page.visit(this.page.subjectOf(this.found[this.position]));
  }
}
