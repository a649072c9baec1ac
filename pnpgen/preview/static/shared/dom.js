// Making elements. Text only ever goes in as text nodes, so nothing in a game can become markup.

export const byId = (id) => document.getElementById(id);
export const all = (selector, within = document) => [...within.querySelectorAll(selector)];

const present = (children) => children.flat(Infinity).filter((child) => child || child === 0);

/** `make("td.figure", 3)` gives <td class="figure">3</td>. Children that are false or blank are left out. */
export function make(kind, ...children) {
  const [tag, ...classes] = kind.split(".");
  const element = document.createElement(tag);
  element.className = classes.join(" ");
  element.append(...present(children));
  return element;
}

const nameOf = (control) => control.ariaLabel ?? control.textContent;

/** Tells whether two controls are of one kind and have one name. */
export const isAlike = (one, other) => one.type === other.type && nameOf(one) === nameOf(other);

/** Give the focus to something that is not a control, where no key does anything but Tab goes on from. */
export function restFocus(element, preventScroll = true) {
  if (!element.hasAttribute("tabindex")) element.tabIndex = -1;
  element.focus({ preventScroll });
}

/**
 * If one of the old buttons has the focus, it passes to a new one of that name, or to a toggle in its place.
 * No other button gets it, since a key that was meant for the old one would press that.
 */
export function fill(element, ...children) {
  const focused = document.activeElement;
  const index = all("button", element).indexOf(focused);
  element.replaceChildren(...present(children));
  const buttons = index < 0 ? [] : all("button", element);
  if (!buttons.length) return;
  const inPlace = buttons[index];
  const alike = buttons.filter((one) => isAlike(one, focused));
  const isToggle = inPlace?.matches("[aria-pressed], [aria-expanded]");
  const heir = alike.includes(inPlace) ? inPlace : (alike[0] ?? (isToggle ? inPlace : null));
  if (heir) heir.focus({ preventScroll: true });
  else restFocus(element);
}

export function onClick(element, action) {
  element.addEventListener("click", (event) => element.ariaDisabled !== "true" && action(event));
  return element;
}

/** For what must not happen twice: the second click of a double-click does nothing. */
export const once = (action) => (event) => event.detail <= 1 && action(event);

export function button(kind, action, ...children) {
  return onClick(Object.assign(make(kind, ...children), { type: "button" }), action);
}

/** Unlike `disabled`, this lets a button keep the focus. */
export function enable(element, on) {
  element.setAttribute("aria-disabled", !on);
}

/** An input method uses keys such as Enter and Escape itself. Safari says so only by the key code. */
export const isComposing = (event) => event.isComposing || event.keyCode === 229;

export const isTyping = (event) => event.target.matches("textarea, select, input:not([type=checkbox])");

export function pressed(element, on) {
  element.setAttribute("aria-pressed", Boolean(on));
  return element;
}

export function drawing(tag, attributes, ...children) {
  const element = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, value);
  element.append(...children);
  return element;
}

/** Give `parent` exactly these children, leaving alone those that are in place already. */
export function arrange(parent, children) {
  const wanted = new Set(children);
  for (const child of [...parent.children]) if (!wanted.has(child)) child.remove();
  let next = parent.firstElementChild;
  for (const child of children) {
    if (child === next) next = next.nextElementSibling;
    else parent.insertBefore(child, next);
  }
}

const drawnFrom = new WeakMap();

/** Fill `element` from `draw()`, unless it was last filled from equal `data`. */
export function refill(element, data, draw) {
  const text = JSON.stringify(data);
  if (drawnFrom.get(element) === text) return;
  drawnFrom.set(element, text);
  fill(element, draw());
}
