// An object's stays, beside the usual time in each status.

const TIMELINE_ROW_HEIGHT = 24;
const TIMELINE_PAGE_ROWS = 50;
// A stay is marked by the highest of these percentiles of its status that it has outlasted.
const LONG_STAYS = [
  { key: "p95_seconds", kind: "bad", colour: COLOUR.red, name: "longer than 95%" },
  { key: "p85_seconds", kind: "warn", colour: COLOUR.orange, name: "longer than 85%" },
];
const USUAL_STAY = { colour: COLOUR.sky, name: "not unusual" };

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
