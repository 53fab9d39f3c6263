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

function setFilters(name, filters) {
  goTo(addressWith({ [name]: filterTexts(filters) }));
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
  const days = whole.weeks.map((week) => week.period_start_date);
  const choice = { way: filters.length ? "rest" : "periods", firstDay: days[days.length >> 1] };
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
    if (choice.way === "own") sides.against = filters;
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
      filters.length > 0 && radio("rest", "The selected objects with all the others"),
      radio("periods", "Those that started from this day on, with those before"),
      element("div.controls.indented", date),
      radio("own", "Two selections, each with filters that I then give it"),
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
    if (!found.length) {
      goTo(
        addressWith(
          { process, page: "objects", object_list: JSON.stringify({ search: name }) },
          [],
        ),
      );
    } else if (found[0].process === process) {
      goTo(objectAddress(found[0].object_id));
    } else {
      goTo(addressWith({ process: found[0].process, object: found[0].object_id }, []));
    }
  }
  function onsubmit(event) {
    event.preventDefault();
    showOrExplain(document.querySelector("#subtitle"), find);
  }
  return element("form.controls", { onsubmit, role: "search" }, input);
}
