// Charts that several sections use. The colours are Okabe and Ito's, for colour-blind readers.
const COLOUR = { blue: "#0072b2", sky: "#56b4e9", orange: "#e69f00", red: "#d55e00", green: "#009e73", grey: "#c5ccd4", ink: "#1c2530" };
const TIME_TICKS = [1, 10, 60, 600, 3600, 3 * 3600, 6 * 3600, ...[1, 3, 7, 14, 30, 90, 180, 365, 1000].map((days) => days * DAY)];

// A plot that is drawn at the width it is given, and again when that changes.
function chart(options) {
  const holder = h("div.chart");
  let drawnWidth = 0;
  new ResizeObserver(() => requestAnimationFrame(() => {
    const width = holder.clientWidth;
    if (!width || Math.abs(width - drawnWidth) < 4) return;
    drawnWidth = width;
    holder.replaceChildren(Plot.plot({ width, height: 220, style: { fontSize: "11px" }, ...options(width) }));
  })).observe(holder);
  return holder;
}

const multiples = (items) => h("div.multiples", items.map(([title, note, plot]) => h("div", h("h4", { title }, title), hint(note), plot)));
const dateAxis = (width) => ({ type: "utc", label: null, ticks: Math.max(2, width / 110) });
const countAxis = { label: null, grid: true, ticks: 4, tickFormat: (value) => (Number.isInteger(value) ? d3.format("~s")(value) : "") };

function durationAxis(low, high, width) {
  const ticks = [];
  for (const tick of TIME_TICKS.filter((each) => each >= low && each <= high)) {
    if (!ticks.length || (Math.log(tick / ticks.at(-1)) / Math.log(high / low)) * width > 48) ticks.push(tick);
  }
  // A log scale would leave some of these ticks without a label.
  return { type: "symlog", constant: 0.01, domain: [low, high], label: null, ticks: ticks.length > 1 ? ticks : [low, high], tickFormat: (seconds) => duration(seconds), clamp: true };
}

// `bins` are [start in seconds, end, moves]. The thin ends are folded into the outermost bars.
function waitHistogram(bins, median) {
  const total = d3.sum(bins, (bin) => bin[2]);
  const reached = d3.cumsum(bins, (bin) => bin[2]);
  const low = Math.max(0.5, bins[d3.bisect(reached, 0.005 * total)][0]);
  const high = Math.max(8 * low, bins[d3.bisectLeft(reached, 0.998 * total)][1]);
  const shown = bins.map(([from, to, moves]) => ({ from: Math.max(from, 0.5), to, moves })).filter((bin) => bin.from >= low && bin.to <= high);
  return chart((width) => ({
    height: 105, marginLeft: 34, marginBottom: 22, marginTop: 8, x: durationAxis(low, high, width - 50), y: { ...countAxis, ticks: 2 },
    marks: [
      Plot.rectY(shown, { x1: "from", x2: "to", y2: "moves", fill: COLOUR.sky, title: (bin) => `${counted(bin.moves, "move")} after about ${duration(bin.to)}` }),
      Plot.ruleX(median == null ? [] : [Math.max(median, low)], { strokeWidth: 1.5 }),
      Plot.ruleY([0]),
    ],
  }));
}

// Each curve is scaled to its own peak, since a busy edge's is far narrower than a rare one's.
function posteriorChart(curve, others, { isKept, threshold }) {
  const points = (own) => {
    const [step, peak] = [(own.high - own.low) / own.masses.length, d3.max(own.masses)];
    const inner = own.masses.map((mass, index) => [own.low + step * (index + 0.5), mass / peak]);
    return [[own.low, 0], ...inner, [own.high, 0]];
  };
  const colour = isKept ? COLOUR.blue : COLOUR.red;
  const x = others.length ? { type: "sqrt", domain: [0, 1], ticks: [0, 0.05, 0.25, 0.5, 1] } : { ticks: 3 };
  const background = others.flatMap((other, index) => points(other).map((point) => [...point, index]));
  return chart(() => ({
    height: 88, marginLeft: 14, marginBottom: 22, marginTop: 6, x: { label: null, tickFormat: ".3~p", ...x }, y: { axis: null },
    marks: [
      Plot.line(background, { z: (point) => point[2], stroke: "#dde2e7", strokeWidth: 1 }),
      Plot.areaY(points(curve), { x: (point) => point[0], y: (point) => point[1], fill: colour, fillOpacity: 0.25 }),
      Plot.line(points(curve), { stroke: colour }),
      Plot.ruleX(threshold == null ? [] : [threshold], { strokeDasharray: "3 3" }),
      Plot.ruleY([0]),
    ],
  }));
}

// Horizontal bars, each with its name above and its figures after it.
function bars(rows, { name, value, text, isMarked = () => false }) {
  return chart((width) => ({
    height: 38 * rows.length + 6, margin: 0, marginRight: 4, x: { axis: null }, y: { axis: null, domain: d3.range(rows.length), padding: 0 },
    style: { fontSize: "12.5px" },
    marks: [
      Plot.barX(rows, { x: value, y: (_, index) => index, insetTop: 22, insetBottom: 4, rx: 2, fill: (row) => (isMarked(row) ? COLOUR.red : COLOUR.sky) }),
      Plot.text(rows, { y: (_, index) => index, frameAnchor: "left", dy: -7, fontWeight: 600, text: (row) => shortened(name(row), width / 7.5 - text(row).length) }),
      Plot.text(rows, { y: (_, index) => index, frameAnchor: "right", dy: -7, fill: "#5b6775", text }),
    ],
  }));
}
