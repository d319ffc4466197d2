// Ways to find and fill the page's elements. All words are set as text, never as markup.

/** @param {string} id */
export function element(id) {
  return /** @type {HTMLElement} */ (document.getElementById(id));
}

/** @param {string} selector */
export function all(selector) {
  return /** @type {HTMLElement[]} */ ([...document.querySelectorAll(selector)]);
}

/**
 * A field of the form with that id.
 * @param {string} id
 * @param {string} name
 */
export function field(id, name) {
  return /** @type {HTMLInputElement} */ (element(id).querySelector(`[name="${name}"]`));
}

/**
 * @param {string} id
 * @param {() => unknown} action
 */
export function onSubmit(id, action) {
  element(id).onsubmit = (event) => {
    event.preventDefault();
    action();
  };
}

/** @param {string} id */
export function isOn(id) {
  return element(id).ariaPressed === "true";
}

/**
 * Text that is as it was is left alone, or a screen reader would say it again. Returns whether it has changed.
 * @param {string} id
 * @param {string} text
 */
export function write(id, text) {
  const isNew = element(id).textContent !== text;
  if (isNew) element(id).textContent = text;
  return isNew;
}

/**
 * Tells a screen reader, even of what it has just been told.
 * @param {string} text
 */
export function announce(text) {
  element("announcer").replaceChildren(make("span", text));
}

/**
 * @param {string} tag
 * @param {string} textContent
 * @param {object} properties
 */
export function make(tag, textContent, properties = {}) {
  return Object.assign(document.createElement(tag), { textContent }, properties);
}

/** @param {string} text */
export function capitalised(text) {
  return text.charAt(0).toUpperCase() + text.slice(1);
}

/** @typedef {[label: string, action: () => unknown]} Choice */

/**
 * Fills a group with buttons. If the focus was in it, it is not lost.
 * @param {string} id
 * @param {Choice[]} choices
 */
export function offer(id, choices) {
  const [group, labels] = [element(id), choices.map(([label]) => capitalised(label))];
  if (group.textContent !== labels.join("")) {
    const hadFocus = group.contains(document.activeElement);
    group.replaceChildren(...labels.map((label) => make("button", label)));
    const next = group.querySelector("button") ?? element("grid").querySelector("[tabindex='0']");
    if (hadFocus && next instanceof HTMLElement) next.focus({ preventScroll: true });
  }
  group.querySelectorAll("button").forEach((button, at) => (button.onclick = choices[at]?.[1] ?? null));
}
