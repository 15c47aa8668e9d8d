/** The list of PDTB-style relations. */
class RelationsPane {
  constructor(page, analysis) {
    Object.assign(this, { page, relations: analysis.relations, cursor: -1 });
    this.starts = analysis.edus.map((edu) => edu.start);
    const title = analysis.name ? `${analysis.name} relations` : "Relations";
    this.box = addPane("relations-pane", "relations", title).querySelector(".list");
    this.items = this.relations.map((relation, index) => this.item(relation, index, analysis.name));
    for (const item of this.items) this.box.append(item);

    const indexAtTarget = (target) => Number(target?.closest(".relation")?.dataset.index ?? -1);
    followPointer(this.box, (target) => page.point(this.subject(indexAtTarget(target)), this));
    this.box.addEventListener("click", ({ target }) => this.select(indexAtTarget(target)));
    this.box.addEventListener("keydown", (event) => {
      const index = moveCursor(event.key, this.cursor, this.items.length);
      if (index === undefined) return;
      event.preventDefault();
      this.select(index);
    });
  }

  item(relation, index, name) {
    const item = element("div", `relation ${relation.family}`);
    Object.assign(item, { id: `${name}-relation-${index}`, role: "option" });
    item.dataset.index = index;
    const connective = element("span", relation.connective.length ? "name" : "name unwritten", relation.name);
    Object.assign(connective, { dir: "auto", title: relation.name, lang: this.page.language });
    item.append(connective, element("span", "sense", relation.sense));
    if (relation.verdict) item.append(element("span", "verdict", relation.verdict));
    if (this.starts.length) {
      item.append(element("span", "place", `${this.place(relation.arg1)} · ${this.place(relation.arg2)}`));
    }
    return item;
  }

  /** The EDUs that an argument touches. */
  place(ranges) {
    if (!ranges.length) return "";
    return eduRange(indexAt(this.starts, ranges[0][0]), indexAt(this.starts, ranges.at(-1)[1] - 1) + 1);
  }

  offset({ connective, arg1, arg2 }) {
    return (connective[0] ?? arg2[0] ?? arg1[0] ?? [0])[0];
  }

  subject(index) {
    const relation = this.relations[index];
    if (!relation) return null;
    const { arg1, arg2, connective, name, sense, notes } = relation;
    const caption = [name, sense, ...notes].filter(Boolean).join(" · ");
    return { first: arg1, second: arg2, signal: connective, offset: this.offset(relation), caption, relation };
  }

  select(index) {
    this.moveTo(index);
    this.page.choose(this.subject(index), this);
  }

  moveTo(index) {
    this.items[this.cursor]?.classList.remove("active");
    this.items[this.cursor]?.removeAttribute("aria-selected");
    this.cursor = index;
    const item = this.items[index];
    this.box.setAttribute("aria-activedescendant", item?.id ?? "");
    if (!item) return;
    item.classList.add("active");
    item.ariaSelected = true;
    scrollWithin(this.box, item.offsetTop, item.offsetHeight);
  }

  /** Go to the chosen relation or, if something else was chosen, scroll to the relations near it. */
  reveal(subject) {
    this.moveTo(this.relations.indexOf(subject.relation));
    if (this.cursor >= 0) return;
    const distances = this.relations.map((relation) => Math.abs(this.offset(relation) - subject.offset));
    const nearest = this.items[distances.indexOf(distances.reduce((least, each) => Math.min(least, each)))];
    scrollWithin(this.box, nearest.offsetTop, nearest.offsetHeight);
  }
}
