// One object: where it stands, what lies ahead, its stays beside the usual waits, and its owners.

const OBJECT_QUERIES = [
  "object",
  "outlook",
  "next",
  "horizons",
  "object_spans",
  "stays",
  "holders",
];
const TIMELINE_ROW_HEIGHT = 24;
const TIMELINE_PAGE_ROWS = 50;
// A stay is marked by the highest of these percentiles of its status that it has outlasted.
const LONG_STAYS = [
  { key: "p95_seconds", kind: "bad", colour: COLOUR.red, name: "longer than 95%" },
  { key: "p85_seconds", kind: "warn", colour: COLOUR.orange, name: "longer than 85%" },
];
const USUAL_STAY = { colour: COLOUR.sky, name: "not unusual" };

async function objectPage(whole, name, signal) {
  const rows = await results.rowsOf(whole, OBJECT_QUERIES, { name, signal });
  const [object] = rows.object;
  const heading = element("h2", name);
  if (!object) return element("section", heading, empty("This process has no such object."));
  const stays = rows.stays.map((stay) => ({ ...stay, mark: stayMark(stay) }));
  return element(
    "section",
    { id: "object" },
    heading,
    objectFacts(whole, object, rows.outlook[0]),
    ["active", "stuck"].includes(object.state) && objectOutlook(whole, object, rows),
    timeline(stays, whole.run),
    sideBySide(
      rows.holders.some((row) => row.actor) && objectOwners(rows.holders),
      rows.object_spans.length > 0 && objectSpans(rows.object_spans),
    ),
  );
}

function objectFacts(data, object, outlook) {
  const facts = [
    ["Owner", object.actor],
    [weightName(data), object.weight == null ? null : plainNumber(object.weight)],
    ...attributePairs(object.attributes),
  ].filter(([, value]) => value != null);
  return [
    element(
      "p",
      stateTag(object.state),
      " in ",
      bold(object.status),
      outlook?.url && [
        " · ",
        element("a", { href: outlook.url, rel: "noreferrer" }, "Open it in its system"),
      ],
    ),
    element(
      "p",
      facts.map(([label, value], index) => [index > 0 && " · ", `${label}: `, bold(value)]),
    ),
    figures([
      [day(object.started_at), object.is_start_known ? "started" : "first seen"],
      object.finished_at && [
        object.is_finish_untimed ? "Date unknown" : day(object.finished_at),
        `ended in ${object.ending_status}`,
      ],
      object.deleted_at && [day(object.deleted_at), "left the source"],
      object.cycle_seconds != null && [duration(object.cycle_seconds), "from start to finish"],
      object.age_seconds != null && [duration(object.age_seconds), "in its status so far"],
      data.cycle[0]?.p50_seconds != null && [
        duration(data.cycle[0].p50_seconds),
        "median cycle time of all",
      ],
    ]),
  ];
}

function objectOutlook(data, object, { outlook: [outlook], next, horizons }) {
  if (!outlook) return part("Outlook", null, whyEmpty(data, "forecast"));
  const sentence = (topic, text) => element("div", bold(topic), ": ", text);
  const likely = (rows, words) => `${rows.map(words).join(", ")}.`;
  const statuses = next.length ? next : [outlook].filter((row) => row.next_status);
  return part(
    "Outlook",
    null,
    element(
      "div.sentences",
      sentence(outlook.reason ? "Chase it" : "No need to chase it", `${chaseReason(outlook)}.`),
      sentence(
        "Never moves again",
        `${percent(outlook.stuck_probability)} likely, ${stuckReason(outlook)}.`,
      ),
      statuses.length > 0 &&
        sentence(
          "Next",
          likely(statuses, (row) => `${row.next_status} (${percent(row.probability)})`),
        ),
      sentence("Finish", finishWords(outlook)),
      horizons.length > 0 &&
        sentence(
          "Chance to finish",
          likely(
            horizons,
            (row) =>
              `${percent(row.finish_probability)} within ${counted(row.horizon_days, "day")}`,
          ),
        ),
      object.success_probability != null && sentence("Success", successWords(object)),
    ),
  );
}

function chaseReason({ reason, age_seconds, status, limit_seconds, declared_limit }) {
  if (reason) return reason;
  const waited = `it has been in ${status} for ${duration(age_seconds)}`;
  if (declared_limit) return `${waited}, and the limit is ${declared_limit}`;
  if (limit_seconds == null) return `${waited}, and that status has no limit`;
  return `${waited}, and 90% of those that leave do so within ${duration(limit_seconds)}`;
}

function stuckReason({ status, never_moves_share, predictors_used }) {
  const start = `against ${percent(never_moves_share)} for an object that has just entered ${status}`;
  return `${start}. That goes by how long it has waited${predictors_used ? `, and by ${predictors_used}` : ""}`;
}

