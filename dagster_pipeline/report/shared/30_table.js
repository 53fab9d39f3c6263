// Tables that the reader can sort and search.

/**
 * Takes rows and a list of columns, and skips any column that is false. A column has:
 * - `title`
 * - `key`: the field of the row that it shows and sorts by
 * - `format` (optional): a function from the value and its row to text or elements
 * - `kind` (optional): "number" aligns right, "text" left, and "long" wraps
 *
 * `search` adds a search box with that prompt. `whenEmpty` is a sentence to show in place of a
 * table that has no rows.
 */
function table(rows, columnList, { search, whenEmpty } = {}) {
  if (!rows.length && whenEmpty) return empty(whenEmpty);
  const columns = columnList
    .filter(Boolean)
    .map((column) => ({ ...column, kind: column.kind ?? kindOfValues(rows, column.key) }));
  const lines = rows.map((row) => tableLine(row, columns));
  const noMatch = element("tr", element("td", { colSpan: columns.length }, "Nothing matches."));
  const body = element("tbody");
  let searchWords = [];

  function fillBody() {
    const matches = lines.filter((line) => searchWords.every((word) => line.text.includes(word)));
    if (matches.length) body.replaceChildren(...matches.map((line) => line.tableRow));
    else body.replaceChildren(noMatch);
  }

  function onSort(key, order) {
    lines.sort((first, second) => compareNullsLast(first.row[key], second.row[key], order));
    fillBody();
  }

  function onSearch(text) {
    searchWords = text.toLowerCase().split(/\s+/);
    fillBody();
  }

  fillBody();
  return element(
    "div",
    search && searchBox(search, onSearch),
    element("div.table", element("table", tableHead(columns, onSort), body)),
  );
}

function kindOfValues(rows, key) {
  return rows.some((row) => typeof row[key] === "number") ? "number" : "text";
}

/** A row together with its element, and with the text that a search looks in. */
function tableLine(row, columns) {
  const cells = columns.map(({ key, format, kind }) => {
    const content = format ? format(row[key], row) : row[key];
    return element(`td.${kind}`, content);
  });
  const text = cells.map((cell) => cell.textContent).join(" ");
  return { row, tableRow: element("tr", cells), text: text.toLowerCase() };
}

/** A click on a title calls `onSort` with its key and "descending", then with "ascending". */
function tableHead(columns, onSort) {
  const headings = columns.map(({ title, key, kind }) => {
    const heading = element(`th.${kind}`, element("button", title, { onclick }));
    function onclick() {
      const order = heading.ariaSort === "descending" ? "ascending" : "descending";
      for (const other of headings) other.ariaSort = null;
      heading.ariaSort = order;
      onSort(key, order);
    }
    return heading;
  });
  return element("thead", element("tr", headings));
}

function compareNullsLast(first, second, order) {
  if (first == null && second == null) return 0;
  if (first == null) return 1;
  if (second == null) return -1;
  return order === "ascending" ? d3.ascending(first, second) : d3.descending(first, second);
}

function searchBox(placeholder, onSearch) {
  const oninput = (event) => onSearch(event.target.value);
  const input = element("input", { type: "search", placeholder, ariaLabel: placeholder, oninput });
  return element("div.controls", input);
}
