// Uses the candidates page as a reader would, and leaves what it saw in an output element.
const one = (selector) => document.querySelector(selector);
const all = (selector) => [...document.querySelectorAll(selector)];
const texts = (selector) => all(selector).map((node) => node.textContent);
const report = (seen) => (document.body.appendChild(document.createElement("output")).textContent = JSON.stringify(seen));

function visit(structures) {
  const listed = () => [all("td.id").length, ...all("td.id").slice(0, 2).map((cell) => cell.textContent)];
  const press = (key) => document.activeElement.dispatchEvent(new KeyboardEvent("keydown", { key, bubbles: true }));
  const search = (text) => Object.assign(one("#search"), { value: text }).dispatchEvent(new Event("input"));
  const seen = { "first page": listed(), outlines: all("td svg").length };
  const clicks = {
    "last page": ["#next", "#next", "#next"],
    ascending: ["th.probability button"],
    "by id": ["th.id button"],
    "by number": ["th:last-child button"],
  };
  for (const [step, selectors] of Object.entries(clicks)) {
    for (const selector of selectors) one(selector).click();
    seen[step] = listed();
  }

  search("MIR-4");
  seen.search = listed();
  one('[value="rejected"]').click();
  seen["search and call"] = listed();
  one('[value="all"]').click();
  search("gataac");
  seen["search as DNA"] = listed();
  search("");

  one("tbody tr").focus();
  press("Enter");
  seen.chosen = [one("h2").textContent, one("pre").textContent];
  HTMLAnchorElement.prototype.click = function () {
    const svg = new DOMParser().parseFromString(decodeURIComponent(this.href.split(",")[1]), "image/svg+xml");
    seen.saved = {
      letters: [...svg.querySelectorAll("text")].map((text) => text.textContent).join(""),
      wobbles: svg.querySelectorAll(".wobbles circle").length,
      "is a plain name": /^[\w.-]+\.svg$/.test(this.download),
    };
  };
  one("#save").click();
  seen.images = all("img").length;
  press("ArrowDown");
  seen["after arrow"] = one("h2").textContent;
  press("Escape");
  seen.closed = one("#detail").hidden;

  seen.title = document.title;
  seen.layouts = structures.map((structure) => layOut(structure).positions.slice(1, -1).map(({ x, y }) => [x, y]));
  report(seen);
}

function visitGenes() {
  const seen = { headings: texts("th"), families: texts("#families :is(summary, .missing, button)") };
  all("#families button")[1].click();
  seen["of one family"] = texts("td.id");
  one("tbody tr").click();
  all("#families button")[1].click();
  seen["of all again"] = all("td.id").length;

  const left = (node) => node.getBoundingClientRect().left;
  const column = (node) => Math.round((left(node) - left(one(".hairpin"))) / one(".depth span").getBoundingClientRect().width);
  seen.marked = all(".hairpin mark").map((mark) => [mark.dataset.arm, column(mark), mark.textContent]);
  const discs = all(".bases circle").map((disc) => `${disc.getAttribute("cx")} ${disc.getAttribute("cy")}`);
  const bases = (band) => band.getAttribute("d").slice(1).split("L").map((point) => discs.indexOf(point) + 1);
  seen.banded = all(".matures path").map(bases);
  seen.reads = texts(".read").map((line) => line.trimEnd());
  seen.depth = all(".depth span").map((bar) => bar.title).join(" ");

  all("tbody tr")[2].click();
  seen.deep = [all(".read").length, one("pre").lastChild.textContent];
  one("tbody tr").click();
  seen["without reads"] = [all(".read").length, all(".hairpin mark").length];
  report({ ...seen, images: all("img").length });
}
