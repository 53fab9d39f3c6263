const AGE_STATES = [["on time", COLOUR.blue, "circle"], ["overdue", "#9a6a00", "triangle"], ["stuck", "#a63a00", "cross"]];
const AGE_BANDS = [["#e3f1fa", "up to the median"], ["#f6f3df", "85th percentile"], ["#fbe7c2", "95th"], ["#f7d3bf", "beyond"]];
const UNKNOWN_BAND = ["#eceff2", "too few have left to tell"];

function ageingChart(data) {
  const groups = d3.sort(d3.groups(data.ages, (row) => row.status), ([, rows]) => -rows.length).slice(0, 14);
  const all = groups.flatMap(([, rows]) => rows.map((row) => row.age_seconds));
  const high = 1.4 * Math.max(d3.max(all), 60);
  const low = Math.min(Math.max(d3.quantile(all, 0.02), high / 5000), high / 20);
  const bands = groups.flatMap(([status], line) => {
    const own = data.age_bands.find((band) => band.status === status) ?? {};
    const ends = [low, ...[own.p50_seconds, own.p85_seconds, own.p95_seconds].map((seconds) => Math.max(seconds ?? high, low)), high];
    const unknown = [own.p50_seconds, own.p85_seconds, own.p95_seconds].findIndex((seconds) => seconds == null);
    return AGE_BANDS.map(([fill], index) => ({ line, fill: index === unknown ? UNKNOWN_BAND[0] : fill, from: ends[index], to: ends[index + 1] }));
  });
  const dots = groups.flatMap(([, rows], line) => rows.map((row, index) => ({
    ...row, y: line + 0.47 + 0.44 * ((index * 0.618034 + 0.5) % 1), state: AGE_STATES[row.is_stuck ? 2 : +row.is_overdue],
  })));
  return [
    legend([...AGE_BANDS, UNKNOWN_BAND]),
    h("div.legend", AGE_STATES.map(([name, colour], index) => h("span", h("b", { style: `color: ${colour}` }, "●▲✚"[index]), name))),
    chart((width) => ({
      height: 50 * groups.length + 34, marginLeft: 4, marginTop: 2, color: { type: "identity" }, symbol: { type: "identity" },
      x: durationAxis(low, high, width), y: { axis: null, domain: [groups.length, 0] },
      marks: [
        Plot.rect(bands, { x1: "from", x2: "to", y1: (band) => band.line + 0.38, y2: (band) => band.line + 1, fill: "fill" }),
        Plot.text(groups, { y: (_, line) => line + 0.22, frameAnchor: "left", fontSize: 12, fontWeight: 600, text: ([status]) => shortened(status, 50) }),
        Plot.dot(dots, {
          x: (dot) => Math.max(dot.age_seconds, low), y: "y", r: 2.8, fill: (dot) => dot.state[1], fillOpacity: 0.8, symbol: (dot) => dot.state[2],
          tip: true, title: (dot) => `${dot.object_id}\n${duration(dot.age_seconds)} in ${dot.status}`,
        }),
      ],
    })),
    groups.length < new Set(data.ages.map((row) => row.status)).size && hint("These are the 14 fullest statuses."),
    leftOut(data.ages, "open objects, drawn at random", "rpt_open_objects"),
  ];
}

function attributeText(json) {
  return json?.endsWith("}") ? Object.values(JSON.parse(json)).filter(Boolean).join(" · ") : json;
}

section("chase", "What to chase", (data) => {
  const [objects] = data.objects;
  if (!objects.open_count) return empty("No object is open, so there is nothing to chase.");
  if (!data.ages.length) return whyEmpty(data, "forecast");
  const has = (key) => data.chase.some((row) => row[key] != null);
  return [
    part("How long open objects have waited", "Each mark is an open object. The bands are percentiles of how long stays in that status last.", ageingChart(data)),
    part("Chase list", "First come overdue objects that are likely to move again, and then the stuck ones, which are not. Where a status has no limit set, the limit is the time within which 90% of its moves come.",
      data.chase.length ? table(data.chase, [
        ["Object", "object_id", (id, row) => (row.url ? h("a", { href: row.url, rel: "noreferrer" }, id) : id)],
        ["State", "is_stuck", (isStuck) => (isStuck ? tag("bad", "stuck") : tag("warn", "overdue"))],
        ["Why", "reason", (reason) => reason.replace("; unlikely to move by itself", ""), "long"],
        ["Waited", "age_seconds", duration],
        ["Stuck", "stuck_probability", percent],
        has("actor") && ["Owner", "actor"],
        has("weight") && ["Weight", "weight", amount],
        has("attributes") && ["Attributes", "attributes", attributeText],
        ["Last activity", "last_activity_at", day],
      ].filter(Boolean), { search: "Search by id, status, owner…" }) : empty("No open object is overdue or stuck."),
      leftOut(data.chase, "objects to chase", "rpt_open_objects")),
  ];
});
