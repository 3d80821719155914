// Uses the candidates page as a reader would, and leaves what it saw in an output element.
function visit(structures) {
  const one = (selector) => document.querySelector(selector);
  const all = (selector) => [...document.querySelectorAll(selector)];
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
  document.body.appendChild(document.createElement("output")).textContent = JSON.stringify(seen);
}
