// The table and the chosen candidate. Values reach the page only as text nodes, never as markup.

const PAGE_SIZE = 25;
const MAX_ZOOM = 32;
const LEADING = ["id", "probability", "call", "structure", "reason"];
const SHARES = /probability$|^identity$|^precision$/;
const byId = (id) => document.getElementById(id);
const collator = new Intl.Collator("en", { numeric: true });

function element(tag, properties, ...children) {
  const node = Object.assign(document.createElement(tag), properties);
  node.append(...children);
  return node;
}

const { columns: names, data, listed, stacks } = JSON.parse(byId("table").textContent);
const rows = data.map((values, k) => ({ order: k + 1, values: values.map((value) => (value === "" ? null : value)) }));

/** What follows a dot in a column's name is a library's name, which stays as it is. */
function describeColumn(name, index) {
  const value = (row) => row.values[index] ?? null;
  const isEmpty = rows.every((row) => value(row) === null);
  const isNumeric = !isEmpty && rows.every((row) => value(row) === null || typeof value(row) === "number");
  const isWhole = !SHARES.test(name) && isNumeric && rows.every((row) => Number.isInteger(value(row) ?? 0));
  const decimals = isWhole ? 0 : name.endsWith("probability") ? 3 : 2;
  const text = (row) => (value(row) === null ? "" : isNumeric ? value(row).toFixed(decimals) : String(value(row)));
  const label = name.replace(/^([^.]*)\.?/, (whole, own) => own.replaceAll("_", " ") + (whole === own ? "" : " in "));
  return { name, label, value, text, isEmpty, isNumeric };
}

const columns = names.map(describeColumn);
const named = Object.fromEntries(columns.map((column) => [column.name, column]));
const callOf = (row) => named.call.value(row) ?? "not scored";
const inputOrder = { name: "order", label: "#", isNumeric: true, value: (row) => row.order, text: (row) => `${row.order}` };
const factColumns = columns.filter(({ name, isEmpty }) => !["id", "sequence", "structure"].includes(name) && !isEmpty);
const shownColumns = [
  inputOrder,
  ...LEADING.filter((name) => name in named).map((name) => named[name]),
  ...(listed ?? names).map((name) => named[name]).filter((column) => factColumns.includes(column) && !LEADING.includes(column.name)),
];
const searchedColumns = [named.id, ...factColumns.filter((column) => !column.isNumeric)];

const view = { column: null, descending: false, sorted: [], matching: [], page: 0, chosen: null, zoom: 1 };

/** Sort with missing values last in either direction, and ties in input order. */
function sortBy(column) {
  view.descending = column === view.column ? !view.descending : column === named.probability;
  view.column = column;
  const compare = column.isNumeric ? (a, b) => a - b : collator.compare;
  const sign = view.descending ? -1 : 1;
  view.sorted = rows
    .filter((row) => column.value(row) !== null)
    .sort((a, b) => sign * compare(column.value(a), column.value(b)))
    .concat(rows.filter((row) => column.value(row) === null));
  shownColumns.forEach((other, k) => {
    byId("headings").cells[k].ariaSort = other !== column ? null : view.descending ? "descending" : "ascending";
  });
  filter();
}

/** Keep the rows of the chosen call and family that hold every word, in their text or, as DNA or RNA, in their sequence. */
function filter() {
  const call = byId("calls").querySelector(":checked").value;
  const words = byId("search").value.toLowerCase().match(/\S+/g) ?? [];
  const tests = words.map((word) => {
    const bases = word.toUpperCase().replaceAll("T", "U");
    return (row) => {
      row.text ??= searchedColumns.map((column) => column.text(row)).join("\n").toLowerCase();
      return row.text.includes(word) || named.sequence.text(row).includes(bases);
    };
  });
  const family = document.querySelector('#families [aria-pressed="true"]')?.value;
  if (family) tests.push((row) => named.family.text(row) === family);
  view.matching = view.sorted.filter((row) => ["all", callOf(row)].includes(call) && tests.every((test) => test(row)));
  showPage(0);
}

function showPage(page) {
  const total = view.matching.length;
  const pages = Math.max(1, Math.ceil(total / PAGE_SIZE));
  view.page = Math.min(Math.max(page, 0), pages - 1);
  const first = view.page * PAGE_SIZE;
  const visible = view.matching.slice(first, first + PAGE_SIZE);
  byId("rows").replaceChildren(...visible.map((row, k) => tableRow(row, first + k)));
  const [from, to, of] = [first + 1, first + visible.length, total].map((count) => count.toLocaleString("en"));
  byId("shown").textContent = total ? `${from}–${to} of ${of}` : "Nothing matches";
  Object.assign(byId("page"), { value: view.page + 1, max: pages });
  byId("pages").textContent = pages;
  byId("previous").ariaDisabled = view.page === 0;
  byId("next").ariaDisabled = view.page === pages - 1;
}

function classOf(column) {
  const isStyled = column === inputOrder || LEADING.includes(column.name);
  return (isStyled ? column.name : "") + (column.isNumeric ? " number" : "");
}

