// Building DOM nodes. Strings only ever become text or attribute values, never markup.

/** @typedef {Node | string | false | null | undefined} Child */

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Record<string, string>} attributes
 * @param {Child[]} children Those that are absent are left out.
 */
export function element(tag, attributes = {}, ...children) {
  const node = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) node.setAttribute(name, value);
  fill(node, ...children);
  return node;
}

/**
 * @param {Element} parent
 * @param {Child[]} children
 */
export function fill(parent, ...children) {
  parent.replaceChildren(.../** @type {(Node | string)[]} */ (children.filter(Boolean)));
}

/**
 * @param {Record<string, string>} attributes
 * @param {() => void} onClick
 * @param {Child[]} children
 */
export function button(attributes, onClick, ...children) {
  const node = element("button", { type: "button", ...attributes }, ...children);
  node.addEventListener("click", onClick);
  return node;
}

/**
 * Each item holds the separator after it, so that no line starts with one.
 * @param {Child[]} children
 * @param {string} separator
 */
export function listed(children, separator) {
  return children.filter(Boolean).flatMap((child, index, all) => {
    const item = element("span", { class: "item" }, child);
    if (index === all.length - 1) return [item];
    item.append(separator);
    return [item, " "];
  });
}

/**
 * A list of focusable items with commas, some of which wait behind an "and 3 more" button.
 * @param {Record<string, string>} attributes
 * @param {HTMLElement[]} all
 * @param {HTMLElement[]} folded
 */
export function foldedList(attributes, all, folded) {
  const hidden = new Set(folded);
  const unfold = () => {
    fill(list, ...listed(all, ","));
    folded[0].focus();
  };
  const more = folded.length > 0 && button({ class: "link unfold" }, unfold, `and ${folded.length} more`);
  const list = element("span", attributes, ...listed([...all.filter((item) => !hidden.has(item)), more], ","));
  return list;
}

/**
 * Makes a double click one click. Its second half would undo the first, or hit whatever has moved under the pointer.
 * @param {HTMLElement} area
 */
export function ignoreRepeatedClicks(area) {
  /** @param {MouseEvent} event */
  function ignore(event) {
    if (event.detail < 2) return;
    event.preventDefault();
    event.stopPropagation();
  }
  area.addEventListener("click", ignore, { capture: true });
}

/**
 * Redraws without stranding the keyboard: if the focused control is replaced, focus goes to the
 * new one with the same `data-id`, or else to `fallback`.
 * @param {ShadowRoot} root
 * @param {HTMLElement} fallback
 * @param {() => void} redraw
 */
export function keepingFocus(root, fallback, redraw) {
  const focused = root.activeElement;
  redraw();
  if (!(focused instanceof HTMLElement) || focused.isConnected) return;
  const { id } = focused.dataset;
  const successor = id ? root.querySelector(`[data-id="${CSS.escape(id)}"]`) : null;
  if (successor instanceof HTMLElement) successor.focus({ preventScroll: true });
  else fallback.focus();
}
