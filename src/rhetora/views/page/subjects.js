/**
 * Makes subjects: what the panes light and the caption explains. A subject has
 * - `parts`, each with its `ranges`, a `name` such as "cause", and the `style` "coloured" or "grey";
 * - the ranges of its `signal`, and an `offset` to scroll to;
 * - a `title`, and either a `term` or a `sentence`, and `notes`;
 * - its `analysis`, and the `node`, `edge` or `relation` that it stands for.
 */
class Subjects {
  constructor(page) {
    this.page = page;
  }

  ofNode(analysis, node) {
    const own = explainingNode(node);
    const common = { analysis, node, offset: analysis.starts[node.head] };
    if (!own.isMember && own.role !== "satellite") {
      const { start, end } = analysis.edus[node.head];
      const whole = `${node.height ? "units" : "unit"} ${this.page.numbers([node.range])}`;
      const sentence = node.height ? `This is the central unit of ${whole}.` : "This unit is linked to no other.";
      return { ...this.ofRange([start, end], sentence), ...common };
    }
    const { nuclei } = own.parent;
    const { isFixed, link } = own.link ? own : nuclei[1];
    return {
      ...this.ofTerm(
        own.term,
        linkRanges(own).map((range) => [range]),
        own.isMember ? [] : ["satellite", "nucleus"],
      ),
      ...common,
      // The words that signal a multinuclear relation may be noted on any of its members.
      signal: own.isMember && !own.signals.length ? link.first.signals.concat(link.owner.signals) : own.signals,
      difference: own.difference,
      notes: [
        own.isMember && `${nuclei.length} nuclei of equal weight`,
        own.added && "added only to give the tree one root",
        sureness(link.bearer.confidence, isFixed),
      ],
    };
  }

  ofEdge(analysis, edge) {
    const { term, source, target } = edge;
    const ends = term.kind === "multinuclear" && source.first > target.first ? [target, source] : [source, target];
    return {
      ...this.ofTerm(
        term,
        ends.map((node) => [node.range]),
      ),
      analysis,
      edge,
      signal: edge.signals,
      offset: analysis.starts[source.head],
      notes: ["a secondary edge, outside the tree"],
    };
  }

  ofRelation(analysis, relation) {
    const { term, type, arg1, arg2, connective, offset, difference } = relation;
    const word = relation.inserted_connective;
    const kind = {
      explicit: "stated by a word",
      implicit: word ? `implied: “${word}” would fit` : "implied",
      altlex: connective.length ? "stated by a phrase" : "stated without a linking word",
    };
    const otherSenses = new Set([...(relation.other_senses ?? []), ...relation.linked.map(({ sense }) => sense)]);
    return {
      ...this.ofTerm(term, [arg1, arg2]),
      title: [relation.sense ?? this.page.typeName(type), ...otherSenses].join(", "),
      analysis,
      relation,
      signal: connective,
      offset,
      difference,
      notes: [
        Object.hasOwn(kind, type) ? kind[type] : this.page.typeName(type),
        sureness(relation.confidence, relation.isFixed),
      ],
    };
  }

  ofRange(range, sentence) {
    const parts = [{ ranges: [range], name: "", style: "grey" }];
    return { parts, family: "other", signal: [], offset: range[0], sentence, notes: [] };
  }

  ofTerm(term, rangesOfParts, roles = []) {
    const parts = rangesOfParts.map((ranges, index) => ({
      ranges,
      name: term.parts[index],
      role: roles[index],
      style: index === term.coloured ? "coloured" : "grey",
    }));
    return { term, parts, family: term.family, title: term.name };
  }
}

function sureness(confidence, isFixed) {
  if (isFixed) return "checked by you";
  return typeof confidence === "number" && `${Math.round(100 * confidence)}% sure`;
}
