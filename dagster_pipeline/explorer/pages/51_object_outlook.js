// What lies ahead of an open object, and why, in sentences.

function objectOutlook(data, object, { outlook: [outlook], next, horizons }) {
  if (!outlook) return part("Outlook", null, whyEmpty(data, "forecast"));
  const sentence = (topic, text) => element("div", bold(topic), ": ", text);
  const likely = (rows, words) => `${rows.map(words).join(", ")}.`;
  const statuses = next.length ? next : [outlook].filter((row) => row.next_status);
  return part(
    "Outlook",
    null,
    element(
      "div.sentences",
      sentence(outlook.reason ? "Chase it" : "No need to chase it", `${chaseReason(outlook)}.`),
      sentence(
        "Never moves again",
        `${percent(outlook.stuck_probability)} likely, ${stuckReason(outlook)}.`,
      ),
      statuses.length > 0 &&
        sentence(
          "Next",
          likely(statuses, (row) => `${row.next_status} (${percent(row.probability)})`),
        ),
      sentence("Finish", finishWords(outlook)),
      horizons.length > 0 &&
        sentence(
          "Chance to finish",
          likely(
            horizons,
            (row) =>
              `${percent(row.finish_probability)} within ${counted(row.horizon_days, "day")}`,
          ),
        ),
      object.success_probability != null && sentence("Success", successWords(object)),
    ),
  );
}

function chaseReason({ reason, age_seconds, status, limit_seconds, declared_limit }) {
  if (reason) return reason;
  const waited = `it has been in ${status} for ${duration(age_seconds)}`;
  if (declared_limit) return `${waited}, and the limit is ${declared_limit}`;
  if (limit_seconds == null) return `${waited}, and that status has no limit`;
  return `${waited}, and 90% of those that leave do so within ${duration(limit_seconds)}`;
}

function stuckReason({ status, never_moves_share, predictors_used }) {
  const start = `against ${percent(never_moves_share)} for an object that has just entered ${status}`;
  return `${start}. That goes by how long it has waited${predictors_used ? `, and by ${predictors_used}` : ""}`;
}

function finishWords({ finish_p10_at, finish_p50_at, finish_p90_at }) {
  if (!finish_p50_at)
    return "No date can be given: it may well never finish, or take longer than the history covers.";
  const range = finish_p90_at
    ? `and 80% likely between ${day(finish_p10_at)} and ${day(finish_p90_at)}`
    : "but it may take much longer";
  return `As likely as not by ${day(finish_p50_at)}, ${range}.`;
}

function successWords({ success_probability, has_succeeded, expected_value }) {
  if (has_succeeded) return "It has succeeded already.";
  const worth = expected_value == null ? "" : `, for an expected ${amount(expected_value)}`;
  return `${percent(success_probability)} likely${worth}.`;
}
