// Charts and axes for any section, drawn by Observable Plot. Sizes are in pixels.

const COLOUR = {
  // Okabe and Ito's colours, which colour-blind readers can tell apart.
  blue: "#0072b2",
  sky: "#56b4e9",
  orange: "#e69f00",
  red: "#d55e00",
  green: "#009e73",
  // Shades for text, lines and fills.
  darkRed: "#a63a00",
  paleRed: "#fbe3d4",
  ink: "#1c2530",
  muted: "#5b6775",
  grey: "#c5ccd4",
};

// A smaller change of width is not worth drawing a chart again.
const LEAST_RESIZE = 4;
const WIDTH_PER_DATE_TICK = 110;
const LEAST_DURATION_TICK_GAP = 48;
const DURATION_TICKS = [
  ...[1, 10, MINUTE, 10 * MINUTE, HOUR, 3 * HOUR, 6 * HOUR],
  ...[1, 3, 7, 14, 30, 90, 180, 365, 1000].map((days) => days * DAY),
];
const BAR_HEIGHT = 38;
const BAR_CHARACTER_WIDTH = 7.5;

/**
 * Takes a function from the width at hand to the options of Plot.plot. The chart is drawn once it
 * is on the page, and again whenever its width changes.
 */
function chart(optionsForWidth) {
  const holder = element("div.chart");
  let drawnWidth = 0;

  function draw() {
    const width = holder.clientWidth;
    if (!width || Math.abs(width - drawnWidth) < LEAST_RESIZE) return;
    drawnWidth = width;
    const defaults = { width, height: 220, style: { fontSize: "11px" } };
    holder.replaceChildren(Plot.plot({ ...defaults, ...optionsForWidth(width) }));
  }

  new ResizeObserver(() => requestAnimationFrame(draw)).observe(holder);
  return holder;
}

/** Takes a list of { title, note, plot }. Gives a grid of small charts. */
function chartGrid(panels) {
  const cells = panels.map(({ title, note, plot }) =>
    element("div", element("h4", { title }, title), hint(note), plot),
  );
  return element("div.multiples", cells);
}

/** Takes the chart's width. Gives Plot's options for an axis of dates. */
function dateAxis(width) {
  return { type: "utc", label: null, ticks: Math.max(2, width / WIDTH_PER_DATE_TICK) };
}

/** Takes a rough number of ticks. Gives Plot's options for an axis of whole numbers. */
function countAxis(ticks) {
  const tickFormat = (value) => (Number.isInteger(value) ? d3.format("~s")(value) : "");
  return { label: null, grid: true, ticks, tickFormat };
}

/** Takes the two ends in seconds, and the width. Gives Plot's options for a logarithmic axis. */
function durationAxis(low, high, width) {
  const gap = (from, to) => (Math.log(to / from) / Math.log(high / low)) * width;
  const ticks = [];
  for (const tick of DURATION_TICKS) {
    if (tick < low || tick > high) continue;
    if (!ticks.length || gap(ticks.at(-1), tick) > LEAST_DURATION_TICK_GAP) ticks.push(tick);
  }
  return {
    // Plot's "log" would leave some of these ticks without a label.
    type: "symlog",
    constant: 0.01,
    domain: [low, high],
    label: null,
    ticks: ticks.length > 1 ? ticks : [low, high],
    tickFormat: (seconds) => duration(seconds),
    clamp: true,
  };
}

/**
 * Horizontal bars, one for each row. The options are functions of a row: `value` gives the bar's
 * length, `name` the text above it on the left, and `text` that on the right. `isMarked`, which is
 * optional, turns the bar red. A bar fills the width at the value `full`, or else if it is the longest.
 */
function bars(rows, { name, value, text, isMarked = () => false, full }) {
  const position = (_row, index) => index;
  const fill = (row) => (isMarked(row) ? COLOUR.red : COLOUR.sky);
  const above = { y: position, dy: -7 };
  return chart((width) => {
    const fittedName = (row) =>
      shortened(name(row), width / BAR_CHARACTER_WIDTH - text(row).length);
    return {
      height: BAR_HEIGHT * rows.length + 6,
      margin: 0,
      marginRight: 4,
      x: { axis: null, domain: full && [0, full] },
      y: { axis: null, domain: d3.range(rows.length), padding: 0 },
      style: { fontSize: "12.5px" },
      marks: [
        Plot.barX(rows, { x: value, y: position, insetTop: 22, insetBottom: 4, rx: 2, fill }),
        Plot.text(rows, { ...above, frameAnchor: "left", fontWeight: 600, text: fittedName }),
        Plot.text(rows, { ...above, frameAnchor: "right", fill: COLOUR.muted, text }),
      ],
    };
  });
}
