/** A modal dialog that is shown once and gives one answer, or null if it is cancelled. */
class Question {
  constructor(title) {
    this.box = element("dialog", "question", element("h2", "", title));
    this.box.ariaLabel = title;
    this.answer = new Promise((resolve) => (this.resolve = resolve));
    this.box.onclose = () => this.finish(null);
  }

  /** Show `content`, with Cancel and a button called `verb`. That button and Enter call `accept`. */
  ask(content, verb, accept, focus) {
    const actions = element(
      "div",
      "actions",
      button("Cancel", () => this.finish(null)),
      button(verb, accept, "primary"),
    );
    this.box.append(...content, actions);
    this.box.addEventListener("keydown", (event) => {
      if (event.key !== "Enter" || event.isComposing || event.target.matches("button")) return;
      event.preventDefault();
      accept();
    });
    document.body.append(this.box);
    this.box.showModal();
    focus.focus();
    return this.answer;
  }

  finish(answer) {
    this.box.close();
    this.box.remove();
    this.resolve(answer);
  }
}

/** A list to choose from. An option has `content`, a `className` and a `value`. */
class OptionList {
  /** The arrow keys work while `control`, or else the list, has the focus. `preview` follows the cursor and the pointer. */
  constructor({ choose, preview, control }) {
    Object.assign(this, { preview, options: [], cursor: 0 });
    this.box = Object.assign(element("div", "options"), { id: "options", role: "listbox", tabIndex: control ? -1 : 0 });
    this.control = control ?? this.box;
    const positionAt = (target) => [...this.box.children].indexOf(target?.closest(".option"));
    this.box.addEventListener(
      "click",
      ({ target }) => positionAt(target) >= 0 && choose(this.options[positionAt(target)].value),
    );
    followPointer(
      this.box,
      (target) => this.options.length && preview(this.options[positionAt(target)]?.value ?? this.value),
    );
    this.control.addEventListener("keydown", (event) => {
      const position = moveCursor(event.key, this.cursor, this.options.length);
      if (position === undefined || (control && /Home|End/.test(event.key))) return;
      event.preventDefault();
      this.moveTo(position);
    });
  }

  get value() {
    return this.options[this.cursor]?.value;
  }

  show(options, cursor) {
    this.options = options;
    fill(
      this.box,
      options.map(({ content, className = "" }, index) =>
        Object.assign(element("div", `option ${className}`, ...content), { id: `option-${index}`, role: "option" }),
      ),
    );
    this.moveTo(Math.max(0, cursor));
  }

  moveTo(position) {
    this.box.children[this.cursor]?.removeAttribute("aria-selected");
    const option = this.box.children[(this.cursor = position)];
    if (!option) return;
    option.ariaSelected = true;
    this.control.setAttribute("aria-activedescendant", option.id);
    scrollWithin(this.box, option.offsetTop, option.offsetHeight);
    this.preview(this.value);
  }
}
