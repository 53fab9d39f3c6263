// Numbers, dates and names as people say them. Durations follow python_models/wording.py.

// Lengths of time, in seconds.
const MINUTE = 60;
const HOUR = 60 * MINUTE;
const DAY = 24 * HOUR;

// Stands in for a value that is null.
const MISSING = "–";

// A duration is given in a unit and its part, as in "3 d 4 h". It takes the first unit that it
// reaches once it is rounded to `precision`, so that 23 h 59 min 40 s is "1 d" and not "24 h".
const DURATION_UNITS = [
  { name: "d", size: DAY, partName: "h", partSize: HOUR, precision: MINUTE },
  { name: "h", size: HOUR, partName: "min", partSize: MINUTE, precision: 1 },
  { name: "min", size: MINUTE, partName: "s", partSize: 1, precision: 1 },
];
// From this many whole units on, the part is too small to matter.
const LEAST_WHOLE_WITHOUT_PART = 100;
const LEAST_ABBREVIATED_AMOUNT = 100_000;
const CHARACTER_SEGMENTER = new Intl.Segmenter();

/** Takes seconds, or null. Gives the two largest units, such as "3 d 4 h". */
function duration(seconds) {
  if (seconds == null) return MISSING;
  if (seconds === 0) return "0 s";
  if (seconds < 1) return "under 1 s";
  const unit = DURATION_UNITS.find(({ size, precision }) => seconds >= size - precision / 2);
  if (!unit) return `${Math.round(seconds)} s`;

  const partCount = Math.round(seconds / unit.partSize);
  const partsPerUnit = unit.size / unit.partSize;
  const whole = Math.floor(partCount / partsPerUnit);
  const rest = partCount % partsPerUnit;
  if (whole >= LEAST_WHOLE_WITHOUT_PART) return `${count(seconds / unit.size)} ${unit.name}`;
  if (rest === 0) return `${whole} ${unit.name}`;
  return `${whole} ${unit.name} ${rest} ${unit.partName}`;
}

/** Takes a share from 0 to 1, or null. Gives whole percent, never rounded to none or to all. */
function percent(share) {
  if (share == null) return MISSING;
  if (share > 0 && share < 0.005) return "<1%";
  if (share >= 0.995 && share < 1) return ">99%";
  return `${Math.round(100 * share)}%`;
}

/** Takes a number, or null. Gives a whole number, such as "1,200". */
function count(value) {
  if (value == null) return MISSING;
  return d3.format(",")(Math.round(value));
}

/** Takes a number, or null. Like `count`, but abbreviates a large one, as in "1.25M". */
function amount(value) {
  if (value == null || Math.abs(value) < LEAST_ABBREVIATED_AMOUNT) return count(value);
  return d3.format(".3~s")(value).replace("G", "B"); // Billions, where d3 says giga.
}

/** Takes a number and a singular noun. Gives "1 move" or "1,200 moves". */
function counted(value, noun) {
  const plural = Math.round(value) === 1 ? "" : "s";
  return `${count(value)} ${noun}${plural}`;
}

/**
 * Takes a date or a timestamp from a query, which is ISO text in the reporting zone. Gives a Date
 * that shows that time in UTC, so that the reader's own zone has no say.
 */
function toDate(isoText) {
  const hasTime = isoText.includes("T");
  return new Date(hasTime ? `${isoText}Z` : isoText);
}

/** Takes a date or a timestamp from a query, or null. Gives "5 Jan 2025". */
function day(isoText) {
  if (isoText == null) return MISSING;
  return d3.utcFormat("%-d %b %Y")(toDate(isoText));
}

/** Takes a timestamp from a query. Gives "09:30". */
function timeOfDay(isoText) {
  return d3.utcFormat("%H:%M")(toDate(isoText));
}

/** Takes a timestamp from a query, or null. Gives "5 Jan 2025, 09:30". */
function moment(isoText) {
  if (isoText == null) return MISSING;
  return `${day(isoText)}, ${timeOfDay(isoText)}`;
}

/** Takes a Date from `toDate`. Gives "2025-01-05". */
function isoDay(date) {
  return d3.utcFormat("%Y-%m-%d")(date);
}

/** Takes text. Gives its characters as a reader counts them: an emoji is one. */
function charactersOf(text) {
  return Array.from(CHARACTER_SEGMENTER.segment(text), ({ segment }) => segment);
}

/** Takes text and the most characters that fit. Longer text is cut, and ends in "…". */
function shortened(text, mostCharacters) {
  if (text.length <= mostCharacters) return text;
  const characters = charactersOf(text);
  if (characters.length <= mostCharacters) return text;
  return `${characters.slice(0, mostCharacters - 1).join("")}…`;
}

/** Takes the page's data. Gives the user's own word for weight, such as "amount". */
function weightName(data) {
  return data.run.weight_name ?? "weight";
}

/** Takes the JSON of an object's attributes, or null. Gives [name, value] pairs of those it has. */
function attributePairs(json) {
  if (json == null) return [];
  if (!json.endsWith("}")) return [["attributes", json]]; // It was too long, and was cut.
  return Object.entries(JSON.parse(json)).filter(([, value]) => value != null);
}

/** Takes a row with `from_status` and `to_status`. Gives "Open → Done". */
function edgeName(edge) {
  return `${edge.from_status} → ${edge.to_status}`;
}

/** Takes a `path` of fct_variants, and the page's data. Gives "Open → Review → Done". */
function pathName(path, data) {
  // A status may have the separator in its own name.
  const names = data.whole.statuses.map((row) => row.status).filter((one) => one.includes(" > "));
  const inner = (text, one) => text.replaceAll(one.replaceAll(" > ", " → "), () => one);
  return names.reduce(inner, path.replaceAll(" > ", " → "));
}
