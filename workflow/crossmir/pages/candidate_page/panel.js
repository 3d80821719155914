// The panel that shows all about the chosen row.

const SHOWN_OTHERWISE = /^(id|sequence|structure|reason|note|(name|mature)_[53]p)$/;
const OF_LIBRARY = /^reads_[53]p\.(.*)/s;
const factColumns = columns.filter(({ name }) => !SHOWN_OTHERWISE.test(name) && !OF_LIBRARY.test(name));
const libraries = [...new Set(columns.flatMap(({ name }) => name.match(OF_LIBRARY)?.[1] ?? []))];
const viewport = new Viewport(byId("drawing"));

function fact(label, meaning, ...value) {
  return [
    element("dt", { title: meaning }, label),
    element("dd", {}, ...value),
    ...(meaning ? [element("dd", { className: "meaning" }, meaning)] : []),
  ];
}

function libraryFact(row, library) {
  const counts = ["5p", "3p"].map((arm) => `${arm}: ${textOf(row, `reads_${arm}.${library}`)}`);
  return fact(`reads in ${library}`, "", counts.join("; "));
}

function factsOf(row, { matures }) {
  return [
    ...matures.map(({ arm, bases }) => fact(`${arm} mature`, "", element("code", {}, inPart(arm, bases)))),
    ...factColumns.filter(({ text }) => text(row)).map(({ label, meaning, text }) => fact(label, meaning, text(row))),
    ...(valueOf(row, "reads") ? libraries.map((library) => libraryFact(row, library)) : []),
  ].flat();
}

function legendButton(mature) {
  const properties = { title: "Zoom to this mature", dataset: { part: mature.arm }, onclick: () => viewport.focusOn(mature) };
  return element("button", properties, describeMature(mature));
}

function showPanel(row) {
  const hairpin = hairpinOf(row);
  const remark = remarksOf(row);
  byId("panel").hidden = false;
  byId("panel").dataset.call = callOf(row);
  byId("name").textContent = hairpin.id;
  byId("verdict").replaceChildren(remark && element("b", {}, remark), verdictOf(row));
  byId("facts").replaceChildren(...factsOf(row, hairpin));
  byId("figure").hidden = !hairpin.structure;
  byId("legend").replaceChildren(...hairpin.matures.map(legendButton));
  showLetters(byId("letters"), hairpin);
  viewport.show(hairpin.structure ? drawDiagram(hairpin) : null);
}

/** In the full window the panel covers the page, which the keyboard must then not reach. */
function setFullWindow(isFull) {
  byId("full-window").setAttribute("aria-pressed", isFull);
  document.body.classList.toggle("full-window", isFull);
  for (const part of document.querySelectorAll("header, main, footer")) part.inert = isFull;
}

function hidePanel() {
  setFullWindow(false);
  byId("panel").hidden = true;
}
