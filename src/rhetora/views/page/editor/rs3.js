// Writing .rs3. This follows formats/rst/rs3_writer.py, and a test holds the two to the same body.

const NOT_IN_XML = /[\x00-\x08\x0b\x0c\x0e-\x1f\p{Cs}\ufffe\uffff]/gu;

/** The file for a state's EDUs and tree. `declared` has the [name, type] pairs to list, whether used or not. */
function rs3Xml(state, source, declared) {
  const escape = (text) => text.replaceAll("&", "&amp;").replaceAll("<", "&lt;").replaceAll(">", "&gt;");
  const quoted = (text) => `"${escape(text).replaceAll('"', "&quot;")}"`;
  const section = (tag, lines) => [`<${tag}>`, ...lines.map((line) => `\t${line}`), `</${tag}>`];

  const nodes = state.nodes.length ? state.nodes : looseNodes(state.edus);
  const families = new Map(familiesOf(nodes).map((family, index) => [nodes[index], family]));
  const types = rs3Types(families, declared);
  const multinuclear = new Set(types.filter(([, type]) => type === "multinuc").map(([name]) => name));
  const { groups, links } = rs3Links(families, state.edus.length, multinuclear);
  const link = (id) => (links.has(id) ? ` parent="${links.get(id)[0]}" relname=${quoted(links.get(id)[1])}` : "");
  const segments = state.edus.map(({ start, end }, index) => {
    const text = source
      .slice(start, end)
      .replace(source.breakInUnspaced, "")
      .replace(/[\s\x1c-\x1f\x85]+/g, " ")
      .trim();
    return `<segment id="${index + 1}"${link(index + 1)}>${escape(text)}</segment>`;
  });
  const header = section(
    "relations",
    types.map(([name, type]) => `<rel name=${quoted(name)} type="${type}"/>`),
  );
  const body = [
    ...segments,
    ...ascending(groups.keys()).map((id) => `<group id="${id}" type="${groups.get(id)}"${link(id)}/>`),
  ];
  const lines = section("rst", [...section("header", header), ...section("body", body)]);
  return `${lines.join("\n")}\n`.replace(NOT_IN_XML, "\ufffd");
}

function rs3Name({ role, relation, added }) {
  if (role === "satellite" && relation === "span") return "span_"; // or it would be read as a nucleus
  return added ? "added-link" : relation;
}

function withRole(nodes, role) {
  return nodes.filter((node) => node.role === role);
}

/** The relations to declare. rstWeb and RSTTool cannot open a file that lacks a relation of either type. */
function rs3Types(families, declared) {
  const used = [...families.values()].flatMap((family) => {
    const nuclei = withRole(family, "nucleus");
    return [
      ...withRole(family, "satellite").map((node) => [rs3Name(node), "rst"]),
      ...(nuclei.length > 1 ? nuclei : []).map((node) => [rs3Name(node), "multinuc"]),
    ];
  });
  const types = [...new Map([...declared, ...used].map((pair) => [String(pair), pair])).values()];
  const lacking = [
    ["elaboration", "rst"],
    ["joint", "multinuc"],
  ].filter(([, type]) => types.every((pair) => pair[1] !== type));
  return [...types, ...lacking];
}

/** Each group's type, and each element's parent and relation, by id. A satellite points at its nucleus. */
function rs3Links(families, eduCount, multinuclear) {
  const [groups, links] = [new Map(), new Map()];
  let [lastGroup, lastSpare] = [eduCount, families.size];
  const ids = new Map(Array.from(families, ([node, family]) => [node, family.length ? ++lastGroup : node.edus[1]]));
  for (const [node, family] of families) {
    if (!family.length) continue;
    const [group, nuclei, satellites] = [ids.get(node), withRole(family, "nucleus"), withRole(family, "satellite")];
    groups.set(group, satellites.length ? "span" : "multinuc");
    let core = nuclei.length === 1 ? ids.get(nuclei[0]) : satellites.length ? ++lastSpare : group;
    if (nuclei.length > 1) {
      groups.set(core, "multinuc");
      for (const nucleus of nuclei) links.set(ids.get(nucleus), [core, rs3Name(nucleus)]);
    }
    const inner = families.get(nuclei[0]);
    const isMultinuclear = nuclei.length > 1 || (inner.length > 1 && !withRole(inner, "satellite").length);
    if (isMultinuclear && satellites.some((satellite) => multinuclear.has(rs3Name(satellite)))) {
      links.set(core, [++lastSpare, "span"]); // or readers would take the satellite for one more nucleus
      groups.set((core = lastSpare), "span");
    }
    if (satellites.length) links.set(core, [group, "span"]);
    for (const satellite of satellites) links.set(ids.get(satellite), [core, rs3Name(satellite)]);
  }
  return { groups, links };
}
