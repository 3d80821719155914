// Where each base of a secondary structure goes, in units of one step along the backbone.
//
// A branch is a stem and all that it encloses. Branches are laid out from the leaves inwards, each in its own
// frame: the stem starts at the origin and runs along +x, with its 5' strand at -y. A loop is widened until its
// branches touch nothing and stay at x > 0, which keeps them out of the loop that this branch will stand on.

const PAIR_WIDTH = 1.7;
const CLEARANCE = 0.85;
const MAX_STRAIGHT_ASYMMETRY = 5; // a more lopsided internal loop bends its stem
const MAX_WIDENINGS = 200;

/** Return the root of a decreasing function. */
function bisect(excess, low, high) {
  for (let step = 0; step < 40; step++) {
    const middle = (low + high) / 2;
    if (excess(middle) > 0) low = middle;
    else high = middle;
  }
  return high;
}

const pairAngle = (radius) => 2 * Math.asin(PAIR_WIDTH / 2 / radius);

/** Return the radius of a circle made of arcs of a total length and of some pairs as chords. */
function loopRadius(length, pairs) {
  const excess = (radius) => length / radius + pairs * pairAngle(radius) - 2 * Math.PI;
  return bisect(excess, PAIR_WIDTH / 2, length + pairs * PAIR_WIDTH);
}

/** Return the unpaired bases between two paired ones, spread along a clockwise arc, and points that trace it. */
function arc([from, to], x, y, radius, start, angle) {
  const at = (share) => ({
    x: x + radius * Math.cos(start + share * angle),
    y: y + radius * Math.sin(start + share * angle),
  });
  const steps = to - from;
  const points = [];
  for (let step = 1; step < steps; step++) points.push({ ...at(step / steps), base: from + step });
  const samples = steps * Math.ceil((radius * angle) / steps - 0.01);
  for (let k = 1; k < samples; k++) {
    if (k % (samples / steps)) points.push({ ...at(k / samples), isTrace: true });
  }
  return { from, to, radius, isMajor: angle / steps > Math.PI, points };
}

/** Return a loop as a circle that starts at x, given the length of each unpaired stretch. */
function roundLoop(x, stretches, lengths) {
  const radius = loopRadius(lengths.reduce((a, b) => a + b), stretches.length);
  const chord = pairAngle(radius);
  const centre = x + radius * Math.cos(chord / 2);
  const loop = { arcs: [], mounts: [] };
  let turned = Math.PI + chord / 2;
  stretches.forEach((stretch, k) => {
    loop.arcs.push(arc(stretch, centre, 0, radius, turned, lengths[k] / radius));
    turned += lengths[k] / radius + chord;
    const angle = turned - chord / 2;
    loop.mounts.push({ x: centre + (centre - x) * Math.cos(angle), y: (centre - x) * Math.sin(angle), angle });
  });
  return loop;
}

/** Return a bulge or internal loop that keeps its stem straight, with an arc on either side. */
function straightLoop(x, stretches, lengths) {
  const radius = loopRadius(lengths[0] + lengths[1], 2);
  const span = Math.min(2 * radius * Math.cos(pairAngle(radius) / 2), Math.min(...lengths) + 0.8);
  const arcs = stretches.map((stretch, k) => {
    const side = k ? 1 : -1;
    const length = Math.max(lengths[k], span * 1.0001);
    const half = bisect((angle) => Math.sin(angle) / angle - span / length, 0, Math.PI);
    const bend = length / half / 2;
    const y = side * (PAIR_WIDTH / 2 - bend * Math.cos(half));
    return arc(stretch, x + span / 2, y, bend, (side * Math.PI) / 2 - half, 2 * half);
  });
  return { arcs, mounts: [{ x: x + span, y: 0, angle: 0 }] };
}

function mounted(points, { x, y, angle }) {
  const [cos, sin] = [Math.cos(angle), Math.sin(angle)];
  return points.map((p) => ({
    x: x + p.x * cos - p.y * sin,
    y: y + p.x * sin + p.y * cos,
    base: p.base,
    isTrace: p.isTrace,
  }));
}

/** Return the numbers of two groups of points that touch, in order, or null. */
function touching(groups) {
  const cells = new Map();
  const cell = (x, y) => Math.floor(x) * 32768 + Math.floor(y);
  for (const [group, points] of groups.entries()) {
    for (const { x, y } of group ? points : []) {
      for (let k = 0; k < 9; k++) {
        for (const other of cells.get(cell(x + (k % 3) - 1, y + Math.floor(k / 3) - 1)) ?? []) {
          if (Math.hypot(other.x - x, other.y - y) < CLEARANCE) return [other.group, group];
        }
      }
    }
    for (const { x, y } of group < groups.length - 1 ? points : []) {
      if (!cells.has(cell(x, y))) cells.set(cell(x, y), []);
      cells.get(cell(x, y)).push({ x, y, group });
    }
  }
  return null;
}

