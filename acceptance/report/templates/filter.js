const form = document.querySelector("form.filter");
const { text: field, verdict: choice, count } = form.elements;
const rows = [...document.querySelectorAll(".grid tbody tr")].map((row) => ({
  row,
  host: row.cells[0].textContent,
  ids: `${row.cells[0].textContent} ${row.dataset.ids}`.toLowerCase(),
  text: row.dataset.text.toLowerCase(),
}));

// A term is a word, or a word with its number: "GPU 3" is neither GPU 30 nor the host gpu3.
// A word matches where a word begins. A name, a serial or an id also matches in its middle.
function matcher(term) {
  const numbered = term.match(/^([\p{L}_]*) ?(\d{1,3})$/u);
  const literal = term.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&");
  const start = /^[a-z0-9]/.test(term) ? "(?:^|[^a-z0-9])" : "";
  const pattern = new RegExp(start + (numbered ? `${numbered[1]} ?${numbered[2]}(?!\\d)` : literal));
  const inside = /\d/.test(term) && term.length > 2;
  return ({ ids, text }) =>
    pattern.test(text) || (!term.includes(" ") && (inside ? ids.includes(term) : pattern.test(ids)));
}

function filter() {
  const typed = field.value.normalize("NFKC").toLowerCase().replace(/[\s,]+/g, " ");
  const terms = (typed.match(/[\p{L}_]+ \d{1,3}(?= |$)|\S+/gu) ?? []).map(matcher);
  const shown = new Set();
  for (const own of rows) {
    const fits = ["", own.row.dataset.verdict].includes(choice.value) && terms.every((term) => term(own));
    own.row.hidden = !fits;
    if (fits) shown.add(own.host);
  }
  for (const line of document.querySelectorAll("[data-host]")) {
    line.hidden = !shown.has(line.dataset.host);
  }
  count.value = count.dataset.phrase.replace("#", shown.size);
}

// The address holds the filter, so Back, a reload and a copied link all show the same rows.
function restore() {
  const asked = new URLSearchParams(location.search);
  field.value = asked.get("text") ?? "";
  choice.value = asked.get("verdict") ?? "";
  filter();
}

form.addEventListener("input", () => {
  filter();
  const address = new URL(location);
  address.search = new URLSearchParams([...new FormData(form)].filter(([, value]) => value));
  history.replaceState(null, "", address);
});
form.addEventListener("submit", (event) => event.preventDefault());
addEventListener("pageshow", restore);
addEventListener("popstate", restore);
form.hidden = false;