function tableCell(row, column) {
  const cell = element("td", { className: classOf(column) });
  const text = column === named.call ? callOf(row) : column.text(row);
  if (column === named.structure) {
    if (text) cell.append(drawOutline(text));
    return cell;
  }
  if (column === named.probability && text) {
    cell.append(element("span", { className: "bar", style: `--share: ${100 * column.value(row)}%` }));
  }
  cell.append(text);
  if (!column.isNumeric) cell.title = text;
  return cell;
}

/** Return a row of the table. Only the first is a stop for Tab; the arrow keys reach the others. */
function tableRow(row, rank) {
  const line = element("tr", { tabIndex: rank % PAGE_SIZE ? -1 : 0, ariaCurrent: row === view.chosen });
  line.append(...shownColumns.map((column) => tableCell(row, column)));
  line.dataset.call = callOf(row);
  line.onclick = () => choose(row, line);
  line.onkeydown = (event) => {
    const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
    if (step) moveTo(rank + step);
    else if (event.key === "Enter" || event.key === " ") choose(row, line);
    else return;
    event.preventDefault();
  };
  return line;
}

function moveTo(rank) {
  if (!view.matching[rank]) return;
  const page = Math.floor(rank / PAGE_SIZE);
  if (page !== view.page) showPage(page);
  const line = byId("rows").rows[rank % PAGE_SIZE];
  line.focus();
  if (view.chosen) line.click();
}

const chosenLine = () => byId("rows").querySelector('[aria-current="true"]');

function choose(row, line) {
  chosenLine()?.removeAttribute("aria-current");
  line.ariaCurrent = true;
  view.chosen = row;
  const [id, sequence, structure] = [named.id, named.sequence, named.structure].map((column) => column.text(row));
  const precursor = [(named.start?.value(row) ?? 1) - 1, named.end?.value(row) ?? sequence.length];
  const matures = findMatures(sequence, precursor, [named.mature_5p, named.mature_3p].map((column) => column?.text(row) ?? ""));
  const stack = stacks[row.order - 1];
  byId("detail").classList.toggle("stacked", Boolean(stack));
  byId("name").textContent = id;
  byId("figure").hidden = byId("drawing-tools").hidden = !structure;
  byId("drawing").replaceChildren(structure ? drawDiagram(id, sequence, structure, matures) : "");
  byId("legend").hidden = !matures.length;
  byId("letters").hidden = !sequence;
  byId("letters").replaceChildren(...writeLetters(sequence, structure, matures, stack));
  byId("facts").replaceChildren(
    ...factColumns
      .filter((column) => column.text(row))
      .flatMap((column) => [element("dt", {}, column.label), element("dd", {}, column.text(row))]),
  );
  byId("detail").hidden = false;
  fitLetters(byId("letters"), sequence.length, stack);
  zoomTo(1);
  line.cells[1].scrollIntoView({ block: "nearest", inline: "nearest" });
}

function closeDetail() {
  const line = chosenLine();
  byId("detail").hidden = true;
  view.chosen = null;
  line?.removeAttribute("aria-current");
  line?.focus();
}

/** Zoom about the middle of what is in view. */
function zoomTo(wanted) {
  const pane = byId("drawing");
  const zoom = Math.min(Math.max(wanted, 1), MAX_ZOOM);
  const rescaled = (offset, size) => ((offset + size / 2) * zoom) / view.zoom - size / 2;
  const offsets = [rescaled(pane.scrollLeft, pane.clientWidth), rescaled(pane.scrollTop, pane.clientHeight)];
  pane.style.setProperty("--zoom", (view.zoom = zoom));
  pane.scrollTo(...offsets);
}

function saveDrawing() {
  const svg = new XMLSerializer().serializeToString(byId("drawing").firstChild);
  const stem = named.id.text(view.chosen).replace(/[^\p{L}\p{N}_.-]+/gu, "_").slice(0, 100) || "structure";
  element("a", { href: `data:image/svg+xml;charset=utf-8,${encodeURIComponent(svg)}`, download: `${stem}.svg` }).click();
}

byId("headings").append(
  ...shownColumns.map((column) => {
    const sorter = element("button", { onclick: () => sortBy(column) }, column.label);
    return element("th", { scope: "col", className: classOf(column) }, column === named.structure ? column.label : sorter);
  }),
);
byId("search").oninput = byId("calls").onchange = filter;
const familyButtons = [...document.querySelectorAll("#families button")];
for (const button of familyButtons) {
  button.onclick = () => {
    for (const other of familyButtons) other.ariaPressed = other === button && other.ariaPressed !== "true";
    filter();
  };
}
byId("previous").onclick = () => showPage(view.page - 1);
byId("next").onclick = () => showPage(view.page + 1);
byId("page").onchange = () => showPage(Math.floor(byId("page").value) - 1);
byId("zoom-in").onclick = () => zoomTo(view.zoom * 1.5);
byId("zoom-out").onclick = () => zoomTo(view.zoom / 1.5);
byId("save").onclick = saveDrawing;
byId("close").onclick = closeDetail;
document.onkeydown = (event) => {
  if (event.key === "Escape") closeDetail();
};
sortBy(named.probability);
