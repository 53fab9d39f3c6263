// Charts and axes for any section, drawn by Observable Plot. Sizes are in pixels.

const COLOUR = {
  // Okabe and Ito's colours, which colour-blind readers can tell apart.
  blue: "#0072b2",
  sky: "#56b4e9",
  orange: "#e69f00",
  red: "#d55e00",
  green: "#009e73",
  // Shades for text, lines and fills, which turn with dark mode.
  darkRed: "var(--bad)",
  paleRed: "var(--pale-bad)",
  grey: "var(--border)",
  line: "var(--line)",
  card: "var(--card)",
};

// A smaller change of width is not worth drawing a chart again.
const LEAST_RESIZE = 4;
const WIDTH_PER_DATE_TICK = 110;
const LEAST_DURATION_TICK_GAP = 48;
const DURATION_TICKS = [
  ...[1, 10, MINUTE, 10 * MINUTE, HOUR, 3 * HOUR, 6 * HOUR],
  ...[1, 3, 7, 14, 30, 90, 180, 365, 1000].map((days) => days * DAY),
];

/**
 * Takes a function from the width at hand to the options of Plot.plot. The chart is drawn once it
 * is on the page, and again whenever its width changes. In the explorer, a click calls `onChoose`
 * with the row whose tip is showing.
 */
function chart(optionsForWidth, { onChoose } = {}) {
  const holder = element("div.chart");
  if (onChoose && results.isLive) {
    holder.classList.add("clickable");
    holder.onclick = () => {
      const row = holder.firstChild?.value;
      if (row) onChoose(row);
    };
  }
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
    element("div", element("h4", title), hint(note), plot),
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
 * length, `name` the text above it on the left, and `text` that on the right. Two are optional:
 * `isMarked` turns the bar red, and `filters` gives those that a click on it adds in the explorer.
 * A bar fills the width at the value `full`, or else if it is the longest.
 */
function bars(rows, { name, value, text, isMarked = () => false, filters, full }) {
  const most = full ?? d3.max(rows, value);
  const lines = rows.map((row) => {
    const style = `width: ${(100 * Math.max(value(row), 0)) / most || 0}%`;
    const bar = [bold(name(row)), element(isMarked(row) ? "i.marked" : "i", { style })];
    return element(
      "div",
      element("span.hint", text(row)),
      filters ? filterButton(bar, ...filters(row)) : bar,
    );
  });
  return element("div.bars", lines);
}
