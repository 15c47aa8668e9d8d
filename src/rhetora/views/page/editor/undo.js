const MAX_UNDO = 300;

/** The states so far. A step has a `state`, the `name` of the edit that made it, and the `focus` after and `before` it. */
class UndoList {
  constructor(state) {
    this.done = [{ state }];
    this.undone = [];
  }

  get state() {
    return this.done.at(-1).state;
  }

  add(step) {
    this.done = [...this.done.slice(-MAX_UNDO), step];
    this.undone = [];
  }

  /** Returns the step that is undone, if there is one. */
  undo() {
    if (this.done.length < 2) return undefined;
    this.undone.push(this.done.pop());
    return this.undone.at(-1);
  }

  redo() {
    if (!this.undone.length) return undefined;
    this.done.push(this.undone.pop());
    return this.done.at(-1);
  }
}
