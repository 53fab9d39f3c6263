// The form that makes a filter. Each field is a function from the filter so far to its elements,
// which write into that filter.

const MOST_VALUES_LISTED = 100;
const TIME_UNITS = { days: DAY, hours: HOUR, minutes: MINUTE };

/** Opens the form, and calls `onAdd` with the filter that the reader makes. */
async function openFilterForm(whole, onAdd) {
  const data = { ...whole, ...(await results.rowsOf(whole, ["columns", "has"])) };
  const options = Object.entries(FILTER_KINDS)
    .filter(([, { title, applies = () => true }]) => title && applies(data))
    .map(([kind, { title }]) => [kind, typeof title === "string" ? title : title(data)]);
  const fields = element("div.fields");
  const negation = element("input", { type: "checkbox", name: "not" });
  let filter;

  function showKind(kind) {
    filter = { kind };
    const parts = FILTER_KINDS[kind].fields(data).map((field) => field(filter, fields));
    fields.replaceChildren(...parts);
  }

  showKind(options[0][0]);
  openDialog(
    "Add a filter",
    [
      element("div.controls", select({ label: "By", name: "kind", options, onChange: showKind })),
      fields,
      element(
        "div.controls",
        element("label", negation, "Leave these objects out, and keep the rest"),
      ),
    ],
    () => {
      if (filter.values?.length === 0) return "Tick at least one value.";
      if (filter.first_day > filter.last_day) return "The first day is after the last.";
      if (filter.at_least >= filter.under) return "No number is in that range.";
      onAdd({ ...filter, not: negation.checked || undefined });
    },
  );
}

/** `onApply` may return a sentence on what is missing, and the dialog then stays open. */
function openDialog(title, contents, onApply) {
  const fault = element("p.banner", { hidden: true, role: "alert" });
  const cancel = element("button", "Cancel", { type: "button", onclick: () => dialog.close() });
  const buttons = element("div.controls", element("button.primary", "Apply"), cancel);
  function onsubmit(event) {
    event.preventDefault();
    const missing = onApply();
    if (missing) Object.assign(fault, { textContent: missing, hidden: false });
    else dialog.close();
  }
  const form = element("form", { onsubmit }, element("h2", title), contents, fault, buttons);
  const dialog = element("dialog", { onclose: () => dialog.remove(), ariaLabel: title }, form);
  document.body.append(dialog);
  dialog.showModal();
}

/** A drop-down list for one of the filter's fields. Other fields hear of a change as "renamed". */
function choiceField(label, key, values) {
  return (filter, fields) => {
    filter[key] = values[0];
    function onChange(value) {
      filter[key] = value;
      fields.querySelector(".values")?.dispatchEvent(new Event("renamed"));
    }
    const options = values.map((value) => [value, shortened(value, LONGEST_PROCESS_NAME)]);
    return element("div.controls", select({ label, name: key, options, onChange }));
  };
}

function columnField(data) {
  return choiceField(
    "Column",
    "name",
    data.columns.map((row) => row.name),
  );
}

function statusPairFields(data) {
  const statuses = d3.sort(data.statuses.map((row) => row.status));
  return [choiceField("A", "from", statuses), choiceField("B", "to", statuses)];
}

function checkbox(filter, value, ...label) {
  function onchange(event) {
    const others = filter.values.filter((one) => one !== value);
    filter.values = event.target.checked ? [...others, value] : others;
  }
  const checked = filter.values.includes(value);
  return element("label", element("input", { type: "checkbox", value, checked, onchange }), label);
}

function checkboxesField(values) {
  return (filter) => {
    filter.values = [];
    return element(
      "div.values",
      values.map((value) => checkbox(filter, value, value)),
    );
  };
}

/** Checkboxes for the rows of a query in 21_filter_form.sql, with a search among them all. */
function valuesField({ process }, query, format = String) {
  return (filter) => {
    const boxes = element("div.values");
    const view = { search: "", limit: MOST_VALUES_LISTED };
    let latestTurn = 0;

    async function show() {
      const turn = ++latestTurn;
      const found = await ask("list", { process, queries: [query], name: filter.name, view });
      if (turn !== latestTurn) return;
      const lines = found.table.rows.map(([value, objectCount]) =>
        checkbox(
          filter,
          value,
          element("span", format(value)),
          element("span.hint", count(objectCount)),
        ),
      );
      const moreCount = found.match_count - lines.length;
      if (moreCount) lines.push(hint(`Search to find the other ${count(moreCount)}.`));
      boxes.replaceChildren(...(lines.length ? lines : [hint("Nothing matches.")]));
    }
    function startAgain() {
      filter.values = [];
      showOrExplain(boxes, show);
    }
    function onSearch(change) {
      Object.assign(view, change);
      showOrExplain(boxes, show);
    }

    boxes.addEventListener("renamed", startAgain);
    startAgain();
    return element("div", element("div.controls", searchBox("Search…", view, onSearch)), boxes);
  };
}

/** Takes a label, the input's properties, and what to call with its text, or undefined if it is empty. */
function labelledInput(label, properties, onInput) {
  const oninput = (event) => onInput(event.target.value || undefined);
  return element("label", label, element("input", { ...properties, oninput }));
}

function rangeInputs(onInput) {
  const input = (label, name) =>
    labelledInput(label, { type: "number", step: "any", name }, (text) =>
      onInput(name, text && Number(text)),
    );
  return [input("At least", "at_least"), input("Under", "under")];
}

function rangeField() {
  return (filter) =>
    element(
      "div.controls",
      rangeInputs((name, value) => Object.assign(filter, { [name]: value })),
    );
}

function durationRangeField() {
  return (filter) => {
    const typed = { unit: "days" };
    function onInput(name, value) {
      typed[name] = value;
      for (const bound of ["at_least", "under"]) {
        filter[bound] = typed[bound] && typed[bound] * TIME_UNITS[typed.unit];
      }
    }
    const options = Object.keys(TIME_UNITS).map((unit) => [unit, unit]);
    const onChange = (unit) => onInput("unit", unit);
    return element(
      "div.controls",
      rangeInputs(onInput),
      select({ label: "In", name: "unit", options, onChange }),
    );
  };
}

function datesField() {
  return (filter) => {
    const input = (label, name) =>
      labelledInput(label, { type: "date", name }, (text) =>
        Object.assign(filter, { [name]: text }),
      );
    return element("div.controls", input("First day", "first_day"), input("Last day", "last_day"));
  };
}
