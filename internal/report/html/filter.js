
// An audit's causes can be filtered. The page has each place once, and each cause has a bit for each place.
function addFilter(index) {
  const places = [...index.content.children].map((li) => ({ text: li.textContent, package: li.dataset.package }));
  const candidates = [...index.parentNode.querySelectorAll(".findings")].map((fold) => ({
    fold,
    name: fold.querySelector("summary b").textContent,
    causes: [...fold.querySelectorAll("article")],
  }));

  const form = document.createElement("form");
  form.className = "filter";
  const choose = (name, options) => {
    const select = document.createElement("select");
    select.name = name;
    select.append(new Option("all", ""), ...[...options].map(([value, text]) => new Option(text, value)));
    const label = document.createElement("label");
    label.append(name, select);
    form.append(label);
    return select;
  };
  const allCauses = candidates.flatMap((c) => c.causes);
  const packages = [...new Set(places.map((p) => p.package))].filter(Boolean).sort();
  const candidate = choose("candidate", candidates.map((c) => [c.name, c.name]));
  const cause = choose("cause", new Map(allCauses.map((c) => [c.dataset.key, c.querySelector(".cause").textContent])));
  const pkg = choose("package", packages.map((p) => [p, p]));
  const status = document.createElement("output");
  form.append(status);
  index.after(form);

  // placesIn returns the places of a cause that are in the chosen package.
  const placesIn = (fold) => {
    const bytes = atob(fold.dataset.bits.replaceAll("-", "+").replaceAll("_", "/"));
    return places.filter((p, i) => (bytes.charCodeAt(i >> 3) >> (i & 7)) & 1 && (!pkg.value || p.package === pkg.value));
  };
  // Only a list that is unfolded is filled, since all together may have millions of lines.
  const list = (fold) => {
    const own = placesIn(fold);
    fold.querySelector("summary").textContent = `Places${pkg.value && " in this package"}: ${own.length}`;
    const items = document.createDocumentFragment();
    for (const place of fold.open ? own : []) items.appendChild(document.createElement("li")).textContent = place.text;
    fold.querySelector("ul").replaceChildren(items);
    return own.length;
  };
  for (const fold of index.parentNode.querySelectorAll(".places")) fold.addEventListener("toggle", () => list(fold));

  const apply = () => {
    for (const c of candidates) {
      for (const article of c.causes) {
        const fold = article.querySelector(".places");
        const inPackage = (fold && list(fold) > 0) || !pkg.value || "everywhere" in article.dataset;
        const chosen = (!candidate.value || candidate.value === c.name) && (!cause.value || cause.value === article.dataset.key);
        article.hidden = !(chosen && inPackage);
      }
      for (const part of [...c.fold.querySelectorAll(":scope > div"), c.fold]) part.hidden = !part.querySelector("article:not([hidden])");
      if (candidate.value || cause.value || pkg.value) c.fold.open = true;
    }
    status.value = `${allCauses.filter((c) => !c.hidden).length} of ${allCauses.length} causes`;
  };
  form.addEventListener("change", apply);
  // A link to causes that the filter hides clears it first.
  addEventListener("click", (event) => {
    const link = event.target.closest("a");
    if (!link || !document.getElementById(link.hash.slice(1))?.closest("[hidden]")) return;
    form.reset();
    apply();
  }, { capture: true });
}

for (const index of document.querySelectorAll("template.place-index")) addFilter(index);
