// A row as a hairpin: its sequence and structure, and where its precursor and matures lie.
// Spans count from 0 and exclude their end.

function hairpinOf(row) {
  const sequence = textOf(row, "sequence");
  const precursor = { start: (valueOf(row, "start") ?? 1) - 1, end: valueOf(row, "end") ?? sequence.length };
  const matures = ["5p", "3p"].flatMap((arm) => {
    const bases = textOf(row, `mature_${arm}`);
    // The same bases may stand twice, so each mature is sought from its own end of the precursor.
    const start =
      arm === "5p" ? sequence.indexOf(bases, precursor.start) : sequence.lastIndexOf(bases, precursor.end - bases.length);
    const isGuide = [arm, "both"].includes(textOf(row, "guide"));
    return bases && start >= 0 ? { arm, bases, start, end: start + bases.length, name: textOf(row, `name_${arm}`), isGuide } : [];
  });
  return { id: textOf(row, "id"), sequence, structure: textOf(row, "structure"), precursor, matures, stack: content.stacks[row] };
}

/** Return the part that holds a base: "5p", "3p", "precursor" or "flank". */
function partAt({ matures, precursor }, index) {
  const holds = ({ start, end }) => start <= index && index < end;
  return matures.find(holds)?.arm ?? (holds(precursor) ? "precursor" : "flank");
}

function describeMature({ arm, name, start, end, isGuide }) {
  return `${arm}: ${name || "predicted"}, ${start + 1}–${end}${isGuide ? ", guide" : ""}`;
}
