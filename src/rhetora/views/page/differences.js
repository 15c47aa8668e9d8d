/** Mark the boundaries that only one side of a comparison has, and step through every difference in text order. */
function showDifferences(page) {
  const stops = page.analyses.flatMap((analysis, side) => {
    const differs = (item) => item.difference;
    return [
      ...boundaryDifferences(page, analysis, page.analyses[1 - side]),
      ...analysis.nodes.filter(differs).map((node) => page.subjects.ofNode(analysis, node)),
      ...analysis.relations.filter(differs).map((relation) => page.subjects.ofRelation(analysis, relation)),
    ];
  });
  const stepper = new Stepper(byId("differences"), "difference", (subject) => page.visit(subject));
  stepper.update(stops.sort((one, other) => one.offset - other.offset));
  byId("differences").hidden = false;
}

function boundaryDifferences(page, own, other) {
  if (!other.edus.length) return [];
  const [name, shared] = [own.name.toLowerCase(), new Set(other.starts)];
  const cuts = own.edus.filter((edu) => !shared.has(edu.start));
  if (cuts.length) byId("text-key").append(element("span", `cut-${name}`, `${name} only (${cuts.length})`));
  return cuts.map(({ start, end }) => {
    page.text.pieceFrom(start)?.classList.add(`cut-${name}`);
    const number = page.numbers([[start, start + 1]]);
    return page.subjects.ofRange([start, end], `Only the ${name} analysis starts a new unit at ${number}.`);
  });
}
