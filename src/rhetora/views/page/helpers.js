"use strict";

// Offsets count code points. They are only ever compared, never used to cut a JavaScript string.

/** A new element. `text` is always set as text, never as markup. */
function element(tag, className, text = "") {
  const made = document.createElement(tag);
  made.className = className;
  made.textContent = text;
  return made;
}

function shape(tag, attributes) {
  const made = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) made.setAttribute(name, value);
  return made;
}

/** A pane made from one of the page's templates. */
function addPane(template, container, title) {
  const pane = document.getElementById(template).content.firstElementChild.cloneNode(true);
  pane.querySelector("h2").textContent = title;
  pane.querySelector(".scroll").setAttribute("aria-label", title);
  return document.getElementById(container).appendChild(pane);
}

/** Call `point` with the element under the pointer, or null. Scrolling under a resting pointer is not pointing. */
function followPointer(box, point) {
  let last = null;
  box.addEventListener("mousemove", ({ target }) => target !== last && point((last = target)));
  box.addEventListener("mouseleave", () => point((last = null)));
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
  return key in steps ? Math.max(0, Math.min(length - 1, position + steps[key])) : undefined;
}

/** EDUs `first` to `stop` as people count them. */
function eduRange(first, stop) {
  return stop - first > 1 ? `${first + 1}–${stop}` : `${stop}`;
}
