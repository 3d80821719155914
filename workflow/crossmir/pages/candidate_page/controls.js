// What the reader has chosen, and what each control does to it.

const PAGE_SIZE = 25;
const MOST_PRINTED = 2000;

const view = { sorter: null, isDescending: false, sorted: [], matching: [], page: 0, chosen: null };
const familyButtons = [...document.querySelectorAll("#families button")];

function chosenFilters() {
  const call = byId("calls").querySelector(":checked").value;
  return {
    call: call === "all" ? "" : call,
    family: familyButtons.find(isPressed)?.value,
    least: Number(byId("least").value),
    search: byId("search").value.trim(),
  };
}

function sortBy(sorter) {
  view.isDescending = sorter === view.sorter ? !view.isDescending : sorter.name === "probability";
  view.sorter = sorter;
  view.sorted = sortedRows(sorter, view.isDescending);
  markHeading(sorter, view.isDescending);
  filter();
}

function filter() {
  view.matching = matchingRows(view.sorted, chosenFilters());
  if (!view.matching.includes(view.chosen)) choose(null);
  for (const button of byId("downloads").children) button.disabled = !view.matching.length;
  showPage(0);
}

function showRows(first, count) {
  const [shown, filters] = [view.matching.slice(first, first + count), describeFilters(chosenFilters())];
  const span = `Rows ${counted(first + 1)}–${counted(first + shown.length)} of ${counted(view.matching.length)}`;
  byId("status").textContent = `${shown.length ? span : "No rows"}${filters && ` (${filters})`}. ${expectedFalse(view.matching)}`;
  showLines(shown);
  markLine(view.chosen);
}

function showPage(page) {
  const pages = Math.max(1, Math.ceil(view.matching.length / PAGE_SIZE));
  view.page = clamp(page, 0, pages - 1);
  showRows(view.page * PAGE_SIZE, PAGE_SIZE);
  Object.assign(byId("page"), { value: view.page + 1, max: pages });
  byId("pages").textContent = counted(pages);
  byId("previous-page").setAttribute("aria-disabled", view.page === 0);
  byId("next-page").setAttribute("aria-disabled", view.page === pages - 1);
}

/** Show a row in the panel, or close the panel for null. */
function choose(row) {
  view.chosen = row;
  markLine(row);
  if (row === null) return hidePanel();
  showPanel(row);
  lineOf(row).scrollIntoView({ block: "nearest" });
}

/** Go some steps from a row, to another page if need be. An open panel follows. Return the line reached. */
function stepFrom(row, steps) {
  const rank = clamp(view.matching.indexOf(row) + steps, 0, view.matching.length - 1);
  const page = Math.floor(rank / PAGE_SIZE);
  if (page !== view.page) showPage(page);
  if (view.chosen !== null) choose(view.matching[rank]);
  return lineOf(view.matching[rank]);
}

function closePanel() {
  const line = lineOf(view.chosen);
  choose(null);
  line?.focus();
}

const rowOf = (event) => Number(event.target.closest("tr").dataset.row);

byId("rows").onclick = (event) => choose(rowOf(event));
byId("rows").onkeydown = (event) => {
  const steps = { ArrowDown: 1, ArrowUp: -1 }[event.key];
  if (steps) stepFrom(rowOf(event), steps).focus();
  else if (event.key === "Enter" || event.key === " ") choose(rowOf(event));
  else return;
  event.preventDefault();
};
document.onkeydown = ({ key }) => {
  if (key !== "Escape") return;
  if (isPressed(byId("full-window"))) setFullWindow(false);
  else closePanel();
};

byId("search").oninput = byId("least").oninput = byId("calls").onchange = filter;
for (const button of familyButtons) {
  button.onclick = () => {
    for (const other of familyButtons) other.setAttribute("aria-pressed", other === button && !isPressed(other));
    filter();
  };
}
byId("page").onchange = () => showPage(Math.floor(byId("page").value) - 1);

const savingWith = (saveRows) => () => (byId("status").textContent = saveRows(view.matching));
const CLICKS = {
  "previous-page": () => showPage(view.page - 1),
  "next-page": () => showPage(view.page + 1),
  "save-table": savingWith(saveTable),
  "save-sequences": savingWith(saveSequences),
  "save-matures": savingWith(saveMatures),
  "previous-row": () => stepFrom(view.chosen, -1),
  "next-row": () => stepFrom(view.chosen, 1),
  explain: () => byId("explain").setAttribute("aria-pressed", byId("facts").classList.toggle("explained")),
  "full-window": () => setFullWindow(!isPressed(byId("full-window"))),
  close: closePanel,
  "zoom-in": () => viewport.zoomIn(),
  "zoom-out": () => viewport.zoomOut(),
  fit: () => viewport.fit(),
  "save-drawing": () => saveDrawing(view.chosen),
};
for (const [id, onclick] of Object.entries(CLICKS)) byId(id).onclick = onclick;

window.onbeforeprint = () => showRows(0, MOST_PRINTED);
window.onafterprint = () => showPage(view.page);

showHeadings(sortBy);
sortBy(column("probability"));
