/** A stretch of the text in which words, or letters, are picked by pointer or by the arrow keys. */
class WordPicker {
  /** In the mode "choosing" a run of words is picked, and in "cutting" a single one. */
  constructor(source, mode, label) {
    Object.assign(this, { source, ranges: [], anchor: 0, cursor: 0, canExtend: mode === "choosing" });
    this.box = Object.assign(element("div", `word-picker ${mode}`), {
      tabIndex: 0,
      lang: source.language,
      role: "listbox",
    });
    Object.assign(this.box, { dir: source.isRightToLeft ? "rtl" : "ltr", ariaLabel: label });
    const checkbox = Object.assign(element("input"), { type: "checkbox" });
    this.byLetter = element("label", "", checkbox, " letter by letter");
    checkbox.onchange = () => {
      this.show(this.stretch, this.picked[0]);
      this.box.focus();
    };

    const indexAtTarget = (target) => Number(target.dataset.index ?? -1);
    this.box.onpointerdown = ({ target, shiftKey, pointerType }) => {
      if (pointerType === "touch") return;
      this.moveTo(indexAtTarget(target), shiftKey);
    };
    this.box.onpointermove = ({ target, buttons, pointerType }) => {
      if (buttons === 1 && pointerType !== "touch") this.moveTo(indexAtTarget(target), true);
    };
    // A finger that drags scrolls, so it picks a run with two taps.
    this.box.onpointerup = ({ target, pointerType }) => {
      if (pointerType !== "touch" || indexAtTarget(target) < 0) return;
      this.moveTo(indexAtTarget(target), this.awaitsTap);
      this.awaitsTap = !this.awaitsTap;
    };
    this.box.addEventListener("keydown", (event) => {
      const forward = source.isRightToLeft ? -1 : 1;
      const count = this.ranges.length;
      const step = { ArrowRight: forward, ArrowLeft: -forward, ArrowDown: 8, ArrowUp: -8, Home: -count, End: count }[
        event.key
      ];
      if (step === undefined) return;
      event.preventDefault();
      this.moveTo(clamp(this.cursor + step, 0, count - 1), event.shiftKey);
    });
  }

  /** The range from the first picked word to the last. */
  get picked() {
    return [this.ranges[Math.min(this.anchor, this.cursor)][0], this.ranges[Math.max(this.anchor, this.cursor)][1]];
  }

  /** Show a range of the text, with the cursor on the word at `offset`. */
  show([start, end], offset) {
    this.stretch = [start, end];
    this.ranges = this.source.segments(start, end, this.byLetter.firstChild.checked ? "grapheme" : "word");
    this.words = this.ranges.map((range, index) => {
      const word = Object.assign(element("span", "", this.source.prose(...range)), {
        id: `word-${index}`,
        role: "option",
      });
      word.dataset.index = index;
      return word;
    });
    const gapAfter = (index) => this.source.prose(this.ranges[index][1], this.ranges[index + 1]?.[0] ?? end);
    fill(
      this.box,
      this.words.flatMap((word, index) => [word, gapAfter(index)]),
    );
    this.moveTo(
      indexAt(
        this.ranges.map(([first]) => first),
        offset,
      ),
      false,
    );
    this.onShow?.();
  }

  moveTo(index, extend) {
    if (!this.words[index]) return;
    this.cursor = index;
    if (!extend || !this.canExtend) this.anchor = index;
    this.words.forEach((word, own) => {
      word.classList.toggle("picked", Math.min(this.anchor, index) <= own && own <= Math.max(this.anchor, index));
    });
    this.box.setAttribute("aria-activedescendant", this.words[index].id);
    scrollWithin(this.box, this.words[index].offsetTop, this.words[index].offsetHeight);
  }
}
