const RELATION_CONTEXT = 160; // characters offered around a relation, and added by each press of "More text"

/** The dialog that makes or changes a PDTB-style relation. Its `answer` is the relation, or null. */
class RelationQuestion {
  constructor(page, relation, title) {
    this.question = new Question(title);
    Object.assign(this, { page, source: page.source, relation: { ...relation } });
    this.picker = new WordPicker(page.source, "choosing", "The words around the relation");
    this.picker.onShow = () => this.paint();
    this.meaning = element("p");
    this.fault = element("p", "fault");
    const keys = { 1: "arg1", 2: "arg2", c: "connective", 0: null };
    this.buttons = Object.values(keys).map((part) => button("", () => this.assign(part)));
    this.picker.box.addEventListener("keydown", (event) => keyName(event) in keys && this.assign(keys[keyName(event)]));
    this.parts = Object.values(keys);

    const hint = "Pick words by dragging, with two taps, or with Shift and the arrows. Then say what they are:";
    const more = button("More text", () => this.widen(this.picker.stretch, this.picker.picked[0]));
    const fields = this.fields();
    const content = [
      fields,
      this.meaning,
      this.picker.box,
      element("p", "hint", hint),
      element("div", "fields parts", ...this.buttons),
      element("div", "fields", more, this.picker.byLetter),
      element("p", "hint", this.otherFields()),
      this.fault,
    ];
    this.answer = this.question.ask(content, "Apply", () => this.accept(), fields.querySelector("select"));
    const edges = ascending(PARTS.flatMap((part) => relation[part].flat()));
    this.widen([edges[0] ?? 0, edges.at(-1) ?? 0], relationOffset(relation));
  }

  fields() {
    const { page, relation } = this;
    const select = (key, label, options) => {
      const made = element("select", "", ...options.map(([value, text]) => new Option(printable(text), value)));
      Object.assign(made, { ariaLabel: label, value: relation[key] ?? "" });
      made.onchange = () => {
        relation[key] = made.value || null;
        this.paint();
      };
      return made;
    };
    const senses = new Set([...page.terms.offered("sense").map(({ name }) => name), relation.sense ?? ""]);
    senses.delete("");
    const types = new Set([...Object.keys(page.data.types), relation.type]);
    this.type = select(
      "type",
      "Type",
      Array.from(types, (type) => [type, page.typeName(type)]),
    );
    const inserted = Object.assign(element("input"), {
      type: "text",
      value: relation.inserted_connective ?? "",
      dir: "auto",
    });
    inserted.oninput = () => (relation.inserted_connective = inserted.value.trim() || undefined);
    this.inserted = element("label", "", "A word that would fit ", inserted);
    // The second level comes first, so that typing "cause" finds it.
    const named = (sense) => [sense, sense.replace(/^([^.]*)\.(.*)/, "$2 ($1)")];
    return element(
      "div",
      "fields",
      select("sense", "Sense", [["", "no sense"], ...Array.from(senses, named)]),
      this.type,
      this.inserted,
    );
  }

  /** What a corpus noted besides, which is kept as it is. */
  otherFields() {
    const { other_senses = [], details = {} } = this.relation;
    const shown = (value) => (typeof value === "string" ? value : this.source.excerpt(value, 40));
    const fields = [...other_senses, ...Object.entries(details).map(([name, value]) => `${name}: ${shown(value)}`)];
    return fields.length ? printable(`Also kept: ${fields.join("; ")}`) : "";
  }

  /** Show more than a range, up to the edges of units where there are any. */
  widen([start, end], offset) {
    const [analysis] = this.page.analyses;
    const [from, to] = [Math.max(0, start - RELATION_CONTEXT), Math.min(this.source.length, end + RELATION_CONTEXT)];
    this.picker.show(
      [Math.min(from, analysis.eduAt(from)?.start ?? from), Math.max(to, analysis.eduAt(to)?.end ?? to)],
      offset,
    );
  }

  /** Give the picked words to one part, or to none. An AltLex's signal may lie inside an argument. */
  assign(part) {
    const { relation, source, picker } = this;
    const mayShare = (own) => part && relation.type.startsWith("altlex") && [own, part].includes("connective");
    for (const own of PARTS) {
      if (own === part) relation[own] = withRange(source, relation[own], picker.picked);
      else if (!mayShare(own)) relation[own] = withoutRange(source, relation[own], picker.picked);
    }
    if (/^(ex|im)plicit$/.test(relation.type)) relation.type = relation.connective.length ? "explicit" : "implicit";
    this.type.value = relation.type;
    picker.awaitsTap = false;
    picker.box.focus();
    this.paint();
  }

  paint() {
    const { relation, picker, page } = this;
    const term = page.terms.get("sense", relation.sense);
    const subject = {
      ...page.subjects.ofTerm(term, [relation.arg1, relation.arg2]),
      signal: relation.connective,
      notes: [],
    };
    const styles = { connective: "signal", arg1: subject.parts[0].style, arg2: subject.parts[1].style };
    const names = { arg1: `${term.parts[0]} (1)`, arg2: `${term.parts[1]} (2)`, connective: "linking word (C)" };
    picker.words.forEach((word, index) => {
      const [start, end] = picker.ranges[index];
      const part = Object.keys(styles).find((own) => relation[own].some(([from, to]) => from < end && start < to));
      for (const [own, style] of Object.entries(styles)) word.classList.toggle(style, own === part);
    });
    this.buttons.forEach((own, index) => {
      Object.assign(own, {
        textContent: names[this.parts[index]] ?? "none of these (0)",
        className: styles[this.parts[index]] ?? "",
      });
    });
    this.question.box.className = `question lit-${term.family}`;
    this.meaning.replaceChildren(...page.caption.sentence(subject));
    this.inserted.hidden = relation.type !== "implicit";
    this.fault.textContent = "";
  }

  accept() {
    const { type, sense, arg1, arg2, connective } = this.relation;
    const faults = [
      [!arg1.length || !arg2.length, "A relation needs words in both of its parts."],
      [!sense && ["explicit", "implicit", "altlex", "altlexc"].includes(type), "Choose a sense."],
      [type === "explicit" && !connective.length, "An explicit relation needs a linking word."],
      [type === "implicit" && connective.length, "An implicit relation has no linking word."],
    ];
    const fault = faults.find(([isSo]) => isSo);
    if (fault) this.fault.textContent = fault[1];
    else
      this.question.finish(type === "explicit" ? { ...this.relation, inserted_connective: undefined } : this.relation);
  }
}
