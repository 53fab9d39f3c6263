// Tables that the reader can sort, search, page through and download.

const USUAL_PAGE_ROWS = 10;
const SEARCH_DELAY_MILLISECONDS = 150;
const LONGEST_CHOICE = 40;

/**
 * Takes rows and a list of columns, and skips any column that is false. A column has:
 * - `title`
 * - `key`: the field of the row that it shows and sorts by
 * - `format` (optional): a function from the value and its row to text or elements
 * - `kind` (optional): "number" aligns right, "text" left, and "long" takes more room
 * - `sortKey` (optional): another field to sort by
 * - `hasChoice` (optional): adds a drop-down list that keeps the rows with one value, in any letter case
 *
 * `search` adds a search box with that prompt. `whenEmpty` is a sentence to show in place of a
 * table that has no rows. `list` is { noun, tableName, pageRows }, for the rows of a query that ends
 * in `limit $list_rows`. Those are paged and can be downloaded, and the explorer has them all.
 */
function table(rows, columnList, { search, whenEmpty, list } = {}) {
  if (!rows.length && whenEmpty) return empty(whenEmpty);
  const columns = columnList
    .filter(Boolean)
    .map((column) => ({ ...column, kind: column.kind ?? kindOfValues(rows, column.key) }));
  const pageRows = list ? (list.pageRows ?? USUAL_PAGE_ROWS) : rows.length;
  const source = list ? results.listOf(rows) : listInPage(rows);
  const view = recalledView(rows, columns);
  const body = element("tbody");
  const pager = element("span.pager");
  const choices = element("span.choices");
  let latestTurn = 0;

  async function show() {
    const turn = ++latestTurn;
    body.ariaBusy = "true";
    const wanted = choices.hasChildNodes() ? [] : columns.filter((column) => column.hasChoice);
    const found = await source.page({ ...view, limit: pageRows, choices: wanted.map(keyOf) });
    if (turn !== latestTurn) return;
    body.ariaBusy = null;
    if (!found.rows.length && view.offset > 0) return change({});
    choices.append(...wanted.map((column) => exactChoice(column, found.choices, view, change)));
    const lines = found.rows.map((row) => tableLine(row, columns));
    body.replaceChildren(...(lines.length ? lines : [noMatchLine(columns, source.isCut)]));
    const focused = pager.contains(document.activeElement) && document.activeElement.name;
    pager.replaceChildren(...pagerParts(view.offset, pageRows, found.matchCount, change));
    if (focused)
      (
        pager.querySelector(`[name=${focused}]:enabled`) ?? pager.querySelector(":enabled")
      )?.focus();
  }

  function change(fields) {
    Object.assign(view, { offset: 0 }, fields);
    if (rows.origin) remember(rows.origin.query, JSON.stringify(view));
    showOrExplain(body, show);
  }

  showOrExplain(body, show);
  const download = element("button", "Download CSV", { onclick: () => source.download(view) });
  return element(
    "div",
    search && element("div.controls", searchBox(search, view, change), choices),
    element(
      list ? "div.table" : "div.table.scrolling",
      element("table", tableHead(columns, view, change), body),
    ),
    list && element("div.controls.list", pager, download),
    list && source.isCut && leftOut(rows, list.noun, list.tableName),
  );
}

function keyOf(column) {
  return column.key;
}

/** What the reader has picked. The rows of a query keep that in the address, under its name. */
function recalledView(rows, columns) {
  const view = { search: "", exact: {}, sort: null, is_descending: false, offset: 0 };
  const kept = rows.origin && recalled(rows.origin.query);
  try {
    Object.assign(view, JSON.parse(kept ?? "{}"));
  } catch {
    // An address that was cut short shows the table as it usually is.
  }
  if (!columns.some((column) => (column.sortKey ?? column.key) === view.sort)) view.sort = null;
  return view;
}

function kindOfValues(rows, key) {
  return rows.some((row) => typeof row[key] === "number") ? "number" : "text";
}

function tableLine(row, columns) {
  const cells = columns.map(({ key, format, kind }) =>
    element(`td.${kind}`, element("div", format ? format(row[key], row) : row[key])),
  );
  return element("tr", cells);
}

function noMatchLine(columns, isCut) {
  const text = isCut
    ? "Nothing matches among the rows in this file. `statusflow explore` searches all."
    : "Nothing matches.";
  return element("tr", element("td", { colSpan: columns.length }, text));
}

/** A click on a title sorts by it, descending at first and then ascending. */
function tableHead(columns, view, change) {
  const headings = columns.map(({ title, key, sortKey: sort = key, kind }) => {
    const heading = element(`th.${kind}`, element("button", title, { onclick }));
    const mark = () => {
      heading.ariaSort = view.is_descending ? "descending" : "ascending";
    };
    function onclick() {
      change({ sort, is_descending: heading.ariaSort !== "descending" });
      for (const other of headings) other.ariaSort = null;
      mark();
    }
    if (view.sort === sort) mark();
    return heading;
  });
  return element("thead", element("tr", headings));
}

function searchBox(placeholder, view, change) {
  let timer;
  function oninput(event) {
    clearTimeout(timer);
    timer = setTimeout(() => change({ search: event.target.value }), SEARCH_DELAY_MILLISECONDS);
  }
  const properties = { type: "search", placeholder, ariaLabel: placeholder, value: view.search };
  return element("input", { ...properties, oninput });
}

function exactChoice({ title, key }, valuesByKey, view, change) {
  const chosen = view.exact[key];
  const spellings = [...valuesByKey[key], ...(chosen == null ? [] : [chosen])];
  const values = d3.sort(new Map(spellings.map((value) => [value.toLowerCase(), value])).values());
  const options = [
    ["", "all"],
    ...values.map((value) => [value, shortened(value, LONGEST_CHOICE)]),
  ];
  const onChange = (value) => change({ exact: { ...view.exact, [key]: value || undefined } });
  return select({ label: title, name: key, options, chosen, onChange });
}

function pagerParts(offset, pageRows, matchCount, change) {
  if (matchCount <= pageRows) return [counted(matchCount, "row")];
  const turnTo = (text, to) => {
    const disabled = to < 0 || to >= matchCount;
    return element("button", text, { name: text, disabled, onclick: () => change({ offset: to }) });
  };
  const last = Math.min(offset + pageRows, matchCount);
  return [
    turnTo("Previous", offset - pageRows),
    `${count(offset + 1)} to ${count(last)} of ${count(matchCount)}`,
    turnTo("Next", offset + pageRows),
  ];
}
