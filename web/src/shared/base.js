// Making elements, and putting figures and words in them.
// @ts-nocheck

export const page = document.getElementById("page");

/** Gives a node its attributes and children. Strings become text nodes, never markup. */
function filled(node, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (typeof value === "function") node.addEventListener(name, value);
    // The security policy of `serve` forbids the attribute, and allows the property.
    else if (name === "style") node.style.cssText = value;
    else if (value !== false && value != null) node.setAttribute(name, value === true ? "" : value);
  }
  node.append(...children.flat(Infinity).filter((child) => child != null && child !== false));
  return node;
}

export const html = (tag, attributes = {}, ...children) => filled(document.createElement(tag), attributes, children);
export const svg = (tag, attributes = {}, ...children) =>
  filled(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);

/** The value of a `style` attribute that sets these custom properties. */
export const cssVariables = (values) => Object.entries(values).map(([name, value]) => `--${name}:${value}`).join(";");
/** The value of a `class` attribute, from those of `names` that are not empty or false. */
export const classes = (...names) => names.filter(Boolean).join(" ");

export const withTrueMinus = (number) => String(number).replace("-", "\u2212");
export const capitalised = (words) => words[0].toUpperCase() + words.slice(1);
/** A message, with what it has in backticks set as code. */
export const withCode = (message) => message.split(/`([^`]+)`/).map((part, at) => (at % 2 ? html("code", {}, part) : part));
