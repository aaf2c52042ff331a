// The page is whole without this script, which adds the controls that need one.
"use strict";

function button(text, onClick) {
  const b = document.createElement("button");
  b.type = "button";
  b.textContent = text;
  b.addEventListener("click", onClick);
  return b;
}

// Rows are sorted within their group, and those without a value stay last.
function sortBy(head) {
  const table = head.closest("table");
  const sign = head.ariaSort === "ascending" ? -1 : 1;
  for (const other of head.parentNode.cells) other.ariaSort = null;
  head.ariaSort = sign > 0 ? "ascending" : "descending";

  const figures = head.classList.contains("n");
  const keyOf = (row) => {
    const cell = row.cells[head.cellIndex];
    return figures ? cell.dataset.value : cell.textContent;
  };
  for (const body of table.tBodies) {
    const rows = [...body.querySelectorAll("tr:not(.group)")].sort((p, q) => {
      const a = keyOf(p), b = keyOf(q);
      if (!a || !b) return !a - !b;
      return sign * (figures ? a - b : a.localeCompare(b, "en", { numeric: true }));
    });
    body.append(...rows);
  }
}

for (const head of document.querySelectorAll("thead th")) {
  if (head.textContent) head.replaceChildren(button(head.textContent, () => sortBy(head)));
}

// Many systems hide scroll bars, and a table may be cut just between two columns.
const overflow = new ResizeObserver((entries) => {
  for (const { target } of entries) target.parentNode.classList.toggle("wide", target.scrollWidth > target.clientWidth);
});
for (const scroll of document.querySelectorAll(".scroll")) overflow.observe(scroll);

// A link opens what is folded around its target, and takes the keyboard there.
function reveal(hash) {
  const target = document.getElementById(hash.slice(1));
  if (!target) return;
  for (let fold = target.closest("details"); fold; fold = fold.parentNode.closest("details")) fold.open = true;
  target.scrollIntoView();
  (target.querySelector(":scope > summary") ?? target).focus({ preventScroll: true });
}

addEventListener("hashchange", () => reveal(location.hash));
addEventListener("click", (event) => {
  const link = event.target.closest("a");
  if (link && link.hash === location.hash) reveal(link.hash);
});
reveal(location.hash);

const root = document.documentElement;
const isDark = () => (root.dataset.theme ? root.dataset.theme === "dark" : matchMedia("(prefers-color-scheme: dark)").matches);
document.querySelector("header").prepend(button("Light / dark", () => {
  root.dataset.theme = isDark() ? "light" : "dark";
}));
