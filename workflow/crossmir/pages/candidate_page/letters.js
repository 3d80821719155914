// A hairpin as text: its sequence with the matures marked, its structure, and its reads stacked beneath.

const ROOM_FOR_COUNTS = 16;

/** Return where the matures lie within a precursor: the 5p one nearest its start, the 3p one nearest its end. */
function findMatures(sequence, [from, to], [five, three]) {
  return [
    { arm: "5p", text: five, start: sequence.indexOf(five, from) },
    { arm: "3p", text: three, start: sequence.lastIndexOf(three, to - three.length) },
  ]
    .filter(({ text, start }) => text && start >= 0)
    .map(({ arm, text, start }) => ({ arm, start, end: start + text.length }));
}

function marked(text, arm) {
  const node = element("mark", { title: `${arm} mature` }, text);
  node.dataset.arm = arm;
  return node;
}

function markedSequence(sequence, matures) {
  let done = 0;
  const parts = matures.flatMap(({ arm, start, end }) => {
    const own = [sequence.slice(done, start), marked(sequence.slice(Math.max(start, done), end), arm)];
    done = Math.max(done, end);
    return own;
  });
  return [...parts, sequence.slice(done)];
}

const counted = (count) => count.toLocaleString("en");

function depthBars(depth) {
  const most = Math.max(...depth, 1);
  const bar = (reads) =>
    element("span", { title: counted(reads), style: `height: ${reads ? `max(1px, ${(100 * reads) / most}%)` : 0}` });
  return element("span", { className: "depth", role: "img", ariaLabel: "Depth of reads" }, ...depth.map(bar));
}

/** Shrink a long hairpin's letters to fit, as far as they stay legible, and then scroll to its deepest reads. */
function fitLetters(pane, length, stack) {
  pane.style.setProperty("--columns", length + ROOM_FOR_COUNTS);
  const peak = stack ? stack.depth.indexOf(Math.max(...stack.depth)) : 0;
  pane.scrollLeft = (pane.scrollWidth * peak) / length - pane.clientWidth / 3;
}

/** Return the lines. A read that starts where a mature does takes its colour, and its mismatches are small letters. */
function writeLetters(sequence, structure, matures, stack) {
  const reads = stack?.reads ?? [];
  const before = Math.max(0, ...reads.map(([offset]) => -offset));
  const width = Math.max(sequence.length, ...reads.map(([offset, read]) => offset + read.length));
  const margin = " ".repeat(before);
  const hairpin = element("span", { className: "hairpin" }, margin, ...markedSequence(sequence, matures), `\n${margin}${structure}`);
  if (!stack) return [hairpin];

  const digits = counted(Math.max(...reads.map(([, , count]) => count))).length;
  const line = ([offset, read, count]) => {
    const text = [...read].map((base, k) => ((sequence[offset + k] ?? base) === base ? base : base.toLowerCase())).join("");
    const arm = matures.find(({ start }) => start === offset)?.arm;
    const after = `${".".repeat(width - offset - read.length)}  `;
    const total = element("b", { className: "count" }, counted(count).padStart(digits));
    return element("span", { className: "read" }, ".".repeat(before + offset), arm ? marked(text, arm) : element("b", {}, text), after, total, "\n");
  };
  const others = stack.others ? `and ${counted(stack.others)} rarer reads` : "";
  return [margin, depthBars(stack.depth), "\n", hairpin, ...reads.map(line), others];
}
