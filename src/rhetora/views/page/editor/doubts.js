/** Steps through the parser's links and relations that the user has not decided, least confident first. */
class Doubts {
  constructor(page) {
    this.page = page;
    this.last = null; // the stop last visited, which keeps the place when an edit changes the list
    this.stepper = new Stepper(
      byId("doubts"),
      "doubt",
      (stop) => this.visit(stop),
      () => page.isEditing,
    );
  }

  update() {
    const [analysis] = this.page.analyses;
    const links = analysis.nodes
      .filter((node) => node.link && !node.isFixed)
      .map((node) => ({ analysis, node, confidence: node.link.bearer.confidence, offset: analysis.starts[node.head] }));
    const relations = this.page.lists[0].relations
      .filter((relation) => !relation.isFixed)
      .map((relation) => ({ analysis, relation, confidence: relation.confidence, offset: relation.offset }));
    const order = (one, other) => one.confidence - other.confidence || one.offset - other.offset;
    const stops = [...links, ...relations].filter((stop) => typeof stop.confidence === "number").sort(order);
    this.stepper.update(
      stops,
      stops.findLastIndex((stop) => this.last && order(stop, this.last) <= 0),
    );
    this.hadAny ||= stops.length > 0;
    byId("doubts").hidden = !this.hadAny;
  }

  visit(stop) {
    this.last = stop;
    this.page.visit(this.page.subjectOf(stop));
  }
}
