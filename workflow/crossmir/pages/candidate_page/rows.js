// The page's data. A row is its number in the input, from 0, and a column gives its value and its text.

const content = JSON.parse(byId("content").textContent);
const SHARES = ["identity", "precision"];

function probabilityText(probability) {
  if (probability < 0.001) return "<0.001";
  return probability > 0.999 ? ">0.999" : probability.toFixed(3);
}

function numberFormat(name, numbers) {
  if (name.endsWith("probability")) return probabilityText;
  if (SHARES.includes(name)) return (share) => `${Math.floor(100 * share + 1e-9)}\u00a0%`; // 100 % means all
  return numbers.every(Number.isInteger) ? counted : (number) => number.toFixed(2);
}

function makeColumn(name, values) {
  const present = values.filter((value) => value !== null);
  const isNumeric = present.length > 0 && present.every((value) => typeof value === "number");
  const format = isNumeric ? numberFormat(name, present) : String;
  return {
    name,
    label: name.replaceAll("_", " "),
    meaning: "",
    ...content.terms[name],
    isNumeric,
    isEmpty: present.length === 0,
    value: (row) => values[row] ?? null,
    text: (row) => ((values[row] ?? null) === null ? "" : format(values[row])),
  };
}

const columns = content.columns.map(([name, values]) => makeColumn(name, values));
const rows = [...content.columns[0][1].keys()];
const columnsByName = new Map(columns.map((column) => [column.name, column]));

/** Return a column by its name. One that the table lacks is empty. */
function column(name) {
  if (!columnsByName.has(name)) columnsByName.set(name, makeColumn(name, []));
  return columnsByName.get(name);
}

const valueOf = (row, name) => column(name).value(row);
const textOf = (row, name) => column(name).text(row);
const callOf = (row) => valueOf(row, "call") ?? "not scored";
const isKnown = (row) => textOf(row, "evidence").startsWith("known");

/** Return why a row was rejected or not scored, and any other note on it. */
const remarksOf = (row) => [textOf(row, "reason"), textOf(row, "note")].filter(Boolean).join("; ");
