const TABS = { "text-pane": "Text", trees: "Tree", relations: "Relations" };

/** On a narrow screen the panes take turns. The style sheet hides these buttons on a wide one. */
class Tabs {
  constructor(page) {
    this.page = page;
    this.buttons = Object.entries(TABS).map(([id, name]) =>
      Object.assign(
        button(name, () => this.open(id)),
        { value: id },
      ),
    );
    byId("tabs").append(...this.buttons);
  }

  /** Offer only the panes that have something to show. */
  update() {
    for (const own of this.buttons) own.hidden = byId(own.value).hidden;
    if (!this.current || byId(this.current).hidden) this.open(byId("trees").hidden ? "text-pane" : "trees");
  }

  open(id) {
    if (id === this.current) return;
    this.current = id;
    for (const own of this.buttons) {
      own.ariaPressed = own.value === id;
      byId(own.value).classList.toggle("current", own.value === id);
    }
    if (!byId("tabs").offsetParent) return;
    for (const tree of this.page.trees) tree.resize();
    this.page.choose(this.page.chosen);
  }
}
