/** The slider. Each step to the left removes the most deeply nested satellites that remain. */
class Shrinker {
  constructor(page) {
    this.page = page;
    this.label = byId("shrink");
    [this.slider, this.share] = this.label.children;
    this.slider.oninput = () => this.apply();
    // After Back, a browser may put the slider where it was, without an input event.
    addEventListener("pageshow", () => setTimeout(() => this.apply()));
  }

  /** Follow a new analysis, at full length. */
  update() {
    const deepest = this.page.trees.at(-1)?.analysis.deepest ?? 0;
    this.label.hidden = !deepest;
    this.slider.max = deepest;
    this.slider.value = deepest;
    this.apply();
  }

  apply() {
    const { trees, text } = this.page;
    const { edus = [], deepest = 0 } = trees.at(-1)?.analysis ?? {};
    const depth = this.slider.valueAsNumber < deepest ? this.slider.valueAsNumber : Infinity;
    for (const tree of trees) {
      tree.depthShown = depth;
      tree.draw();
    }
    const isDropped = (edu) => edu !== undefined && edu.chain[0].depth > depth;
    const gaps = [];
    edus.forEach((edu, index) => {
      if (isDropped(edu) && isDropped(edus[index - 1])) gaps.at(-1)[1] = edu.end;
      else if (isDropped(edu)) gaps.push([edu.start, edu.end]);
    });
    text.drop(gaps);
    const length = (some) => some.reduce((sum, edu) => sum + edu.end - edu.start, 0);
    this.share.value = `${Math.ceil(100 * (1 - length(edus.filter(isDropped)) / (length(edus) || 1)))}%`;
    this.slider.ariaValueText = `${this.share.value} of the text`;
  }
}
