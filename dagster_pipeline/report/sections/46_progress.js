const PERCENTILE_LINES = [
  { key: "p50_seconds", name: "50%" },
  { key: "p85_seconds", name: "85%" },
  { key: "p95_seconds", name: "95%" },
];
// Paul Tol's muted colours, which colour-blind readers can tell apart.
const BAND_COLOURS =
  "#332288 #88ccee #44aa99 #117733 #999933 #ddcc77 #cc6677 #882255 #aa4499".split(" ");

section("progress", "Work in progress", workInProgress, { filtered: ["cycle"] });

function workInProgress(data) {
  const { cumulative_flow } = data.whole;
  if (!cumulative_flow.length && !data.whole.cycles.length) return null;
  return [
    cumulative_flow.length > 0 && cumulativeFlow(cumulative_flow),
    withLaterRows(data, ["cycles", "ages"], (rows) => [
      rows.cycles.length > 0 && cycleScatter(rows.cycles, data.cycle[0] ?? {}),
      rows.ages.length > 0 && totalAge(rows, data.cycle[0]),
    ]),
  ];
}

function cumulativeFlow(rows) {
  const colourOf = d3.scaleOrdinal(BAND_COLOURS);
  const bands = rows.map(({ kind, band, counts }) => {
    if (kind === "status") return { name: band, colour: colourOf(band), counts };
    if (kind === "other") return { name: "other statuses", colour: "#8893a0", counts };
    const before = d3.min(counts);
    return { name: "finished", colour: COLOUR.grey, counts: counts.map((all) => all - before) };
  });
  const firstDate = toDate(rows[0].first_date);
  const dates = rows[0].counts.map((_, days) => d3.utcDay.offset(firstDate, days));
  const points = bands.flatMap(({ colour, counts }, band) =>
    counts.map((objects, days) => ({ date: dates[days], objects, colour, band })),
  );
  const fromTop = bands.toReversed();
  function title(date, days) {
    const counts = fromTop.map(
      ({ name, counts: own }) => `${shortened(name, 30)}: ${count(own[days])}`,
    );
    return [day(isoDay(date)), ...counts].join("\n");
  }
  return part(
    "Cumulative flow",
    "The objects in each status at the end of each day, for up to 180 days. They stand on those " +
      "that have finished in that time. A band that widens is a queue that grows.",
    wholeProcess(),
    legend(fromTop),
    chart((width) => ({
      height: 300,
      x: dateAxis(width),
      y: countAxis(5),
      color: { type: "identity" },
      marks: [
        Plot.areaY(points, { x: "date", y: "objects", z: "band", fill: "colour" }),
        Plot.ruleY([0]),
        Plot.tip(dates, Plot.pointerX({ x: (date) => date, title })),
      ],
    })),
  );
}

function cycleScatter(objects, cycle) {
  const lines = PERCENTILE_LINES.map(({ key, name }) => ({ name, seconds: cycle[key] })).filter(
    (line) => line.seconds > 0,
  );
  const allSeconds = [
    ...objects.map((one) => one.cycle_seconds),
    ...lines.map((one) => one.seconds),
  ];
  const { low, high } = ageRange(allSeconds);
  const height = 340;
  const plot = chart(
    (width) => ({
      height,
      marginLeft: 52,
      marginRight: 92,
      x: dateAxis(width),
      y: { ...durationAxis(low, high, 2 * height), grid: true },
      marks: [
        Plot.dot(objects, {
          x: (object) => toDate(object.finished_at),
          y: "cycle_seconds",
          r: 2.4,
          fill: COLOUR.blue,
          fillOpacity: 0.55,
          tip: true,
          title: (object) =>
            `${object.object_id}\n${duration(object.cycle_seconds)}, finished ${day(object.finished_at)}`,
        }),
        Plot.ruleY(lines, { y: "seconds", stroke: COLOUR.red, strokeDasharray: "5 3" }),
        Plot.text(lines, {
          y: "seconds",
          frameAnchor: "right",
          textAnchor: "start",
          dx: 5,
          text: (line) => `${line.name}: ${duration(line.seconds)}`,
        }),
      ],
    }),
    { onChoose: (object) => goTo(objectAddress(object.object_id)) },
  );
  return part(
    "Cycle times",
    "Each dot is a finished object, at the date that it finished. The lines are the times within " +
      "which so many finish. They allow for those still open, so fewer dots may lie above them.",
    plot,
    objects.some((object) => object.cycle_seconds < low) &&
      hint(`Those that took under ${duration(low)} lie on the bottom edge.`),
    leftOut(objects, "finished objects, drawn at random", "rpt_objects"),
  );
}
