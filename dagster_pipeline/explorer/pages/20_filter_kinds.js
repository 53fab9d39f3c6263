// The kinds of filter, as the reader sees them. ../filters.sql says what each does.

const SPAN_STATES = ["started", "open", "reached", "bypassed", "met", "missed", "late", "at risk"];

/**
 * For each kind, `words` is a function from a filter and the page's data to its label. A kind with a
 * `title` is offered in the form, if it `applies` to the run, and 21_filter_form.js has its `fields`.
 */
const FILTER_KINDS = {
  attribute: {
    title: "Attribute",
    applies: (data) => data.columns.length > 0,
    fields: (data) => [columnField(data), valuesField(data, "attribute_values")],
    words: (filter) => `${filter.name} is ${eitherOf(filter)}`,
  },
  attribute_range: {
    title: "Attribute, as a number",
    applies: (data) => data.columns.length > 0,
    fields: (data) => [columnField(data), rangeField()],
    words: (filter) => `${filter.name} ${rangeWords(filter, plainNumber)}`,
  },
  actor: {
    title: "Owner, now or at the end",
    applies: (data) => data.has[0].has_actor,
    fields: (data) => [valuesField(data, "actor_values")],
    words: (filter) => `owner is ${eitherOf(filter)}`,
  },
  handled_by: {
    title: "Owner, at any time",
    applies: (data) => data.has[0].has_actor,
    fields: (data) => [valuesField(data, "handler_values")],
    words: (filter) => `was with ${eitherOf(filter)}${filter.name ? ` in ${filter.name}` : ""}`,
  },
  weight: {
    title: weightName,
    applies: (data) => data.has[0].has_weight,
    fields: () => [rangeField()],
    words: (filter, data) => `${weightName(data)} ${rangeWords(filter, plainNumber)}`,
  },
  started: datesKind("Start date", "started"),
  finished: datesKind("Finish date", "finished"),
  open_during: datesKind("Open at some time between", "open"),
  state: {
    title: "State: active, stuck or finished",
    fields: (data) => [valuesField(data, "state_values")],
    words: eitherOf,
  },
  alert: {
    title: "Overdue, late or at risk",
    applies: (data) => data.chase.length > 0,
    fields: () => [checkboxesField(["overdue", "late", "at risk"])],
    words: eitherOf,
  },
  status: {
    title: "Status now",
    fields: (data) => [valuesField(data, "status_values")],
    words: (filter) => `now in ${eitherOf(filter)}`,
  },
  ending: {
    title: "Ending",
    fields: (data) => [valuesField(data, "ending_values")],
    words: (filter) => `ended in ${eitherOf(filter)}`,
  },
  cycle: {
    title: "Cycle time, of finished objects",
    fields: () => [durationRangeField()],
    words: (filter) => `cycle time ${rangeWords(filter, duration)}`,
  },
  span: {
    title: "Span or target",
    applies: (data) => data.spans.length > 1 || data.spans.some((span) => span.target),
    fields: (data) => [
      choiceField(
        "Span",
        "name",
        data.spans.map((span) => span.span),
      ),
      checkboxesField(SPAN_STATES),
    ],
    words: (filter) => `${filter.name}: ${eitherOf(filter)}`,
  },
  variant: {
    title: "Whole path (variant)",
    fields: (data) => [valuesField(data, "variant_values", (path) => pathName(path, data))],
    words: (filter, data) => `path is ${pathName(eitherOf(filter), data)}`,
  },
  passes: {
    title: "Passes through a status",
    fields: (data) => [valuesField(data, "visited_values")],
    words: (filter) => `passes ${eitherOf(filter)}`,
  },
  edge: {
    title: "Takes an edge: A, then at once B",
    fields: (data) => statusPairFields(data),
    words: (filter) => `takes ${filter.from} → ${filter.to}`,
  },
  follows: {
    title: "A, and at any later time B",
    fields: (data) => statusPairFields(data),
    words: (filter) => `${filter.from}, later ${filter.to}`,
  },
  twice: {
    title: "Is in a status twice",
    fields: (data) => [valuesField(data, "twice_values")],
    words: (filter) => `twice in ${eitherOf(filter) || "any status"}`,
  },
  level: { words: (filter, data) => `${factorName(data, filter.name)} is ${eitherOf(filter)}` },
  level_then: {
    words: (filter, data) =>
      `${factorName(data, filter.name)} was ${eitherOf(filter)} ${filter.from ? `on entering ${filter.from}` : "at the start"}`,
  },
  first_actor: { words: (filter) => `first owner was ${eitherOf(filter)}` },
  entered: { words: (filter) => `entered ${filter.name} ${dateWords(filter)}` },
  handoff: {
    words: (filter) => `handed from ${filter.from ?? "anyone"} to ${filter.to ?? "anyone"}`,
  },
  bounced: { words: (filter) => `bounced between ${filter.from} and ${filter.to}` },
  wait: {
    words: (filter) => `waited ${rangeWords(filter, duration)} for ${filter.from} → ${filter.to}`,
  },
  all: {
    words: (filter, data) => filter.filters.map((one) => filterWords(one, data)).join(" and "),
  },
};

function datesKind(title, verb) {
  return { title, fields: () => [datesField()], words: (filter) => `${verb} ${dateWords(filter)}` };
}

/** Takes a filter and the page's data. Gives its label, even if someone has mistyped the address. */
function filterWords(filter, data) {
  try {
    const words = FILTER_KINDS[filter.kind].words(filter, data);
    return filter.not ? `not (${words})` : words;
  } catch {
    return JSON.stringify(filter);
  }
}

function eitherOf({ values = [] }) {
  return values.join(" or ");
}

function plainNumber(value) {
  return d3.format(",~f")(value);
}

function rangeWords({ at_least, under }, format) {
  if (at_least == null) return under == null ? "is known" : `under ${format(under)}`;
  if (under == null) return `${format(at_least)} or more`;
  return `${format(at_least)} to under ${format(under)}`;
}

function dateWords({ first_day, last_day }) {
  if (!first_day) return last_day ? `up to ${day(last_day)}` : "at any time";
  if (!last_day) return `from ${day(first_day)}`;
  return first_day === last_day ? `on ${day(first_day)}` : `${day(first_day)} to ${day(last_day)}`;
}
