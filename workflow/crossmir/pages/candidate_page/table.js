// The table's columns, headings and lines.

const inputOrder = { ...makeColumn("order", rows.map((row) => row + 1)), label: "#", meaning: "Its place in the input." };
const remarks = { ...makeColumn("remarks", rows.map((row) => remarksOf(row) || null)), label: "reason or note" };
const leadingColumns = [inputOrder, ...["id", "location", "probability", "call", "structure"].map(column), remarks];
const listedColumns = (content.listed?.map(column) ?? columns).filter(({ name }) => !["sequence", "reason", "note"].includes(name));
const tableColumns = [...new Set([...leadingColumns, ...listedColumns])].filter(({ isEmpty }) => !isEmpty);

const cellProperties = ({ name, label, isNumeric }) => ({ className: isNumeric ? "number" : "", dataset: { column: name, label } });

/** Let a location wrap after its contig, and two seeds between them. */
const breakable = (text) => text.split(/(?<=[:/])/).flatMap((part, k) => (k ? [element("wbr", {}), part] : part));

function cellContent(row, { name, text, value }) {
  if (name === "call") return [callOf(row)];
  if (!text(row)) return [];
  if (name === "structure") return [drawOutline(hairpinOf(row))];
  if (name === "probability") return [element("span", { className: "bar", style: `--share: ${100 * value(row)}%` }), text(row)];
  if (name === "nearest" && !isKnown(row)) return [element("i", { title: "Only the best alignment: another hairpin" }, text(row))];
  return breakable(text(row));
}

function tableLine(row) {
  const cells = tableColumns.map((own) => element("td", cellProperties(own), ...cellContent(row, own)));
  return element("tr", { tabIndex: -1, dataset: { row, call: callOf(row) } }, ...cells);
}

/** Only the first line is a stop for Tab; the arrow keys reach the others. */
function showLines(someRows) {
  byId("rows").replaceChildren(...someRows.map(tableLine));
  byId("rows").rows[0]?.setAttribute("tabindex", 0);
}

const lineOf = (row) => byId("rows").querySelector(`[data-row="${row}"]`);

function markLine(chosen) {
  for (const line of byId("rows").rows) line.setAttribute("aria-current", line.dataset.row === `${chosen}`);
}

function showHeadings(onSort) {
  const heading = (own) => {
    const sorter = element("button", { title: own.meaning, onclick: () => onSort(own) }, own.label);
    return element("th", { scope: "col", ...cellProperties(own) }, own.name === "structure" ? own.label : sorter);
  };
  byId("headings").replaceChildren(...tableColumns.map(heading));
}

function markHeading(sorted, isDescending) {
  const direction = isDescending ? "descending" : "ascending";
  tableColumns.forEach((own, k) => byId("headings").cells[k].setAttribute("aria-sort", own === sorted ? direction : "none"));
}
