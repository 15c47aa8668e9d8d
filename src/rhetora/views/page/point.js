const POINT_CONTEXT = 130; // characters shown on either side of the central unit, at most

/** Show the main point above the panes: the tree's central unit, within its sentence so that it reads whole. */
function showMainPoint(page) {
  const { source } = page;
  const analysis = page.analyses[0];
  const banner = byId("point");
  const roots = analysis.nodes.filter((node) => !node.parent);
  const root = roots.reduce(
    (widest, node) => (node.stop - node.first > widest.stop - widest.first ? node : widest),
    roots[0],
  );
  banner.hidden = page.isComparison || !root?.height;
  if (banner.hidden) return;

  const { start, end, chain } = analysis.edus[root.head];
  const sentence = analysis.layers.sentences.find((own) => own.start <= start && end <= own.end);
  const isShort = ({ range }) => start - range[0] <= POINT_CONTEXT && range[1] - end <= POINT_CONTEXT;
  const [from, to] = sentence ? [sentence.start, sentence.end] : chain.find(isShort).range;
  const [opening, closing] = [Math.max(from, start - POINT_CONTEXT), Math.min(to, end + POINT_CONTEXT)];
  const before = source.prose(opening, start).replace(/^\S{0,20}/u, (word) => (opening > from ? "…" : word));
  const after = source.prose(end, closing).replace(/\S{0,20}$/u, (word) => (closing < to ? "…" : word));

  const hasEquals = chain.some((node) => node.isMember && !/^same(.?unit)?$/i.test(node.relation));
  banner.firstChild.textContent = hasEquals ? "First main point" : "Main point";
  banner.lastChild.replaceChildren(source.quote("", before, element("strong", "", source.prose(start, end)), after));
  banner.onclick = () => page.visit(page.subjects.ofNode(analysis, root));
}
