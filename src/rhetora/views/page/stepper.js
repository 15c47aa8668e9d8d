/** Previous and Next, with a counter, over a list of stops. The keys are P and N. */
class Stepper {
  /** `visit` shows a stop, and `noun` names one in the counter. */
  constructor(box, noun, visit, isOn) {
    Object.assign(this, { noun, visit, stops: [], position: -1, isAtStop: false });
    this.counter = element("output");
    this.buttons = [
      Object.assign(
        button("‹ Previous", () => this.step(-1), "previous"),
        { title: `Previous ${noun} (P)` },
      ),
      Object.assign(
        button("Next ›", () => this.step(1), "next"),
        { title: `Next ${noun} (N)` },
      ),
    ];
    box.append(...this.buttons, this.counter);
    addShortcuts({ n: () => this.step(1), p: () => this.step(-1) }, isOn);
  }

  /** Take new stops. The next step goes to the one after `position`. */
  update(stops, position = -1) {
    Object.assign(this, { stops, position, isAtStop: false });
    for (const own of this.buttons) own.disabled = !stops.length;
    this.counter.value = counted(stops.length, this.noun);
  }

  step(direction) {
    const count = this.stops.length;
    if (!count) return;
    const from = direction < 0 && !this.isAtStop ? this.position + 1 : this.position;
    this.position = (from + direction + count) % count;
    this.isAtStop = true;
    this.counter.value = `${this.position + 1} of ${counted(count, this.noun)}`;
    this.visit(this.stops[this.position]);
  }
}
