"use strict";

// Letters that Unicode does not decompose, and typographers' punctuation.
const PLAIN = {
  "ł": "l", "ø": "o", "đ": "d", "ð": "d", "ħ": "h", "æ": "ae", "œ": "oe", "ς": "σ",
  "‘": "'", "’": "'", "–": "-", "—": "-",
};

// Text without its case, width or accents, and with katakana as hiragana.
function fold(text) {
  return text
    .normalize("NFKD").toUpperCase().toLowerCase()
    .replace(/[\u0300-\u036f\u05b0-\u05bd\u064b-\u065f\u200c\u200d]/g, "")
    .replace(/[\u30a1-\u30f6]/g, (kana) => String.fromCharCode(kana.charCodeAt(0) - 0x60))
    .replace(/[^\0-\x7f]/g, (letter) => PLAIN[letter] ?? letter);
}

const box = document.getElementById("search");
const items = [...document.querySelectorAll(".item")].map((item) => [item, fold(item.dataset.search)]);

function search() {
  const words = fold(box.value).split(/\s+/).filter(Boolean);
  const status = document.querySelector("nav :checked").id;
  let found = 0;
  for (const [item, text] of items) {
    item.hidden = !words.every((word) => text.includes(word));
    found += !item.hidden && (status === "all" || item.classList.contains(status));
  }
  for (const section of document.querySelectorAll("section")) {
    section.hidden = !section.querySelector(".item:not([hidden])");
  }
  document.getElementById("found").textContent = words.length ? `${found || "Nothing"} found` : "";
}

// Empty cells go last in either direction, and so do the outcomes of rejected and poked logs.
function sort(heading) {
  const isOutcome = heading.classList.contains("outcome");
  const before = heading.getAttribute("aria-sort");
  const descending = before ? before === "ascending" : isOutcome;
  for (const other of heading.parentElement.cells) other.removeAttribute("aria-sort");
  heading.setAttribute("aria-sort", descending ? "descending" : "ascending");
  const body = heading.closest("table").tBodies[0];
  const rows = [...body.rows].map((row) => ({
    row,
    rank: Number(row.cells[heading.cellIndex].dataset.rank),
    rejected: isOutcome && !row.matches(".ok:not(.poked)"),
  }));
  rows.sort((a, b) => a.rejected - b.rejected || !a.rank - !b.rank || (a.rank - b.rank) * (descending ? -1 : 1));
  body.replaceChildren();
  for (const { row } of rows) body.append(row);
}

for (const heading of document.querySelectorAll("th")) heading.addEventListener("click", () => sort(heading));
document.querySelector("header").addEventListener("input", search);
box.hidden = false;
search();
