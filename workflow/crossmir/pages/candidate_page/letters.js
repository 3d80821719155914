// A hairpin as text: a ruler, its sequence with the matures marked, its structure, and its reads beneath.

const ROOM_FOR_COUNTS = 16;

const inPart = (part, text) => element(part in ARM_COLOURS ? "mark" : "span", { dataset: { part } }, text);

function markedSequence(hairpin) {
  const { sequence, precursor, matures } = hairpin;
  const edges = new Set([0, sequence.length, ...[precursor, ...matures].flatMap(({ start, end }) => [start, end])]);
  const cuts = [...edges].sort((a, b) => a - b);
  return cuts.slice(1).map((end, k) => inPart(partAt(hairpin, cuts[k]), sequence.slice(cuts[k], end)));
}

/** Return round positions, each with its last digit above its base. */
function ruler(length) {
  return Array.from({ length: length / NUMBER_EVERY }, (_, k) => `${(k + 1) * NUMBER_EVERY}`.padStart(NUMBER_EVERY)).join("");
}

/** Return three layers that wrap alike, so that each can still be selected and copied whole. */
function layers(hairpin) {
  const layer = (className, ...children) => element("div", { className }, element("span", {}, ...children));
  return element(
    "div",
    { className: "layers" },
    layer("ruler", ruler(hairpin.sequence.length)),
    layer("sequence", ...markedSequence(hairpin)),
    layer("brackets", hairpin.structure),
  );
}

function depthBars(depth) {
  const most = Math.max(...depth, 1);
  const bar = (reads) =>
    element("span", { title: counted(reads), style: `height: ${reads ? `max(1px, ${(100 * reads) / most}%)` : 0}` });
  return element("div", { className: "depth", role: "img", ariaLabel: "Depth of reads" }, ...depth.map(bar));
}

/** A read that starts where a mature does takes its colour, and its mismatches are small letters. */
function readLines({ sequence, matures, stack }, overhang, width) {
  const digits = counted(Math.max(...stack.reads.map(([, , count]) => count))).length;
  return stack.reads.map(([offset, read, count]) => {
    const text = [...read].map((base, k) => ((sequence[offset + k] ?? base) === base ? base : base.toLowerCase())).join("");
    return element(
      "div",
      { className: "read" },
      ".".repeat(overhang + offset),
      inPart(matures.find(({ start }) => start === offset)?.arm ?? "precursor", text),
      `${".".repeat(width - offset - read.length)}  `,
      element("span", { className: "count" }, counted(count).padStart(digits)),
    );
  });
}

/** Letters wrap, unless reads stand beneath them: then they shrink, and scroll to the deepest reads. */
function showLetters(pane, hairpin) {
  const { sequence, stack } = hairpin;
  pane.hidden = !sequence;
  pane.classList.toggle("stacked", Boolean(stack));
  if (!stack) return pane.replaceChildren(layers(hairpin));

  const overhang = Math.max(0, ...stack.reads.map(([offset]) => -offset));
  const width = Math.max(sequence.length, ...stack.reads.map(([offset, read]) => offset + read.length));
  pane.style.setProperty("--overhang", `${overhang}ch`);
  pane.style.setProperty("--columns", overhang + width + ROOM_FOR_COUNTS);
  const others = stack.others ? `and ${countedAs(stack.others, "rarer read")}` : "";
  pane.replaceChildren(depthBars(stack.depth), layers(hairpin), ...readLines(hairpin, overhang, width), others);
  const peak = stack.depth.indexOf(Math.max(...stack.depth));
  pane.scrollLeft = (pane.scrollWidth * peak) / sequence.length - pane.clientWidth / 3;
}
