// The list of the objects that pass the filters.

const OBJECT_PAGE_ROWS = 50;
const STATE_TAGS = { active: "good", stuck: "bad", finished: "plain", deleted: "plain" };

function stateTag(state) {
  return tag(STATE_TAGS[state], state);
}

async function objectList(data, signal) {
  const { object_list, listed } = await results.rowsOf(data, ["object_list", "listed"], { signal });
  const [has] = listed;
  const columns = [
    { title: "Object", key: "object_id", format: objectLink },
    { title: "Status", key: "status" },
    { title: "State", key: "state", format: stateTag },
    has.actor && { title: "Owner", key: "actor" },
    has.weight && { title: weightName(data), key: "weight", format: amount, kind: "number" },
    { title: "Started", key: "started_at", format: day },
    has.finished && { title: "Finished", key: "finished_at", format: day },
    has.finished && { title: "Cycle time", key: "cycle_seconds", format: duration, kind: "number" },
    has.open && { title: "In its status", key: "age_seconds", format: duration, kind: "number" },
    has.chance && { title: "Chance", key: "success_probability", format: percent, kind: "number" },
    has.value && { title: "Expected", key: "expected_value", format: amount, kind: "number" },
    has.attributes && { title: "Attributes", key: "attributes", format: attributeText },
  ];
  return element(
    "section",
    { id: "objects" },
    element("h2", "Objects"),
    table(object_list, columns, {
      search: "Search by id, status, owner…",
      whenEmpty: "No object passes the filters.",
      list: { pageRows: OBJECT_PAGE_ROWS },
    }),
  );
}
