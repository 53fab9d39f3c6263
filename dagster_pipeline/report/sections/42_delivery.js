// In the order of each row's `dates`.
const CONFIDENCES = [
  { name: "50% confidence", colour: COLOUR.sky },
  { name: "85% confidence", colour: COLOUR.blue },
  { name: "95% confidence", colour: COLOUR.red },
];
const ROUND_COUNT = /^[125]0*$/;
const MOST_LISTED_COUNTS = 6;
const USUAL_DAYS_AHEAD = 30;
// The chart ends where the 85% dates pass this, unless it is of a selection.
const CHARTED_DAYS = 90;

section("delivery", "When will it be done", whenDone, { filtered: ["objects"] });

function whenDone(data) {
  if (!data.whole.delivery.some((row) => row.dates[0])) return null;
  if (isFiltered(data)) return selectionDelivery(data);
  const stopped = data.notes.find((note) => note.topic === "arrivals_missing");
  return [
    stopped && element("p.banner", `${stopped.message} If they do not, these dates are too early.`),
    hint(
      "The date by which so many more objects will have finished, in any ending. Those that have " +
        "yet to arrive count too. At 85% confidence, the date should hold 17 times in 20. " +
        "Where work ends in batches, those of the next few days hold less often.",
    ),
    deliveryDates(data.delivery, data.run.as_of),
  ];
}

/** Takes rows like those of the query `delivery`, and as_of. A selection's rows end with all of it. */
function deliveryDates(rows, asOf, { isSelection = false } = {}) {
  const now = toDate(asOf);
  const lines = CONFIDENCES.map((confidence, index) => ({
    ...confidence,
    points: [
      { objects: 0, date: now },
      ...rows
        .filter((row) => row.dates[index])
        .map((row) => ({ objects: row.object_count, date: toDate(row.dates[index]) })),
    ],
  }));
  const dated = rows.filter((row) => row.dates[0]).map((row) => row.object_count);
  const lastDate = isSelection ? Infinity : d3.utcDay.offset(now, CHARTED_DAYS);
  const charted = lines[1].points.find((point) => point.date > lastDate)?.objects ?? dated.at(-1);
  const listed = dated.filter((objects) => objects <= charted && ROUND_COUNT.test(objects));
  if (isSelection) listed.push(lines[1].points.at(-1).objects, rows.at(-1).object_count);
  return sideBySide(
    element(
      "div",
      datesForCounts(lines, listed.filter(Boolean).slice(-MOST_LISTED_COUNTS)),
      countsByDate(lines, now, rows.at(-1).object_count),
    ),
    element("div", legend(lines), deliveryChart(lines, charted)),
  );
}

/** Between the listed counts, a date is interpolated. Past them there is none. */
function dateOfCount({ points }, objects) {
  if (objects > points.at(-1).objects) return null;
  const scale = d3.scaleLinear(
    points.map((point) => point.objects),
    points.map((point) => point.date),
  );
  return isoDay(scale(objects));
}

function countByDate({ points }, date) {
  const scale = d3.scaleLinear(
    points.map((point) => point.date),
    points.map((point) => point.objects),
  );
  return points.length > 1 ? Math.floor(scale.clamp(true)(date)) : 0;
}

function datesForCounts(lines, roundCounts) {
  const holder = element("div");
  const columns = [
    { title: "So many more", key: "objects", format: count },
    ...lines.map(({ name }) => ({ title: name, key: name, format: day })),
  ];
  function show(asked) {
    const counts = d3.sort(new Set(asked >= 1 ? [...roundCounts, Math.floor(asked)] : roundCounts));
    const rows = counts.map((objects) => ({
      objects,
      ...Object.fromEntries(lines.map((line) => [line.name, dateOfCount(line, objects)])),
    }));
    const isAnyMissing = rows.some((row) => !row[lines.at(-1).name]);
    const why = "A dash means that so many may never finish, or later than can be forecast.";
    holder.replaceChildren(table(rows, columns), isAnyMissing ? hint(why) : "");
  }
  const box = keptInput("When are so many done?", { type: "number", name: "done", min: 1 }, show);
  return [holder, element("div.controls", box)];
}

function countsByDate(lines, now, mostObjects) {
  const answer = element("p", { role: "status" });
  function show(isoDate) {
    const dayEnd = d3.utcDay.offset(toDate(isoDate), 1);
    if (!(dayEnd > now)) return answer.replaceChildren(`Pick a date from ${day(isoDay(now))} on.`);
    const counts = lines
      .map((line) => ({ objects: countByDate(line, dayEnd), name: line.name }))
      .filter(({ objects }) => objects > 0)
      .map(({ objects, name }) => `${count(objects)} with ${name}`);
    const done = counts.length ? `at least ${counts.join(", ")}` : "probably none";
    const isPastEnd = lines.some(
      ({ points }) => dayEnd > points.at(-1).date && points.at(-1).objects < mostObjects,
    );
    const caveat = isPastEnd ? " The forecast does not reach that far, so there may be more." : "";
    answer.replaceChildren(`By the end of ${day(isoDate)}, ${done}.${caveat}`);
  }
  const value = isoDay(d3.utcDay.offset(now, USUAL_DAYS_AHEAD));
  const box = keptInput("How many are done by", { type: "date", name: "done-by", value }, show);
  return [element("div.controls", box), answer];
}

function deliveryChart(lines, mostObjects) {
  const points = lines.flatMap(({ name, colour, points: own }) =>
    own
      .filter((point) => point.objects <= mostObjects)
      .map((point) => ({ ...point, name, colour })),
  );
  const title = (point) => `${count(point.objects)} by ${day(isoDay(point.date))}\n${point.name}`;
  return chart((width) => ({
    height: 300,
    x: dateAxis(width),
    y: countAxis(5),
    color: { type: "identity" },
    marks: [
      Plot.line(points, { x: "date", y: "objects", z: "name", stroke: "colour", tip: true, title }),
      Plot.ruleY([0]),
    ],
  }));
}
