// Where a drawing's labels go: beside their bases, clear of all bases and of each other. Units are layout.js's.

const NUMBER_EVERY = 10;
const LETTER_WIDTH = 0.36;
const LABEL_HEIGHT = 0.6;
const LABEL_GAP = 0.55; // from the centre of any base to the edge of a label
const TURNS = [0, 0.5, -0.5, 1, -1, Math.PI]; // from straight outwards, in radians
const REACHES = [0.9, 1.5, 2.2];

/** Return the labels to place, the most needed first: each mature's ends and arm, then round positions. */
function wantedLabels({ sequence, matures }) {
  const ends = matures.flatMap(({ arm, start, end }) => [start + 1, end].map((base) => ({ base, text: `${base}`, arm })));
  const arms = matures.map(({ arm, start, end }) => ({ base: Math.round((start + 1 + end) / 2), text: arm, arm }));
  const marked = [...ends, ...arms];
  const round = Array.from({ length: sequence.length / NUMBER_EVERY }, (_, k) => (k + 1) * NUMBER_EVERY)
    .filter((base) => marked.every((label) => Math.abs(label.base - base) > 1))
    .map((base) => ({ base, text: `${base}` }));
  return [...marked, ...round];
}

/** Return the places to try for a label. The backbone runs clockwise, so outwards is to its left. */
function placesFor({ base, text }, positions) {
  const [before, at, after] = positions.slice(base - 1, base + 2);
  const outwards = Math.atan2(before.x - after.x, after.y - before.y);
  const [halfWidth, halfHeight] = [(text.length * LETTER_WIDTH) / 2, LABEL_HEIGHT / 2];
  return TURNS.flatMap((turn) =>
    REACHES.map((reach) => {
      const [cos, sin] = [Math.cos(outwards + turn), Math.sin(outwards + turn)];
      const along = (length) => ({ x: at.x + length * cos, y: at.y + length * sin });
      const toEdge = Math.min(halfWidth / Math.abs(cos), halfHeight / Math.abs(sin));
      return { ...along(reach + toEdge), halfWidth, halfHeight, tick: [at, along(reach - 0.12)], cost: reach + Math.abs(turn) };
    }),
  ).sort((a, b) => a.cost - b.cost);
}

const areApart = (a, b) =>
  Math.abs(a.x - b.x) > a.halfWidth + b.halfWidth || Math.abs(a.y - b.y) > a.halfHeight + b.halfHeight;

/** Return the labels that find room, each with its centre, its half sizes and a tick from its base. */
function placeLabels(hairpin, { positions }) {
  const taken = positions.map(({ x, y }) => ({ x, y, halfWidth: LABEL_GAP, halfHeight: LABEL_GAP }));
  return wantedLabels(hairpin).flatMap((label) => {
    const place = placesFor(label, positions).find((box) => taken.every((other) => areApart(box, other)));
    if (!place) return [];
    taken.push(place);
    return { ...label, ...place };
  });
}
