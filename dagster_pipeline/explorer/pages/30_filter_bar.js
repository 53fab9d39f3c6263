// The bar that shows the filters in force, and the ways to add one, to compare and to find an object.

const LONGEST_CHIP = 70;

function isComparing() {
  return recalled("compare") != null;
}

/** Takes the filters in force. Gives those that they are compared with: by default, all the rest. */
function comparedWith(filters) {
  const against = filtersInAddress("against");
  if (against.length || !filters.length) return against;
  return [{ kind: "all", filters, not: true }];
}

/** Gives a line for the selection, and while comparing, one more for the other side. */
function filterLines(whole) {
  const filters = filtersInAddress();
  const onCompare = () => openCompareForm(whole, filters);
  const onStop = () => goTo(addressWith({ compare: null, against: null }));
  const isOnOverview = !recalled("page") && !recalled("object");
  return [
    filterLine(whole, "filter", {
      side: isComparing() && "A",
      whenNone: "All objects",
      filters,
      button:
        !isComparing() && isOnOverview && element("button", "Compare", { onclick: onCompare }),
    }),
    isComparing() &&
      filterLine(whole, "against", {
        side: "B",
        whenNone: filters.length ? "All the others" : "All objects",
        filters: comparedWith(filters),
        button: element("button", "Stop comparing", { onclick: onStop }),
      }),
  ].filter(Boolean);
}

function filterLine(whole, name, { side, whenNone, filters, button }) {
  const own = filtersInAddress(name);
  const chips = own.map((filter) => {
    const words = filterWords(filter, whole);
    const onclick = () =>
      setFilters(
        name,
        own.filter((other) => other !== filter),
      );
    const remove = element("button", "×", { onclick, ariaLabel: `Remove the filter: ${words}` });
    return element("span.chip", { title: words }, shortened(words, LONGEST_CHIP), remove);
  });
  const total = element("span.total");
  const onAdd = (filter) => setFilters(name, [...own, filter]);
  const onclick = () => showOrExplain(total, () => openFilterForm(whole, onAdd));
  showOrExplain(total, () => showTotal(total, { ...whole, filters }));
  return element(
    `div.filters.${name}`,
    side && tag(side === "A" ? "bad" : "good", side),
    chips.length ? chips : element("span.hint", whenNone),
    element("button", "Add a filter", { onclick }),
    own.length > 1 && element("button", "Clear", { onclick: () => setFilters(name, []) }),
    button,
    total,
  );
}

async function showTotal(holder, data) {
  const [{ object_count: allCount }] = data.objects;
  let text = counted(allCount, "object");
  if (isFiltered(data)) {
    const { selection } = await results.rowsOf(data, ["selection"], {
      signal: viewInProgress.signal,
    });
    text = `${count(selection[0].object_count)} of ${text}`;
  }
  holder.replaceChildren(toObjects(data, text));
}

function openCompareForm(whole, filters) {
  const arrivedSince = d3.cumsum(whole.weeks, (week) => week.arrived_count); // The latest is first.
  const middleWeek = whole.weeks[d3.bisectLeft(arrivedSince, arrivedSince.at(-1) / 2)];
  const choice = {
    way: filters.length ? "rest" : "periods",
    firstDay: middleWeek?.period_start_date,
  };
  function radio(way, ...label) {
    const onchange = () => Object.assign(choice, { way });
    const input = { type: "radio", name: "way", value: way, checked: way === choice.way, onchange };
    return element("div.controls", element("label", element("input", input), label));
  }
  const date = labelledInput(
    "",
    { type: "date", name: "first_day", value: choice.firstDay ?? "" },
    (firstDay) => Object.assign(choice, { firstDay }),
  );

  function onApply() {
    const sides = { filter: filters, against: [] };
    if (choice.way === "periods") {
      if (!choice.firstDay) return "Pick a day.";
      const dayBefore = isoDay(d3.utcDay.offset(toDate(choice.firstDay), -1));
      sides.filter = [...filters, { kind: "started", first_day: choice.firstDay }];
      sides.against = [...filters, { kind: "started", last_day: dayBefore }];
    }
    const [filter, against] = [filterTexts(sides.filter), filterTexts(sides.against)];
    goTo(addressWith({ filter, against, compare: "on" }));
    scrollTo(0, 0);
  }

  openDialog(
    "Compare",
    [
      radio(
        "rest",
        "The selection with all other objects, or with a second selection that I then make",
      ),
      radio("periods", "Those that started from this day on, with those before"),
      element("div.controls.indented", date),
    ],
    onApply,
  );
}

/** An id leads to its object's page, in whichever process. Other text searches the list of all. */
function objectFinder() {
  const input = element("input", {
    type: "search",
    name: "find",
    placeholder: "Find an object by id",
  });
  input.ariaLabel = input.placeholder;
  async function find() {
    const name = input.value.trim();
    const process = chosenProcess();
    const { found } = await results.rowsOf({ process, filters: [] }, ["found"], { name });
    const [match = { process }] = found;
    const page = match.is_whole
      ? { object: match.object_id }
      : { page: "objects", object_list: JSON.stringify({ search: name }) };
    const kept = match.is_whole && match.process === process ? SELECTION_PARTS : [];
    goTo(addressWith({ process: match.process, ...page }, kept));
  }
  function onsubmit(event) {
    event.preventDefault();
    showOrExplain(document.querySelector("#subtitle"), find);
  }
  return element("form.controls", { onsubmit, role: "search" }, input);
}
