section("chase", "What to chase", whatToChase, { filtered: ["objects", "chase", "ages"] });

function whatToChase(data) {
  if (!data.objects[0].open_count) return empty("No object is open, so there is nothing to chase.");
  if (!data.ages.length) return whyEmpty(data, "forecast");
  return [chaseList(data), ageInStatus(data)];
}

function chaseList(data) {
  const objects = data.chase;
  const hasAny = (key) => objects.some((object) => object[key] != null);
  const alertTag = (state) => tag(state === "stuck" ? "bad" : "warn", state);
  // The State column says this already.
  const shortReason = (reason) => reason.replace("; unlikely to move by itself", "");
  const columns = [
    { title: "Object", key: "object_id", format: objectLink },
    { title: "Status", key: "status", hasChoice: true },
    { title: "State", key: "state", format: alertTag, hasChoice: true },
    { title: "Why", key: "reason", format: shortReason, kind: "long", sortKey: "overdue_seconds" },
    { title: "Waited", key: "age_seconds", format: duration },
    { title: "Stuck", key: "stuck_probability", format: percent },
    hasAny("actor") && { title: "Owner", key: "actor", hasChoice: true },
    hasAny("weight") && { title: weightName(data), key: "weight", format: amount },
    hasAny("attributes") && { title: "Attributes", key: "attributes", format: attributeText },
    { title: "Last activity", key: "last_activity_at", format: day },
  ];
  return part(
    "Chase list",
    "First come objects that are at risk of missing a target. Then come those that are late for " +
      "one, or overdue in their status, and last the stuck ones. Where a status has no limit set, " +
      "the limit is the time within which 90% of its moves come.",
    table(objects, columns, {
      search: "Search by id, status, owner…",
      whenEmpty: "No open object is at risk, late, overdue or stuck.",
      list: { noun: "objects to chase", tableName: "rpt_open_objects", pageRows: 15 },
    }),
  );
}

function attributeText(json) {
  const pairs = attributePairs(json);
  const title = pairs.map((pair) => pair.join(": ")).join("\n");
  return element("span", { title }, pairs.map(([, value]) => value).join(" · "));
}