function finishWords({ finish_p10_at, finish_p50_at, finish_p90_at }) {
  if (!finish_p50_at)
    return "No date can be given: it may well never finish, or take longer than the history covers.";
  const range = finish_p90_at
    ? `and 80% likely between ${day(finish_p10_at)} and ${day(finish_p90_at)}`
    : "but it may take much longer";
  return `As likely as not by ${day(finish_p50_at)}, ${range}.`;
}

function successWords({ success_probability, has_succeeded, expected_value }) {
  if (has_succeeded) return "It has succeeded already.";
  const worth = expected_value == null ? "" : `, for an expected ${amount(expected_value)}`;
  return `${percent(success_probability)} likely${worth}.`;
}

function entryWords({ step, entered_at, is_start_known }) {
  if (is_start_known) return moment(entered_at);
  return step === 1 ? `by ${moment(entered_at)}` : "not known";
}

function stayMark(stay) {
  const isOutlasted = ({ key }) => stay[key] != null && stay.seconds > stay[key];
  return LONG_STAYS.find(isOutlasted) ?? USUAL_STAY;
}

function timeline(stays, run) {
  const took = (seconds, stay) => [duration(seconds), stay.is_open && " so far"];
  const verdict = (_, { mark }) => mark.kind && tag(mark.kind, mark.name);
  const status = (name, { suggested_status }) => [
    name,
    suggested_status && [" ", tag("warn", "probably a recording error")],
  ];
  const columns = [
    { title: "Step", key: "step", kind: "text" },
    { title: "Status", key: "status", format: status, kind: "long" },
    { title: "Entered", key: "entered_at", format: (_, stay) => entryWords(stay) },
    stays.some((stay) => stay.actor) && { title: "Owner then", key: "actor" },
    { title: "Took", key: "seconds", format: took, kind: "number" },
    { title: "Half take up to", key: "p50_seconds", format: duration, kind: "number" },
    { title: "85% up to", key: "p85_seconds", format: duration, kind: "number" },
    {
      title: "Against the usual",
      key: "p95_seconds",
      format: verdict,
      kind: "text",
      sortKey: "times_usual",
    },
  ];
  const isLong = stays.length > TIMELINE_PAGE_ROWS;
  return part(
    "Timeline",
    "Each bar is a stay. The dark tick is where half of the stays in that status would have ended.",
    legend([USUAL_STAY, ...d3.reverse(LONG_STAYS)]),
    timelineChart(stays, run),
    table(stays, columns, { list: isLong && { pageRows: TIMELINE_PAGE_ROWS } }),
  );
}

function timelineChart(stays, run) {
  const statuses = [...new Set(stays.map((stay) => stay.status))];
  const start = (stay) => toDate(stay.entered_at);
  const end = (stay) => toDate(stay.left_at ?? (stay.is_open ? run.as_of : stay.entered_at));
  const usualEnd = (stay) => d3.utcSecond.offset(start(stay), stay.p50_seconds);
  const lastEnd = d3.max([...stays.map(end), d3.utcMinute.offset(start(stays[0]), 1)]);
  const ticked = stays.filter(
    (stay) => stay.seconds != null && stay.p50_seconds != null && usualEnd(stay) <= lastEnd,
  );
  const title = (stay) =>
    `${stay.status}\n${entryWords(stay)}\n${duration(stay.seconds)}; half take up to ${duration(stay.p50_seconds)}`;
  const fill = (stay) => stay.mark.colour;
  return chart((width) => ({
    height: TIMELINE_ROW_HEIGHT * statuses.length + 44,
    marginLeft: Math.min(170, width / 3),
    marginTop: 4,
    color: { type: "identity" },
    x: { ...dateAxis(width), grid: true, domain: [start(stays[0]), lastEnd] },
    y: {
      domain: statuses,
      label: null,
      tickSize: 0,
      tickFormat: (status) => shortened(status, Math.min(28, width / 19)),
    },
    marks: [
      // The insets keep even an instant in sight.
      Plot.barX(stays, {
        x1: start,
        x2: end,
        y: "status",
        fill,
        insetLeft: -1,
        insetRight: -1,
        tip: true,
        title,
      }),
      Plot.tickX(ticked, { x: usualEnd, y: "status", strokeWidth: 1.5, inset: 4 }),
    ],
  }));
}

function objectOwners(holders) {
  return part(
    "Owners",
    null,
    table(holders, [
      { title: "Owner", key: "actor", kind: "long" },
      { title: "From", key: "since_at", format: moment },
      { title: "Had it for", key: "seconds", format: duration, kind: "number" },
    ]),
  );
}

function objectSpans(spans) {
  function verdict(isMet, { state, breach_probability }) {
    if (isMet != null) return isMet ? tag("good", "met") : tag("bad", "missed");
    return breach_probability == null ? state : `${percent(breach_probability)} likely to miss`;
  }
  return part(
    "Spans and targets",
    null,
    table(spans, [
      { title: "Span", key: "span" },
      { title: "Time", key: "elapsed_seconds", format: duration },
      { title: "Target", key: "target" },
      { title: "Due", key: "due_at", format: moment },
      { title: "Result", key: "is_met", format: verdict },
    ]),
  );
}
