// Making nodes and wording numbers. Values reach the page only as text nodes, never as markup.

const byId = (id) => document.getElementById(id);

function element(tag, { dataset, ...properties }, ...children) {
  const node = Object.assign(document.createElement(tag), properties);
  Object.assign(node.dataset, dataset);
  node.append(...children);
  return node;
}

function shape(tag, attributes, ...children) {
  const node = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) {
    node.setAttribute(name, typeof value === "number" ? value.toFixed(2) : value);
  }
  node.append(...children);
  return node;
}

const isPressed = (button) => button.getAttribute("aria-pressed") === "true";
const counted = (count) => count.toLocaleString("en");
const countedAs = (count, noun) => `${counted(count)} ${noun}${count === 1 ? "" : "s"}`;
const clamp = (value, low, high) => Math.min(Math.max(value, low), high);
