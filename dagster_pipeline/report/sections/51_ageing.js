// Open objects by status and age, against percentiles.

// `symbol` is Plot's name for the shape, and `character` is the same shape for the legend.
const AGE_MARKS = {
  onTime: { name: "on time", colour: COLOUR.blue, symbol: "circle", character: "●" },
  overdue: { name: "overdue", colour: "var(--warn)", symbol: "triangle", character: "▲" },
  stuck: { name: "stuck", colour: COLOUR.darkRed, symbol: "cross", character: "✚" },
};
// Translucent, to suit a light page and a dark one.
const AGE_BANDS = [
  { colour: "#56b4e92b", name: "up to the median" },
  { colour: "#c8b4302b", name: "85th percentile" },
  { colour: "#e69f003d", name: "95th" },
  { colour: "#d55e0042", name: "beyond" },
];
const UNKNOWN_AGE_BAND = { colour: "#8893a029", name: "too few have left to tell" };

const MOST_AGEING_STATUSES = 14;
// Each status has a lane. These are shares of its height, from the top.
const LANE = { nameAt: 0.22, bandFrom: 0.38, dotsFrom: 0.47, dotsHeight: 0.44 };
const LANE_HEIGHT = 50;
// Steps of the golden ratio spread dots evenly, and the same way each time.
const GOLDEN_RATIO_STEP = 0.618034;

// The age axis runs a little past the oldest object, and starts after the very youngest. Its end
// is kept within these multiples of its start.
const AGE_HEADROOM = 1.4;
const YOUNGEST_SHARE = 0.02;
const LEAST_AGE_RATIO = 20;
const MOST_AGE_RATIO = 5000;

function ageInStatus(data) {
  return part(
    "How long open objects have waited",
    "Each mark is an open object. The bands are percentiles of how long stays in that status last.",
    ageing(data.ages, {
      percentilesOf: (status) => data.age_bands.find((row) => row.status === status),
      words: (object) => `${duration(object.age_seconds)} in ${object.status}`,
    }),
  );
}

function totalAge(data, cycle) {
  const objects = data.ages.map((object) => ({ ...object, age_seconds: object.total_seconds }));
  return part(
    "Age of open objects",
    "Each mark is an open object, in its present status, at the time since it was first seen. " +
      "The bands are percentiles of the whole cycle time. Overdue refers to the time in its status.",
    ageing(objects, {
      percentilesOf: () => cycle,
      words: (object) => `${duration(object.age_seconds)} since it began, now in ${object.status}`,
    }),
  );
}

function ageing(openObjects, { percentilesOf, words }) {
  const lanes = d3
    .groups(openObjects, (object) => object.status)
    .map(([status, objects]) => ({ status, objects }));
  const fullestLanes = d3
    .sort(lanes, (lane) => -lane.objects.length)
    .slice(0, MOST_AGEING_STATUSES);
  const markEntries = Object.values(AGE_MARKS).map(({ name, colour, character }) =>
    element("span", element("b", { style: `color: ${colour}` }, character), name),
  );
  return [
    legend([...AGE_BANDS, UNKNOWN_AGE_BAND]),
    element("div.legend", markEntries),
    ageingChart(fullestLanes, percentilesOf, words),
    lanes.length > MOST_AGEING_STATUSES &&
      hint(`These are the ${MOST_AGEING_STATUSES} fullest statuses.`),
    leftOut(openObjects, "open objects, drawn at random", "rpt_open_objects"),
  ];
}

function ageingChart(lanes, percentilesOf, words) {
  const { low, high } = ageRange(
    lanes.flatMap((lane) => lane.objects.map((object) => object.age_seconds)),
  );
  const bands = lanes.flatMap(({ status }, laneIndex) => {
    const percentiles = percentilesOf(status) ?? {};
    return ageBands(percentiles, low, high).map((band) => ({ ...band, laneIndex }));
  });
  const dots = lanes.flatMap((lane, laneIndex) => ageDots(lane.objects, laneIndex));
  return chart(
    (width) => ({
      height: LANE_HEIGHT * lanes.length + 34,
      marginLeft: 4,
      marginTop: 2,
      color: { type: "identity" },
      symbol: { type: "identity" },
      x: durationAxis(low, high, width),
      y: { axis: null, domain: [lanes.length, 0] },
      marks: [
        Plot.rect(bands, {
          x1: "from",
          x2: "to",
          y1: (band) => band.laneIndex + LANE.bandFrom,
          y2: (band) => band.laneIndex + 1,
          fill: "colour",
        }),
        Plot.text(lanes, {
          y: (_lane, laneIndex) => laneIndex + LANE.nameAt,
          frameAnchor: "left",
          fontSize: 12,
          fontWeight: 600,
          text: (lane) => shortened(lane.status, 50),
        }),
        Plot.dot(dots, {
          x: (dot) => Math.max(dot.age_seconds, low),
          y: "y",
          r: 2.8,
          fill: (dot) => dot.mark.colour,
          fillOpacity: 0.8,
          symbol: (dot) => dot.mark.symbol,
          tip: true,
          title: (dot) => `${dot.object_id}\n${words(dot)}`,
        }),
      ],
    }),
    { onChoose: (dot) => goTo(objectAddress(dot.object_id)) },
  );
}

/** Takes seconds. Gives the ends of an axis for them. */
function ageRange(ages) {
  const high = AGE_HEADROOM * Math.max(d3.max(ages), MINUTE);
  const young = Math.max(d3.quantile(ages, YOUNGEST_SHARE), high / MOST_AGE_RATIO);
  return { low: Math.min(young, high / LEAST_AGE_RATIO), high };
}

/** The band up to the first unknown percentile is grey, and fills the rest of the lane. */
function ageBands(percentiles, low, high) {
  const limits = [percentiles.p50_seconds, percentiles.p85_seconds, percentiles.p95_seconds];
  const firstUnknown = limits.findIndex((seconds) => seconds == null);
  const ends = [low, ...limits.map((seconds) => Math.max(seconds ?? high, low)), high];
  return AGE_BANDS.map((band, index) => ({
    colour: index === firstUnknown ? UNKNOWN_AGE_BAND.colour : band.colour,
    from: ends[index],
    to: ends[index + 1],
  }));
}

function ageDots(objects, laneIndex) {
  return objects.map((object, index) => {
    const spread = (index * GOLDEN_RATIO_STEP + 0.5) % 1;
    const y = laneIndex + LANE.dotsFrom + LANE.dotsHeight * spread;
    return { ...object, y, mark: ageMark(object) };
  });
}

function ageMark(object) {
  if (object.is_stuck) return AGE_MARKS.stuck;
  if (object.is_overdue) return AGE_MARKS.overdue;
  return AGE_MARKS.onTime;
}
