// Numbers as people say them. Durations follow python_models/wording.py.
const DAY = 86400;
const UNITS = [["d", DAY], ["h", 3600], ["min", 60], ["s", 1]];

function duration(seconds) {
  if (seconds == null) return "–";
  if (seconds < 1) return seconds ? "under 1 s" : "0 s";
  for (const [index, [unit, size]] of UNITS.slice(0, -1).entries()) {
    const [part, partSize] = UNITS[index + 1];
    if (seconds >= size - (UNITS[index + 2]?.[1] ?? 1) / 2) {
      const parts = Math.round(seconds / partSize);
      const whole = Math.floor(parts / (size / partSize));
      const rest = parts % (size / partSize);
      return whole >= 100 ? `${count(seconds / size)} ${unit}` : `${whole} ${unit}` + (rest ? ` ${rest} ${part}` : "");
    }
  }
  return `${Math.round(seconds)} s`;
}

function percent(share) {
  if (share == null) return "–";
  if (share > 0 && share < 0.005) return "<1%";
  return share >= 0.995 && share < 1 ? ">99%" : `${Math.round(100 * share)}%`;
}

const count = (value) => (value == null ? "–" : d3.format(",")(Math.round(value)));
const amount = (value) => (value == null || Math.abs(value) < 1e5 ? count(value) : d3.format(".3~s")(value).replace("G", "B"));
const decimal = (value) => (value == null ? "–" : d3.format(",.3~r")(value));
const counted = (value, noun) => `${count(value)} ${noun}${Math.round(value) === 1 ? "" : "s"}`;
const toDate = (text) => new Date(text.length > 10 ? `${text}Z` : text);
const day = (text) => (text == null ? "–" : d3.utcFormat("%-d %b %Y")(toDate(text)));
const shortened = (text, length) => (text.length > length ? `${text.slice(0, length - 1)}…` : text);
const edgeName = (edge) => `${edge.from_status} → ${edge.to_status}`;
const pathName = (path) => path.replaceAll(" > ", " → ");
