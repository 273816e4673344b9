// Light or dark, as the host page looks. Many dark pages declare no `color-scheme`, but all have light text.

import { element } from "./dom.js";

/** @param {HTMLElement} root */
export function followTextColor(root) {
  // The stylesheet gives the probe the inherited colour in sRGB, and a transition that reports each change of it.
  const probe = element("span", { class: "color-probe" });
  function follow() {
    const [red, green, blue] = (getComputedStyle(probe).color.match(/[\d.]+(e-\d+)?/g) ?? []).map(Number);
    const brightness = 0.299 * red + 0.587 * green + 0.114 * blue;
    root.style.colorScheme = brightness > 0.5 ? "dark" : "light";
  }
  probe.addEventListener("transitionend", follow);
  root.append(probe);
  // A widget that is hidden or detached has no transitions, but changes size when it is shown.
  new ResizeObserver(follow).observe(root);
  follow();
}
