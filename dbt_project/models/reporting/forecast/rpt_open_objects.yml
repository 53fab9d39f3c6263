models:
  - name: rpt_open_objects
    description: One row per unfinished object. Those with a reason are the chase list.
    config:
      group: forecast
      meta:
        bars: age_seconds
        figures: {overdue: count_if(is_overdue), stuck: count_if(is_stuck)}
    data_tests:
      - key:
          name: rpt_open_objects_key
          arguments: {columns: [process, object_id]}
      - counts_as_the_map_does:
          name: open_objects_are_those_on_the_map
          arguments: {count: open_count}
      - counts_as_the_map_does:
          name: stuck_objects_are_those_on_the_map
          arguments: {count: stuck_count, rows: is_stuck}
      - holds:
          name: remaining_quantiles_are_in_order
          arguments:
            condition: >-
              remaining_p10_seconds <= remaining_p50_seconds and remaining_p50_seconds <=
              remaining_p90_seconds
    columns:
      - name: process
        data_type: varchar
        description: "{{ doc('process') }}"
      - name: object_id
        data_type: varchar
        description: "{{ doc('object_id') }}"
      - name: status
        data_type: varchar
        description: "{{ doc('status') }}"
      - name: entered_at
        data_type: timestamp
        description: When it got its status.
      - name: age_seconds
        data_type: double
        description: How long it has been in it.
      - name: next_status
        data_type: varchar
        description: Its likeliest next status, given its history and how long it has waited.
      - name: next_status_probability
        data_type: double
        description: The chance of that, given that it moves.
      - name: remaining_p10_seconds
        data_type: double
        description: It has a 10% chance to finish within this time.
      - name: remaining_p50_seconds
        data_type: double
        description: The median time until it finishes.
      - name: remaining_p90_seconds
        data_type: double
        description: >-
          It has a 90% chance to finish within this time. Each quantile is null if it lies further
          ahead than the history is long, or is never reached.
      - name: finish_p10_at
        data_type: timestamp
        description: as_of plus remaining_p10_seconds.
      - name: finish_p50_at
        data_type: timestamp
        description: as_of plus remaining_p50_seconds.
      - name: finish_p90_at
        data_type: timestamp
        description: as_of plus remaining_p90_seconds.
      - name: stuck_probability
        data_type: double
        description: That it never moves again by itself.
      - name: is_stuck
        data_type: boolean
        description: That probability exceeds one half.
      - name: limit_seconds
        data_type: double
        description: Its status's limit.
      - name: is_overdue
        data_type: boolean
        description: It is past that limit, whether or not it is stuck.
      - name: overdue_since_at
        data_type: timestamp
        description: When it passed the limit.
      - name: reason
        data_type: varchar
        description: Why it is on the chase list, in plain words; null if it is not.
      - name: actor
        data_type: varchar
        description: Its current owner.
      - name: weight
        data_type: double
        description: Its current weight.
      - name: attributes
        data_type: varchar
        description: Its current attributes, as a JSON object.
      - name: last_activity_at
        data_type: timestamp
        description: Its latest event.
      - name: url
        data_type: varchar
        description: A link to it, from the `url` setting.
      - name: chase_rank
        data_type: bigint
        description: >-
          Its place on the chase list. First come those that are at least 75% likely to move again:
          those at risk, the soonest due first, and then the longest late or overdue. Then come the
          doubtful and last the stuck, each with the youngest first.
      - name: is_at_risk
        data_type: boolean
        description: It is not yet late for the target of `span`, but likelier than not to miss it.
      - name: is_late
        data_type: boolean
        description: It is past the target of some span that it has not completed.
      - name: span
        data_type: varchar
        description: The span that it is at risk for or, failing that, late for. Of several, the first due.
      - name: due_at
        data_type: timestamp
        description: When that span is, or was, due.
      - name: breach_probability
        data_type: double
        description: If it is at risk, the chance that it misses that target.
