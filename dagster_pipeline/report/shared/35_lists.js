// Searching, sorting and downloading rows that the page holds. explorer/lists.py does the same for
// those that it does not.

const ISO_TIME = /^\d{4}-\d\d-\d\d(T\d\d:\d\d:\d\d)?$/;
// A spreadsheet runs a cell that starts so, unless it is a plain number.
const FORMULA = /^(\s*[=+\-@]|[\t\r])/;
const PLAIN_NUMBER = /^[+-]?\d+(\.\d+)?$/;
const EXCEL_UTF_8_MARK = "\ufeff";

/** Takes rows. Gives what a table needs of them: `page` and `download` each take its view. */
function listInPage(rows) {
  return {
    isCut: rows[0]?.total > rows.length,
    page(view) {
      const matches = matchingRows(rows, view);
      const valuesOf = (key) => [key, rows.map((row) => row[key]).filter((value) => value != null)];
      return {
        rows: matches.slice(view.offset, view.offset + view.limit),
        matchCount: matches.length,
        choices: Object.fromEntries(view.choices.map(valuesOf)),
      };
    },
    download(view) {
      const text = EXCEL_UTF_8_MARK + csvText(matchingRows(rows, view), Object.keys(rows[0]));
      const href = URL.createObjectURL(new Blob([text], { type: "text/csv" }));
      element("a", { href, download: `${rows.origin?.query ?? "rows"}.csv` }).click();
    },
  };
}

function matchingRows(rows, { search, exact, sort, is_descending }) {
  const patterns = search.toLowerCase().split(/\s+/).filter(Boolean).map(wordPattern);
  const picked = Object.entries(exact).filter(([, value]) => value != null);
  const matches = rows.filter(
    (row) =>
      picked.every(([key, value]) => row[key]?.toLowerCase() === value.toLowerCase()) &&
      patterns.every((pattern) => pattern.test(searchedText(row))),
  );
  if (!sort) return matches;
  const compare = is_descending ? d3.descending : d3.ascending;
  const known = matches.filter((row) => row[sort] != null);
  known.sort((first, second) => compare(first[sort], second[sort]));
  return [...known, ...matches.filter((row) => row[sort] == null)];
}

/** A search looks in texts, and not in dates or amounts. */
function searchedText({ url: _, ...row }) {
  const isText = (value) => typeof value === "string" && !ISO_TIME.test(value);
  return Object.values(row).filter(isText).join(" ").toLowerCase();
}

/** A number matches only as a whole, so that 20 finds INC-0020 and not 2016. */
function wordPattern(word) {
  const before = /^\d/.test(word) ? "(^|\\D)0*" : "";
  const after = /\d$/.test(word) ? "(\\D|$)" : "";
  return new RegExp(before + word.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&") + after);
}

function csvText(rows, allKeys) {
  const keys = allKeys.filter((key) => key !== "total" && key !== "attributes");
  const attributes = rows.map((row) => new Map(attributePairs(row.attributes)));
  const names = d3.sort(new Set(attributes.flatMap((values) => [...values.keys()])));
  const titles = names.map((name) => (keys.includes(name) ? `${name} (attribute)` : name));
  const lines = rows.map((row, index) => [
    ...keys.map((key) => row[key]),
    ...names.map((name) => attributes[index].get(name)),
  ]);
  return d3.csvFormatRows([[...keys, ...titles], ...lines].map((line) => line.map(csvCell)));
}

function csvCell(value) {
  if (typeof value !== "string") return value;
  if (ISO_TIME.test(value)) return value.replace("T", " ");
  return FORMULA.test(value) && !PLAIN_NUMBER.test(value) ? `'${value}` : value;
}
