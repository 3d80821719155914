// How far to trust a row, or several, in words.

function shareInWords(share) {
  if (share < 0.001) return "under 1 in 1,000";
  return share < 0.01 ? `about ${Math.round(1000 * share)} in 1,000` : `about ${Math.round(100 * share)} in 100`;
}

function chanceInWords(probability) {
  const [share, outcome] = probability < 0.5 ? [probability, "real"] : [1 - probability, "false"];
  return `At this probability, expect ${shareInWords(share)} to be ${outcome}.`;
}

function kinshipInWords(row) {
  const [nearest, identity, family] = ["nearest", "identity", "family"].map((name) => textOf(row, name));
  if (isKnown(row)) return `A known hairpin: ${identity} identical to ${nearest}.`;
  if (textOf(row, "evidence").startsWith("homologue")) {
    return `A homologue: it holds a mature like ${family ? `those of ${family}` : "a known one"}.`;
  }
  const likeness = ` It is ${identity} identical to ${nearest}, but an alignment alone makes no relative.`;
  return `No known gene or family is recognised on this strand.${nearest && likeness}`;
}

function readsInWords(row) {
  if (column("reads").isEmpty) return "";
  if (!textOf(row, "evidence").endsWith("reads")) return valueOf(row, "reads") ? "Its reads add no support." : "It has no reads.";
  const support = valueOf(row, "star_seen") === "yes" ? "Reads of both arms support it." : "Reads support it, but show no duplex.";
  return valueOf(row, "shares_reads") === "yes" ? `${support} Most of them match another place too.` : support;
}

function verdictOf(row) {
  const probability = valueOf(row, "probability");
  if (probability === null) return "";
  return [kinshipInWords(row), readsInWords(row), chanceInWords(probability)].filter(Boolean).join(" ");
}

/** Say how many of some rows their probabilities take to be false. */
function expectedFalse(someRows) {
  const scored = someRows.map(column("probability").value).filter((probability) => probability !== null);
  if (!scored.length) return "";
  const sum = scored.reduce((total, probability) => total + 1 - probability, 0);
  const among = scored.length < someRows.length ? `the ${counted(scored.length)} scored` : "them";
  return `Expect ${sum < 0.5 ? "less than 1" : `about ${counted(Math.round(sum))}`} of ${among} to be false.`;
}
