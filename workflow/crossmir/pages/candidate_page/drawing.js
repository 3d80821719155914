// Secondary-structure diagrams as SVG. They carry their own styles, so that a saved one looks the same.

// Tints of Okabe and Ito's colour-blind-safe palette; letters and shapes say all that the colours do.
const BASE_COLOURS = { A: "#f7efa0", C: "#a9d8f4", G: "#f5c56b", U: "#e8c3d8" };
const [INK, BACKBONE, WOBBLE] = ["#1c2430", "#8a95a3", "#c44e00"];
const ARM_COLOURS = { "5p": "#0072b2", "3p": "#009e73" };
const BASE_RADIUS = 0.43;
const PIXELS_PER_STEP = 18;

function shape(tag, attributes, ...children) {
  const node = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) {
    node.setAttribute(name, typeof value === "number" ? value.toFixed(2) : value);
  }
  node.append(...children);
  return node;
}

const coordinates = ({ x, y }) => `${x.toFixed(2)} ${y.toFixed(2)}`;

function backbonePath({ positions, arcs }) {
  const moves = positions.map((_, base) => (base === 1 ? "M" : "L"));
  for (const { from, to, radius, isMajor } of arcs) {
    moves.fill(`A${radius.toFixed(2)} ${radius.toFixed(2)} 0 ${+isMajor} 1 `, Math.max(from + 1, 2), to + 1);
  }
  return positions.map((point, base) => moves[base] + coordinates(point)).slice(1, -1).join("");
}

function pairsOf({ partners }) {
  return [...partners.entries()].filter(([base, partner]) => base > 0 && partner > base);
}

function pairsPath({ positions }, pairs) {
  return pairs.map(([i, j]) => `M${coordinates(positions[i])}L${coordinates(positions[j])}`).join("");
}

function frame({ across, down }, margin) {
  return [across.low - margin, down.low - margin, across.size + 2 * margin, down.size + 2 * margin];
}

/** Return a structure's outline, in the current text colour. */
function drawOutline(structure) {
  const layout = layOut(structure);
  const line = (d, width) => shape("path", { d, "stroke-width": width, "vector-effect": "non-scaling-stroke" });
  return shape(
    "svg",
    { viewBox: frame(layout, 0.6).join(" "), fill: "none", stroke: "currentColor", "aria-hidden": "true" },
    line(pairsPath(layout, pairsOf(layout)), 0.5),
    line(backbonePath(layout), 1.1),
  );
}

/** Return the full diagram, with letters, the kinds of pairs, the two ends and a band under each mature. */
function drawDiagram(name, sequence, structure, matures) {
  const layout = layOut(structure);
  const { positions } = layout;
  const pairs = pairsOf(layout);
  const isWobble = ([i, j]) => ["GU", "UG"].includes(sequence[i - 1] + sequence[j - 1]);
  const group = (attributes, nodes) => shape("g", attributes, ...nodes);
  const ring = ([i, j]) => {
    const [a, b] = [positions[i], positions[j]];
    return shape("circle", { cx: (a.x + b.x) / 2, cy: (a.y + b.y) / 2, r: 0.19 });
  };
  const disc = (letter, k) => {
    const { x, y } = positions[k + 1];
    const fill = BASE_COLOURS[letter] ?? "#e3e7ec";
    return shape("circle", { cx: x, cy: y, r: BASE_RADIUS, fill }, shape("title", {}, `${letter}${k + 1}`));
  };
  const band = ({ arm, start, end }) => {
    const d = `M${positions.slice(start + 1, end + 1).map(coordinates).join("L")}`;
    return shape("path", { d, stroke: ARM_COLOURS[arm] }, shape("title", {}, `${arm} mature`));
  };
  // Text is set in pixels, as browsers and editors mangle fonts under one unit in size.
  const label = (text, base) => {
    const { x, y } = positions[base];
    return shape("text", { x: x * PIXELS_PER_STEP, y: y * PIXELS_PER_STEP + 4 }, text);
  };

  const box = frame(layout, 1.2).map((value) => Math.round(value * PIXELS_PER_STEP));
  const font = { "font-family": "Helvetica, Arial, sans-serif", "font-size": 11, "font-weight": "bold" };
  return shape(
    "svg",
    { viewBox: box.join(" "), width: box[2], height: box[3], role: "img" },
    shape("title", {}, `Secondary structure of ${name.replace(/\p{Cc}/gu, " ")}`),
    group({ transform: `scale(${PIXELS_PER_STEP})`, fill: "none", "stroke-width": 0.1 }, [
      group(
        { class: "matures", "stroke-width": 1.25, "stroke-linecap": "round", "stroke-linejoin": "round" },
        matures.map(band),
      ),
      shape("path", { d: backbonePath(layout), stroke: BACKBONE }),
      shape("path", { d: pairsPath(layout, pairs.filter((pair) => !isWobble(pair))), stroke: INK }),
      group({ class: "wobbles", stroke: WOBBLE }, pairs.filter(isWobble).map(ring)),
      group({ class: "bases" }, [...sequence].map(disc)),
    ]),
    group({ ...font, fill: INK, "text-anchor": "middle", "pointer-events": "none" }, ["5′", ...sequence, "3′"].map(label)),
  );
}
