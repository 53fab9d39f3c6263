// Delivery dates for the open objects that pass the filters.

function selectionDelivery({ process, filters, objects: [{ open_count, stuck_count }], run }) {
  if (!open_count) return empty("None of these objects is open.");
  const holder = element("div.awaited", hint("Working out the dates…"));
  const { signal } = viewInProgress;
  whenSeen(holder, () =>
    showLater(holder, async () => {
      const { delivery } = unpacked(await ask("delivery", { process, filters }, signal));
      if (delivery[0].dates[0]) return deliveryDates(delivery, run.as_of, { isSelection: true });
      return empty("Probably none will finish, or not within the time that the history covers.");
    }),
  );
  return [
    hint(
      `The date by which so many of these ${counted(open_count, "open object")} will have finished, ` +
        "in any ending. New arrivals do not count.",
      stuck_count > 0 && ` Nor, most likely, do the ${count(stuck_count)} that are stuck.`,
    ),
    holder,
  ];
}
