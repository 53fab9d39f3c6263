// Building elements. Text is only ever added as text nodes, so users' text cannot become markup.
function h(tag, ...contents) {
  const [name, ...classes] = tag.split(".");
  const element = document.createElement(name);
  element.classList.add(...classes);
  for (const content of contents.flat(Infinity)) {
    if (content?.constructor === Object) Object.assign(element, content);
    else if (content || content === 0) element.append(content);
  }
  return element;
}

const hint = (...text) => h("p.hint", text);
const empty = (reason) => h("p.empty", reason);
const bold = (text) => h("b", text);
const tag = (kind, text) => h(`span.tag.${kind}`, text);
const part = (title, explanation, ...contents) => h("div", h("h3", title), explanation && hint(explanation), contents);
const figures = (pairs) => h("div.figures", pairs.filter(Boolean).map(([value, name]) => h("div", bold(value), h("span", name))));

function legend(entries) {
  return h("div.legend", entries.map(([colour, name]) => h("span", h("i", { style: `background: ${colour}` }), name)));
}

function select(label, name, options, onChange) {
  const choices = options.map(([value, text]) => h("option", { value }, text));
  return h("label", label, h("select", { name, onchange: (event) => onChange(event.target.value) }, choices));
}

// Says what a list leaves out, from the `total` column of its query.
function leftOut(rows, noun, table) {
  const total = rows[0]?.total;
  return total > rows.length && hint(`These are ${count(rows.length)} of ${count(total)} ${noun}; all are in ${table}.`);
}

// A sortable table. A column is [title, key, format, class]; `format` gets the value and its row.
function table(rows, columns, { search } = {}) {
  const body = h("tbody");
  const kind = ([, key, , own]) => own ?? (rows.some((row) => typeof row[key] === "number") ? "number" : "text");
  const kinds = columns.map(kind);
  const lines = rows.map((row) => {
    const cells = columns.map(([, key, format], index) => h(`td.${kinds[index]}`, format ? format(row[key], row) : row[key]));
    return { row, element: h("tr", cells), text: cells.map((cell) => cell.textContent).join(" ").toLowerCase() };
  });
  let words = [];
  const none = h("tr", h("td", { colSpan: columns.length }, "Nothing matches."));
  function fill() {
    const shown = lines.filter((line) => words.every((word) => line.text.includes(word)));
    body.replaceChildren(...(shown.length ? shown.map((line) => line.element) : [none]));
  }
  const heads = columns.map(([title, key], index) => {
    const head = h(`th.${kinds[index]}`, h("button", title, { onclick() {
      const order = head.ariaSort === "descending" ? "ascending" : "descending";
      for (const other of heads) other.ariaSort = other === head ? order : null;
      lines.sort((a, b) => (a.row[key] == null) - (b.row[key] == null) || d3[order](a.row[key], b.row[key]));
      fill();
    } }));
    return head;
  });
  fill();
  const oninput = (event) => {
    words = event.target.value.toLowerCase().split(/\s+/);
    fill();
  };
  return h("div",
    search && h("div.controls", h("input", { type: "search", placeholder: search, ariaLabel: search, oninput })),
    h("div.table", h("table", h("thead", h("tr", heads)), body)));
}