/** Return the stretches of a loop to lengthen: none once its branches are clear. Branch k follows stretch k. */
function crowdedStretches(own, branches, mounts) {
  const towardsStem = (k) => [mounts[k].y < 0 ? 0 : branches.length];
  const behind = branches.findIndex((points) => points.some((point) => point.x < CLEARANCE / 2));
  if (behind >= 0) return towardsStem(behind);
  const [first, second] = touching([own, ...branches]) ?? [];
  if (first === undefined) return [];
  return first ? Array.from({ length: second - first }, (_, k) => first + k) : towardsStem(second - 1);
}

/** Return the points of the branch that starts at a base, and add its loops' arcs to a list. */
function layOutBranch(partners, first, arcs) {
  const stem = [];
  let last = first - 1;
  do {
    last++;
    stem.push({ x: last - first, y: -PAIR_WIDTH / 2, base: last });
    stem.push({ x: last - first, y: PAIR_WIDTH / 2, base: partners[last] });
  } while (partners[last + 1] === partners[last] - 1 && partners[last + 1] > last + 1);

  const stretches = [];
  const branches = [];
  for (let from = last, base = last + 1; base <= partners[last]; base++) {
    if (partners[base] < 0) continue;
    stretches.push([from, base]);
    if (base === partners[last]) break;
    branches.push(layOutBranch(partners, base, arcs));
    from = base = partners[base];
  }

  const lengths = stretches.map(([from, to]) => Math.max(to - from, branches.length ? 1 : 3));
  const isInternal = last > 0 && branches.length === 1;
  const staysStraight = isInternal && Math.abs(lengths[0] - lengths[1]) <= MAX_STRAIGHT_ASYMMETRY;
  for (let attempt = 0; ; attempt++) {
    const loop = (staysStraight && !attempt ? straightLoop : roundLoop)(last - first, stretches, lengths);
    const own = stem.concat(loop.arcs.flatMap((side) => side.points));
    const placed = branches.map((points, k) => mounted(points, loop.mounts[k]));
    const crowded = crowdedStretches(own.filter((point) => !point.isTrace), placed, loop.mounts);
    if (!crowded.length || attempt === MAX_WIDENINGS) {
      arcs.push(...loop.arcs);
      return own.concat(...placed);
    }
    for (const k of crowded) lengths[k] += (0.7 + attempt / 5) / crowded.length;
  }
}

/** Return the direction in which most pairs' stems run, in radians. */
function mainDirection(points, partners) {
  const positions = byBase(points);
  const votes = new Map([[0, 0]]);
  partners.forEach((partner, base) => {
    if (partner < base) return;
    const [a, b] = [positions[base], positions[partner]];
    const direction = Math.round(1000 * Math.atan2(a.x - b.x, b.y - a.y)) / 1000;
    votes.set(direction, (votes.get(direction) ?? 0) + 1);
  });
  return [...votes].reduce((best, vote) => (vote[1] > best[1] ? vote : best))[0];
}

const byBase = (points) => points.filter((point) => !point.isTrace).sort((a, b) => a.base - b.base);

function extents(points) {
  const along = (axis) => {
    const low = points.reduce((least, point) => Math.min(least, point[axis]), Infinity);
    return { low, size: points.reduce((most, point) => Math.max(most, point[axis]), -Infinity) - low };
  };
  return { across: along("x"), down: along("y") };
}

/**
 * Lay out a dot-bracket structure. Bases count from 1; the marks of the two ends stand at 0 and length + 1.
 * Returns each one's position and partner (or -1), the arcs of the loops, and the bounds.
 */
function layOut(structure) {
  const partners = new Int32Array(structure.length + 2).fill(-1);
  const open = [];
  [...`(${structure})`].forEach((symbol, base) => {
    if (symbol === "(") open.push(base);
    if (symbol === ")") partners[(partners[base] = open.pop())] = base;
  });

  const arcs = [];
  let points = layOutBranch(partners, 0, arcs);
  points = mounted(points, { x: 0, y: 0, angle: -mainDirection(points, partners) });
  const { across, down } = extents(points);
  if (down.size > across.size) points = mounted(points, { x: 0, y: 0, angle: -Math.PI / 2 });
  return { positions: byBase(points), partners, arcs, ...extents(points) };
}
