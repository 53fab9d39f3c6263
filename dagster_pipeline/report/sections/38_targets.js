// A period is settled once the forecast changes its attainment by no more than this.
const SETTLED_GAP = 0.02;

section("targets", "Targets", howTargetsAreKept, { filtered: ["spans", "segments", "at_risk"] });

function howTargetsAreKept(data) {
  const targeted = data.spans.filter((span) => span.target);
  return [
    targeted.length
      ? targeted.map((span) => targetRecord(data, span))
      : empty("No target is set. Give one under `spans` in statusflow.yml."),
    data.at_risk.length > 0 && objectsAtRisk(data.at_risk),
    spanTimes(data),
  ];
}

/** Takes a row with a `span`, and how the objects stand with it, as filters.sql has those states. */
function spanFilter({ span }, ...states) {
  return { ...oneOf("span", ...states), name: span };
}

function spanEnds(span) {
  if (span.span === "cycle") return "Start → finish";
  return `${span.from_statuses ?? "Start"} → ${span.to_statuses ?? "any ending"}`;
}

function targetRecord(data, span) {
  const leading = (text, ...states) => toObjects(data, text, spanFilter(span, ...states));
  const periods = data.segments.filter(
    (row) =>
      row.span === span.span && row.factor === START_PERIOD && row.expected_attainment != null,
  );
  return part(
    `Target for ${span.span}`,
    `${spanEnds(span)} within ${span.target}. An open object counts as soon as it is late.`,
    figures([
      [leading(percent(span.attainment), "met"), "met it"],
      [leading(count(span.met_count), "met"), "in time"],
      [leading(count(span.missed_count), "missed"), "missed"],
      [leading(count(span.late_count), "late"), "of those still on their way"],
      [leading(count(span.at_risk_count), "at risk"), "more at risk"],
    ]),
    periods.length > 1 && [
      hint(
        "The share in time, by when objects started, with a forecast for those that are undecided. " +
          "Pale bars rest more on that forecast.",
      ),
      attainmentChart(d3.sort(periods, (row) => row.level)),
    ],
  );
}

function attainmentChart(periods) {
  const isUnsettled = (row) =>
    row.attainment == null || Math.abs(row.attainment - row.expected_attainment) > SETTLED_GAP;
  const name = (row) => row.level.replace("week of ", "");
  return chart(
    (width) => {
      const tickStep = Math.ceil((periods.length * WIDTH_PER_DATE_TICK * 0.7) / width);
      return {
        height: 170,
        x: {
          type: "band",
          label: null,
          ticks: periods.map(name).filter((_, index) => index % tickStep === 0),
        },
        y: { domain: [0, 1], label: null, grid: true, ticks: 4, tickFormat: percent },
        marks: [
          Plot.barY(periods, {
            x: name,
            y: "expected_attainment",
            fill: COLOUR.blue,
            fillOpacity: (row) => (isUnsettled(row) ? 0.35 : 1),
            tip: true,
            title: (row) =>
              `${row.level}: ${percent(row.expected_attainment)} in time\n` +
              `${counted(row.object_count, "object")}, ${count(row.open_count)} open`,
          }),
        ],
      };
    },
    { onChoose: (row) => addFilters(levelFilter(row)) },
  );
}

function objectsAtRisk(objects) {
  const due = (time) => (time == null ? "paused" : moment(time));
  return part(
    "At risk",
    "These are not late yet, but are likelier than not to miss their target.",
    table(
      objects,
      [
        { title: "Object", key: "object_id", format: objectLink },
        { title: "Status", key: "status", hasChoice: true },
        objects.some((object) => object.actor) && { title: "Owner", key: "actor", hasChoice: true },
        { title: "Span", key: "span" },
        { title: "Target", key: "target" },
        { title: "Due", key: "due_at", format: due },
        { title: "Chance to miss", key: "breach_probability", format: percent },
      ],
      {
        search: "Search by id, status, owner…",
        list: { noun: "spans at risk", tableName: "rpt_object_spans" },
      },
    ),
  );
}

function spanTimes(data) {
  const { spans } = data;
  const hasEfficiency = spans.some((span) => span.flow_efficiency != null);
  const declared = spans.filter((span) => span.span !== "cycle" && span.reached_share != null);
  return part(
    "How many get there, and how soon",
    "Calendar time, of the objects that do not finish some other way. Open objects are allowed for.",
    declared.length > 1 &&
      bars(declared, {
        full: 1,
        name: spanEnds,
        value: (span) => span.reached_share,
        text: (span) => `${percent(span.reached_share)} of ${count(span.object_count)}`,
        filters: (span) => [spanFilter(span, "reached")],
      }),
    table(spans, [
      { title: "Span", key: "span" },
      { title: "Runs", key: "span_number", format: (_, span) => spanEnds(span), kind: "long" },
      {
        title: "Objects",
        key: "object_count",
        format: countOfObjects(data, (span) => [spanFilter(span, "started")]),
      },
      { title: "Get there", key: "reached_share", format: percent },
      { title: "Half within", key: "p50_seconds", format: duration },
      { title: "85%", key: "p85_seconds", format: duration },
      { title: "95%", key: "p95_seconds", format: duration },
      hasEfficiency && { title: "Flow efficiency", key: "flow_efficiency", format: percent },
    ]),
  );
}
