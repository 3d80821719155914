// Secondary-structure diagrams as SVG. They carry their own styles, so that a saved one looks the same.

// Okabe and Ito's blue and vermilion, which colour-blind readers tell apart. Labels say all that colours do.
const ARM_COLOURS = { "5p": "#0068a3", "3p": "#b84a00" };
const PART_FILLS = { "5p": "#bfe0f5", "3p": "#fbd5b5", precursor: "#e3e7ec", flank: "#ffffff" };
const [INK, MUTED, BACKBONE] = ["#1c2430", "#5b6573", "#8a95a3"];
const FONT = { "font-family": "Helvetica, Arial, sans-serif", "font-size": 11, fill: INK };
const BASE_RADIUS = 0.44;
const PIXELS_PER_STEP = 18;

const coordinates = ({ x, y }) => `${x.toFixed(2)} ${y.toFixed(2)}`;
const pathThrough = (points) => `M${points.map(coordinates).join("L")}`;
const inPixels = ({ x, y }) => ({ x: x * PIXELS_PER_STEP, y: y * PIXELS_PER_STEP });
const group = (attributes, nodes) => shape("g", attributes, ...nodes);
const validInXml = (text) => text.replace(/[\p{Cc}\p{Cs}\ufffe\uffff]/gu, " ");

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
  return pairs.map(([i, j]) => pathThrough([positions[i], positions[j]])).join("");
}

const maturePath = ({ positions }, { start, end }) => pathThrough(positions.slice(start + 1, end + 1));

function frame({ across, down }, margin) {
  return [across.low - margin, down.low - margin, across.size + 2 * margin, down.size + 2 * margin];
}

/** Return a small outline, with the matures in colour. */
function drawOutline({ structure, matures }) {
  const layout = layOut(structure);
  const line = (d, stroke, width) => shape("path", { d, stroke, "stroke-width": width, "vector-effect": "non-scaling-stroke" });
  return shape(
    "svg",
    { viewBox: frame(layout, 0.6).join(" "), fill: "none", "aria-hidden": "true" },
    line(pairsPath(layout, pairsOf(layout)), BACKBONE, 0.5),
    line(backbonePath(layout), MUTED, 1),
    ...matures.map((mature) => line(maturePath(layout, mature), ARM_COLOURS[mature.arm], 2)),
  );
}

function drawShapes(hairpin, layout, labels) {
  const { sequence, matures } = hairpin;
  const { positions } = layout;
  const pairs = pairsOf(layout);
  const isWobble = ([i, j]) => ["GU", "UG"].includes(sequence[i - 1] + sequence[j - 1]);
  const ring = ([i, j]) => {
    const [a, b] = [positions[i], positions[j]];
    return shape("circle", { cx: (a.x + b.x) / 2, cy: (a.y + b.y) / 2, r: 0.19 });
  };
  const disc = (letter, index) => {
    const { x, y } = positions[index + 1];
    const fill = PART_FILLS[partAt(hairpin, index)];
    return shape("circle", { cx: x, cy: y, r: BASE_RADIUS, fill }, shape("title", {}, `${letter}${index + 1}`));
  };
  const band = (mature) => shape("path", { d: maturePath(layout, mature), stroke: ARM_COLOURS[mature.arm] });
  return group({ transform: `scale(${PIXELS_PER_STEP})`, fill: "none", "stroke-width": 0.09 }, [
    shape("path", { d: backbonePath(layout), stroke: BACKBONE }),
    shape("path", { d: labels.map(({ tick }) => pathThrough(tick)).join(""), stroke: BACKBONE, "stroke-width": 0.05 }),
    shape("path", { d: pairsPath(layout, pairs.filter((pair) => !isWobble(pair))), stroke: INK }),
    group({ class: "wobbles", stroke: INK }, pairs.filter(isWobble).map(ring)),
    group({ class: "matures", "stroke-width": 1.1, "stroke-linecap": "round", "stroke-linejoin": "round" }, matures.map(band)),
    group({ class: "bases" }, [...sequence].map(disc)),
  ]);
}

// Text is set in pixels, as browsers and editors mangle fonts under one unit in size.
function drawText(hairpin, { positions }, labels) {
  const centred = (point, text, style) => {
    const { x, y } = inPixels(point);
    return shape("text", { x, y: y + 4, ...style }, text);
  };
  const letter = (text, index) => centred(positions[index + 1], text, partAt(hairpin, index) === "flank" ? { fill: BACKBONE } : {});
  const label = ({ text, arm, ...point }) => centred(point, text, arm ? { fill: ARM_COLOURS[arm], "font-weight": "bold" } : {});
  return group({ ...FONT, "text-anchor": "middle", "pointer-events": "none" }, [
    group({ class: "letters", "font-weight": "bold" }, [...hairpin.sequence].map(letter)),
    group({ class: "ends" }, [centred(positions[0], "5′"), centred(positions.at(-1), "3′")]),
    group({ class: "labels", "font-size": 10, fill: MUTED }, labels.map(label)),
  ]);
}

/** Return the full diagram as `svg`, with its `box`, its bases' `points` and a `landmark`, in pixels. */
function drawDiagram(hairpin) {
  const layout = layOut(hairpin.structure);
  const labels = placeLabels(hairpin, layout);
  const [x, y, width, height] = frame(extents([...layout.positions, ...labels]), 1).map((value) => value * PIXELS_PER_STEP);
  const svg = shape(
    "svg",
    { role: "img", "aria-label": `Secondary structure of ${validInXml(hairpin.id)}` },
    drawShapes(hairpin, layout, labels),
    drawText(hairpin, layout, labels),
  );
  const points = layout.positions.slice(1, -1).map(inPixels);
  const { start, end } = hairpin.matures[0] ?? hairpin.precursor;
  return { svg, box: { x, y, width, height }, points, landmark: points[Math.floor((start + end) / 2)] };
}

/** Return the diagram as a figure that stands alone: on white, with its name and a key beneath. */
function drawFigure(hairpin) {
  const [indent, lineHeight, widestLetter] = [10, 16, 8];
  const { svg, box } = drawDiagram(hairpin);
  const lines = [
    [hairpin.id, { "font-weight": "bold" }],
    ...hairpin.matures.map((mature) => [`${describeMature(mature)}: ${mature.bases}`, { fill: ARM_COLOURS[mature.arm] }]),
    ["A line joins a G–C or A–U pair; a ring marks G–U.", { fill: MUTED }],
  ];
  const line = ([text, style], k) =>
    shape("text", { x: box.x + indent, y: box.y + box.height + (k + 1) * lineHeight, ...style }, validInXml(text));
  const width = Math.max(box.width, ...lines.map(([text]) => 2 * indent + widestLetter * text.length));
  const height = box.height + (lines.length + 1) * lineHeight;
  return shape(
    "svg",
    { viewBox: [box.x, box.y, width, height].map((value) => value.toFixed(2)).join(" "), width, height },
    shape("rect", { x: box.x, y: box.y, width, height, fill: "white" }),
    ...svg.children,
    group({ class: "key", ...FONT }, lines.map(line)),
  );
}
