// Which rows the reader wants, and in what order.

const collator = new Intl.Collator("en", { numeric: true });
const NAME_COLUMNS = ["name_5p", "name_3p", "mature", "family", "nearest"];
const searchedColumns = columns.filter(({ name, isNumeric }) => !isNumeric && !["sequence", "structure"].includes(name));
const searchedTexts = [];

/** Return all rows, with missing values last in either direction, and ties in input order. */
function sortedRows({ value, isNumeric }, isDescending) {
  const compare = isNumeric ? (a, b) => a - b : collator.compare;
  const sign = isDescending ? -1 : 1;
  return rows
    .filter((row) => value(row) !== null)
    .sort((a, b) => sign * compare(value(a), value(b)))
    .concat(rows.filter((row) => value(row) === null));
}

/** Return a test of whether a row holds a word, in its text or, as DNA or RNA, in its sequence. */
function holding(word) {
  const bases = word.toUpperCase().replaceAll("T", "U");
  return (row) => {
    searchedTexts[row] ??= searchedColumns.map(({ text }) => text(row)).join("\n").toLowerCase();
    return searchedTexts[row].includes(word) || textOf(row, "sequence").includes(bases);
  };
}

/** Return 0 for the row whose id was typed, 1 for one that has it as another name, and 2 for the rest. */
function closeness(row, typed) {
  if (textOf(row, "id").toLowerCase() === typed) return 0;
  return NAME_COLUMNS.some((name) => textOf(row, name).toLowerCase().split(",").includes(typed)) ? 1 : 2;
}

function matchingRows(sorted, { call, family, least, search }) {
  const typed = search.toLowerCase();
  const tests = (typed.match(/\S+/g) ?? []).map(holding);
  if (call) tests.push((row) => callOf(row) === call);
  if (family) tests.push((row) => textOf(row, "family") === family);
  if (least) tests.push((row) => valueOf(row, "probability") >= least);
  const matching = sorted.filter((row) => tests.every((test) => test(row)));
  if (!typed) return matching;
  const ranks = new Map(matching.map((row) => [row, closeness(row, typed)]));
  return matching.sort((a, b) => ranks.get(a) - ranks.get(b));
}

function describeFilters({ call, family, least, search }) {
  const parts = [call, family && `family ${family}`, least && `probability from ${least}`, search && `“${search}”`];
  return parts.filter(Boolean).join(", ");
}
