/** Let a row be dragged onto a neighbour. `attach` is called with the row's node and one of its `attachmentTargets`. */
function addDragging(editor, attach) {
  const { page } = editor;
  const [tree] = page.trees;
  let node = null;

  const targetAt = (event) => node && tree.targets.get(Number(event.target.closest?.(".row")?.dataset.edu));
  const stop = () => {
    node = tree.targets = null;
    tree.box.classList.remove("dragging");
    page.light(page.chosen);
  };
  tree.box.addEventListener("dragstart", (event) => {
    const edu = page.isEditing && event.target.closest && tree.eduAt(event.target);
    if (!edu) return;
    node = edu.chain.includes(page.chosen?.node) ? page.chosen.node : edu.labelled;
    event.dataTransfer.setData("application/x-rhetora-row", "");
    // A row stands for the narrowest neighbour that it heads.
    const targets = attachmentTargets(editor.state, node.index).reverse();
    tree.targets = new Map(targets.map((target) => [indexAt(tree.analysis.starts, target.head), target]));
    tree.box.classList.add("dragging");
    tree.select(page.subjects.ofNode(tree.analysis, node));
  });
  tree.box.addEventListener("dragover", (event) => {
    const target = targetAt(event);
    if (target) event.preventDefault();
    if (node)
      page.light(
        target ? attachmentSubject(page, node, target) : page.subjects.ofRange(node.range, "Drop it on a row in bold."),
      );
  });
  tree.box.addEventListener("drop", (event) => {
    const [dragged, target] = [node, targetAt(event)];
    event.preventDefault();
    stop();
    if (target) attach(dragged, target);
  });
  // A row that has scrolled far away is gone, and sends no dragend.
  for (const type of ["dragend", "mouseup"]) tree.box.addEventListener(type, () => node && stop());
}
