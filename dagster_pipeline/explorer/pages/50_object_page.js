// One object's page: where it stands, its owners and its spans. The next files have the rest.

const OBJECT_QUERIES = [
  "object",
  "outlook",
  "next",
  "horizons",
  "object_spans",
  "stays",
  "holders",
];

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
