// Saving rows as TSV and FASTA, and a drawing as SVG. Those that save rows return a sentence on what they did.

const FORMULA_START = /^(?='*([=@"]|[-+].))/;

const oneLine = (text) => text.replace(/[\s\p{Cc}]+/gu, " ").trim();
const oneWord = (text) => oneLine(text).replaceAll(" ", "_");

function save(name, suffix, type, lines) {
  const stem = name.replace(/[^\p{L}\p{N}_.-]+/gu, "_").slice(0, 100) || "crossmir";
  const href = URL.createObjectURL(new Blob(lines.map((line) => `${line}\n`), { type }));
  element("a", { href, download: stem + suffix }).click();
  URL.revokeObjectURL(href);
}

/** As in the commands' tables, an apostrophe goes before text that a spreadsheet would run as a formula. */
const tableField = (value) => (typeof value === "string" ? oneLine(value).replace(FORMULA_START, "'") : (value ?? ""));

function saveTable(someRows) {
  const lines = [columns.map(({ name }) => name), ...someRows.map((row) => columns.map(({ value }) => value(row)))];
  save(document.title, ".tsv", "text/tab-separated-values", lines.map((values) => values.map(tableField).join("\t")));
  return `Saved ${countedAs(someRows.length, "row")}.`;
}

const fastaRecord = (name, words, bases) => `>${oneLine([oneWord(name), ...words].join(" "))}\n${bases}`;

function saveFasta(someRows, noun, recordsOf) {
  const byRow = someRows.map(recordsOf);
  const [records, without] = [byRow.flat(), byRow.filter((own) => !own.length).length];
  if (records.length) save(document.title, `.${noun}s.fa`, "text/x-fasta", records);
  return `Saved ${countedAs(records.length, noun)}${without ? `; ${countedAs(without, "row")} had none` : ""}.`;
}

function saveSequences(someRows) {
  return saveFasta(someRows, "sequence", (row) => {
    const words = [textOf(row, "location"), `probability=${valueOf(row, "probability")}`];
    return textOf(row, "sequence") ? [fastaRecord(textOf(row, "id"), words, textOf(row, "sequence"))] : [];
  });
}

/** Several rows may hold the same known mature, so a record is named for its row and arm. */
function saveMatures(someRows) {
  return saveFasta(someRows, "mature", (row) => {
    const { id, matures } = hairpinOf(row);
    return matures.map(({ arm, name, isGuide, bases }) => fastaRecord(`${id}_${arm}`, [name || "predicted", isGuide ? "guide" : ""], bases));
  });
}

function saveDrawing(row) {
  const hairpin = hairpinOf(row);
  save(hairpin.id, ".svg", "image/svg+xml", [new XMLSerializer().serializeToString(drawFigure(hairpin))]);
}
