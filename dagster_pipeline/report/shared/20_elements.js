// Building elements. Text is only ever added as text nodes, so users' text cannot become markup.

const LONGEST_UNFOLDED_TEXT = 240;

/**
 * Takes a tag with any classes, such as "p.hint", and then the contents: text, elements, or arrays
 * of them. A plain object among them sets properties, as in { href }. Null, undefined and false
 * are left out, so `condition && content` shows something only when the condition is true.
 */
function element(tagAndClasses, ...contents) {
  const [tagName, ...classes] = tagAndClasses.split(".");
  const created = document.createElement(tagName);
  created.classList.add(...classes);
  for (const content of contents.flat(Infinity)) {
    if (content?.constructor === Object) Object.assign(created, content);
    else if (content || content === 0) created.append(content);
  }
  return created;
}

/** Takes text or elements. Gives a line of small grey print. */
function hint(...contents) {
  return element("p.hint", contents);
}

/** Takes a sentence that says why there is nothing to show. Gives a grey box. */
function empty(reason) {
  return element("p.empty", reason);
}

/** Takes text. Gives it in bold. */
function bold(text) {
  return element("b", text);
}

/** Takes a kind ("good", "warn", "bad" or "plain") and text. Gives a small coloured label. */
function tag(kind, text) {
  return element(`span.tag.${kind}`, text);
}

/** Takes a heading, a sentence to go under it or null, and then contents as `element` does. */
function part(title, explanation, ...contents) {
  return element("div", element("h3", title), explanation && hint(explanation), contents);
}

/** Takes parts. Sets them side by side where the page is wide enough. */
function sideBySide(...parts) {
  return element("div.columns", parts);
}

/** Takes [text, caption] pairs, and skips any that is false. Gives a row of large figures. */
function figures(pairs) {
  const boxes = pairs
    .filter(Boolean)
    .map(([text, caption]) => element("div", bold(text), element("span", caption)));
  return element("div.figures", boxes);
}

/** Takes the CSS of a small square, and what that square stands for. */
function legendEntry(style, name) {
  return element("span", element("i", { style }), name);
}

/** Takes a list of { colour, name }. */
function legend(entries) {
  const squares = entries.map(({ colour, name }) => legendEntry(`background: ${colour}`, name));
  return element("div.legend", squares);
}

/** Takes a title and contents. Gives the title, which a click unfolds. */
function fold(title, ...contents) {
  return element("details.fold", element("summary", title), contents);
}

/** Takes contents that only a statistician needs. Gives them folded away. */
function howChecked(...contents) {
  return fold("How this was checked", contents);
}

/** Takes text of any length. Gives it whole, or its start, which a click unfolds. */
function unfoldable(text) {
  const start = shortened(text, LONGEST_UNFOLDED_TEXT);
  if (start === text) return text;
  return element("details.text", element("summary", start), text);
}

/**
 * A drop-down list. `options` are [value, text] pairs, and `chosen` is the value to begin with, if
 * not the first. `onChange` gets the value, as text.
 */
function select({ label, name, options, chosen, onChange = () => {} }) {
  const choices = options.map(([value, text]) =>
    element("option", { value, selected: value === chosen }, text),
  );
  const onchange = (event) => onChange(event.target.value);
  return element("label", label, element("select", { name, onchange }, choices));
}

/** A `select` whose value is kept in the address. `onChange` is also called at once, with that. */
function keptSelect({ label, name, options, onChange }) {
  const [[usual]] = options;
  const chosen = options.find(([value]) => value === recalled(name))?.[0] ?? usual;
  function onPick(value) {
    remember(name, value === usual ? null : value);
    onChange(value);
  }
  onChange(chosen);
  return select({ label, name, options, chosen, onChange: onPick });
}

/** A labelled `input` whose value is kept in the address. `onChange` is also called at once, with that. */
function keptInput(label, properties, onChange) {
  const input = element("input", properties, {
    value: recalled(properties.name) ?? properties.value ?? "",
  });
  input.oninput = () => {
    remember(input.name, input.value || null);
    onChange(input.value);
  };
  onChange(input.value);
  return element("label", label, input);
}

/**
 * Says what a cut list leaves out, if anything. Takes the rows of a query that selects
 * `count(*) over () as total`, a plural noun for them, and the table that holds them all.
 */
function leftOut(rows, noun, tableName) {
  const total = rows[0]?.total ?? 0;
  if (total <= rows.length) return null;
  return hint(
    `These are ${count(rows.length)} of ${count(total)} ${noun}; all are in ${tableName}.`,
  );
}
