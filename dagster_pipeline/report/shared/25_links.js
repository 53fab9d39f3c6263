// What leads on to objects. That takes the explorer, so in the file these give their content alone.
// explorer/filters.sql has the kinds of filter.

const OPEN_FILTER = oneOf("state", "active", "stuck");

/** Takes "filter" or "against", and the filters that this side is to have from now on. */
function setFilters(name, filters) {
  goTo(addressWith({ [name]: filterTexts(filters) }));
}

/** Takes filters, and narrows the view by them. */
function addFilters(...filters) {
  if (results.isLive) setFilters("filter", [...filtersInAddress(), ...filters]);
}

/** Takes content, and the filters that a click on it adds. */
function filterButton(content, ...filters) {
  if (!results.isLive) return content;
  const onclick = () => addFilters(...filters);
  return element("button.filter", { onclick, title: "Show only these objects" }, content);
}

/** Takes the page's data and further filters. Gives the address of the list of those objects. */
function objectsAddress(data, ...filters) {
  const filter = filterTexts([...data.filters, ...filters]);
  return addressWith({ process: data.process, filter, page: "objects" }, []);
}

/** Takes the page's data, a number as text, and the filters that pick its objects out of the data's. */
function toObjects(data, text, ...filters) {
  if (!results.isLive || text === MISSING) return text;
  return element("a.objects", { href: objectsAddress(data, ...filters) }, text);
}

/** Takes the page's data and a function from a row to filters. Gives a `format` for a count of objects. */
function countOfObjects(data, filtersOf) {
  return (value, row) => toObjects(data, count(value), ...filtersOf(row));
}

/** Takes an object's id. Gives the address of its page. */
function objectAddress(objectId) {
  return addressWith({ object: objectId }, SELECTION_PARTS);
}

/** Takes an id, and a row that may have its `url`. In the explorer it leads to the object's page. */
function objectLink(objectId, { url } = {}) {
  if (results.isLive) return element("a", { href: objectAddress(objectId) }, objectId);
  return url ? element("a", { href: url, rel: "noreferrer" }, objectId) : objectId;
}

/** Takes a kind of filter and its values. Gives that filter. */
function oneOf(kind, ...values) {
  return { kind, values };
}

/** Takes the first day of a week, as ISO text. Gives the days for a filter of dates. */
function weekFrom(firstDay) {
  return { first_day: firstDay, last_day: isoDay(d3.utcDay.offset(toDate(firstDay), 6)) };
}
