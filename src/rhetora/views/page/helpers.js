// Small tools that the other scripts share.

const byId = (id) => document.getElementById(id);

/** A new element. Strings among the `children` are always set as text, never as markup. */
function element(tag, className, ...children) {
  const made = document.createElement(tag);
  if (className) made.className = className;
  made.append(...children);
  return made;
}

function button(text, onclick, className = "") {
  return Object.assign(element("button", className, text), { onclick });
}

function shape(tag, attributes) {
  const made = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) made.setAttribute(name, value);
  return made;
}

/** As `replaceChildren`, for more children than a call can take as arguments. */
function fill(parent, children) {
  const fragment = document.createDocumentFragment();
  for (const child of children) fragment.append(child);
  parent.replaceChildren(fragment);
}

/** A pane made from one of the page's templates. */
function addPane(template, container, title) {
  const pane = byId(template).content.firstElementChild.cloneNode(true);
  pane.querySelector("h2").textContent = title;
  pane.querySelector(".scroll").setAttribute("aria-label", title);
  return byId(container).appendChild(pane);
}

/** Call `point` with the element under the pointer, or null. Scrolling under a resting pointer is not pointing. */
function followPointer(box, point) {
  let last = null;
  box.addEventListener("pointermove", ({ target, pointerType }) => {
    if (target !== last && pointerType !== "touch") point((last = target));
  });
  box.addEventListener("pointerleave", () => point((last = null)));
}

/** How many of the ascending `numbers` are below `limit`. */
function countBelow(numbers, limit) {
  let [low, high] = [0, numbers.length];
  while (low < high) {
    const middle = (low + high) >> 1;
    if (numbers[middle] < limit) low = middle + 1;
    else high = middle;
  }
  return low;
}

/** The index of the last of the ascending `starts` at or before `offset`, or 0. */
function indexAt(starts, offset) {
  return Math.max(0, countBelow(starts, offset + 1) - 1);
}

/** The distinct `numbers`, in order. */
function ascending(numbers) {
  return [...new Set(numbers)].sort((one, other) => one - other);
}

function clamp(value, least, most) {
  return Math.max(least, Math.min(most, value));
}

/** Such as "1 unit" or "2,000 units". */
function counted(number, noun) {
  return `${number.toLocaleString("en")} ${noun}${number === 1 ? "" : "s"}`;
}

/** Scroll `box` alone, not the notebook around it, if the stretch from `top` is out of sight. */
function scrollWithin(box, top, height) {
  if (top < box.scrollTop || top + height > box.scrollTop + box.clientHeight) {
    const near = Math.abs(top - box.scrollTop - box.clientHeight / 2) < box.clientHeight / 2 + 2 * height;
    const nearest = top < box.scrollTop ? top : top + height - box.clientHeight;
    box.scrollTop = near ? nearest : top - box.clientHeight / 3;
  }
}

/** Where a key moves a cursor in a list of `length` items, or undefined if it is not such a key. */
function moveCursor(key, position, length) {
  const steps = { ArrowDown: 1, ArrowUp: -1, PageDown: 10, PageUp: -10, Home: -length, End: length };
  return key in steps ? clamp(position + steps[key], 0, length - 1) : undefined;
}

/** A key press as a name such as "s", "Shift+j" or "Ctrl+z". On a Thai or Persian layout, letters go by position. */
function keyName({ key = "", code, ctrlKey, metaKey, altKey, shiftKey }) {
  const isForeign = /[^ -~]/.test(key);
  const own = isForeign ? (/^(?:Key|Digit)(.)$/.exec(code)?.[1] ?? key) : key;
  const isLetter = /^[a-z]$/i.test(own);
  const modifiers = [(ctrlKey || metaKey) && "Ctrl", altKey && "Alt", shiftKey && isLetter && "Shift"];
  return [...modifiers.filter(Boolean), isLetter ? own.toLowerCase() : own].join("+");
}

/** Run `actions`, by key name, on presses that are not typing and not meant for a dialog. */
function addShortcuts(actions, isOn = () => true) {
  document.addEventListener("keydown", (event) => {
    const action = actions[keyName(event)];
    if (!action || !isOn() || event.target.closest("dialog, input[type=search]")) return;
    event.preventDefault();
    action();
  });
}
