/**
 * The list of PDTB-style relations. It leaves out the probably wrong ones until asked, except in a comparison.
 * Where relations are corrected or compared, each has a row. Elsewhere a linked one shares its explicit one's.
 */
class RelationsPane {
  constructor(page, name) {
    Object.assign(this, { page, cursor: -1, showsUnlikely: page.isComparison });
    this.pane = addPane("relations-pane", "relations", name ? `${name} relations` : "Relations");
    this.box = this.pane.querySelector(".list");
    this.toggle = this.pane.querySelector(".unlikely");
    this.toggle.onclick = () => {
      this.showsUnlikely = !this.showsUnlikely;
      page.filter();
    };

    const positionAt = (target) => Number(target?.closest(".relation")?.dataset.position ?? -1);
    followPointer(this.box, (target) => page.point(this.subject(positionAt(target)), this));
    this.box.addEventListener("click", ({ target }) => this.select(positionAt(target)));
    this.box.addEventListener("keydown", (event) => {
      const position = moveCursor(event.key, this.cursor, this.items.length);
      if (position === undefined) return;
      event.preventDefault();
      this.select(position);
    });
  }

  isUnlikely({ confidence, isFixed }) {
    return !isFixed && typeof confidence === "number" && confidence < this.page.data.likely;
  }

  /** List the relations of `analysis` that pass the page's filters. */
  update(analysis) {
    const { finder, isComparison, isEditing } = this.page;
    const matching = analysis.relations.filter((relation) => finder.matchesRelation(relation));
    const unlikely = matching.filter((relation) => this.isUnlikely(relation)).length;
    this.analysis = analysis;
    const shown = matching.filter((relation) => this.showsUnlikely || !this.isUnlikely(relation));
    this.relations = isComparison || isEditing ? shown : withLinkedJoined(shown);
    this.items = this.relations.map((relation, position) => this.item(relation, position));
    this.cursor = -1;
    fill(this.box, this.items);
    this.toggle.hidden = !unlikely || isComparison;
    this.toggle.textContent = this.showsUnlikely ? "Hide them" : "Show them";
    const note = `${unlikely.toLocaleString("en")} probably wrong ${this.showsUnlikely ? "included" : "left out"}`;
    this.pane.querySelector(".left-out").textContent = this.toggle.hidden ? "" : note;
  }

  item(relation, position) {
    const { page } = this;
    const { term, connective, arg1, arg2, difference } = relation;
    const item = element("div", `relation ${term.family} ${this.isUnlikely(relation) ? "doubtful" : ""}`);
    Object.assign(item, { id: `${this.analysis.name}-relation-${relation.index}`, role: "option" });
    item.dataset.position = position;
    const name = connective.length
      ? page.source.quote("name", page.source.excerpt(connective, 60))
      : element(
          "bdi",
          "name unwritten",
          printable(`(${relation.inserted_connective ?? page.typeName(relation.type)})`),
        );
    const terms = [term, ...relation.linked.map((each) => each.term)];
    const sense = element("span", "sense", relation.isFixed ? "✓ " : "", terms.map(this.shortName, this).join(", "));
    sense.title = printable(terms.map((each) => each.name).join(", "));
    item.append(
      name,
      sense,
      page.source.quote("words", page.source.excerpt(arg2, 160)),
      difference ? element("span", "verdict", difference.verdict) : element("span"),
      element(
        "span",
        "numbers",
        [arg1, arg2]
          .map((ranges) => page.numbers(ranges))
          .filter(Boolean)
          .join(" · "),
      ),
    );
    return item;
  }

  /** The words shown are Arg2's, so a sense with a direction goes by what they are, such as the effect. */
  shortName({ name, parts }) {
    const isDirected = parts[1] !== this.page.terms.get("sense", "").parts[1];
    return isDirected ? parts[1] : printable(name.split(".").slice(0, 2).at(-1).toLowerCase());
  }

  subject(position) {
    return this.relations[position] ? this.page.subjects.ofRelation(this.analysis, this.relations[position]) : null;
  }

  select(position) {
    this.moveTo(position);
    this.page.choose(this.subject(position), this);
  }

  moveTo(position) {
    this.items[this.cursor]?.classList.remove("active");
    this.items[this.cursor]?.removeAttribute("aria-selected");
    this.cursor = position;
    const item = this.items[position];
    this.box.setAttribute("aria-activedescendant", item?.id ?? "");
    if (!item) return;
    item.classList.add("active");
    item.ariaSelected = true;
    scrollWithin(this.box, item.offsetTop, item.offsetHeight);
  }

  /** Go to the chosen relation or, if something else was chosen, scroll to the relations near it. */
  reveal(subject) {
    this.moveTo(this.relations.indexOf(subject.relation));
    if (this.cursor >= 0 || !this.items.length) return;
    const distances = this.relations.map((relation) => Math.abs(relation.offset - subject.offset));
    const nearest = this.items[distances.indexOf(distances.reduce((least, each) => Math.min(least, each)))];
    scrollWithin(this.box, nearest.offsetTop, nearest.offsetHeight);
  }
}

/** As in uses/likely.py: an implicit relation that only adds a sense to an explicit one moves into its `linked`. */
function withLinkedJoined(relations) {
  const junction = ({ arg1, arg2 }) => (arg1.length && arg2.length ? `${arg1.at(-1)[1]} ${arg2.at(-1)[1]}` : null);
  const explicit = new Map();
  for (const relation of relations) {
    relation.linked = [];
    if (relation.type === "explicit" && junction(relation)) explicit.set(junction(relation), relation);
  }
  const kept = [];
  for (const relation of relations) {
    const host = relation.type === "implicit" && explicit.get(junction(relation));
    if (!host) kept.push(relation);
    else if (relation.sense && relation.sense !== host.sense) host.linked.push(relation);
  }
  return kept;
}
