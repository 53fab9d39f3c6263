models:
  - name: rpt_objects
    description: One row per object, as it stands at as_of.
    config:
      group: flow
      meta:
        figures:
          finished: count(finished_at)
          stuck: count_if(state = 'stuck')
          median_cycle_days: median(cycle_seconds) / 86400
    data_tests:
      - key:
          name: rpt_objects_key
          config: {tags: development}
          arguments: {columns: [process, object_id]}
      - holds:
          name: finished_objects_have_a_time
          arguments:
            condition: is_finished = (finished_at is not null)
      - holds:
          name: every_open_object_has_a_chance_of_never_moving
          arguments:
            condition: >-
              (state in ('active', 'stuck')) = coalesce(stuck_probability between 0 and 1, false)
    columns:
      - name: process
        data_type: varchar
        description: "{{ doc('process') }}"
      - name: object_id
        data_type: varchar
        description: "{{ doc('object_id') }}"
      - name: status
        data_type: varchar
        description: Its latest status. One stray row after an ending does not count.
      - name: actor
        data_type: varchar
        description: Its latest known owner.
      - name: weight
        data_type: double
        description: Its latest known weight.
      - name: attributes
        data_type: varchar
        description: Its latest known attributes, as a JSON object.
      - name: started_at
        data_type: timestamp
        description: Its first event.
      - name: is_start_known
        data_type: boolean
        description: False if its history begins in the middle of a stay.
      - name: last_changed_at
        data_type: timestamp
        description: When its status last changed.
      - name: last_activity_at
        data_type: timestamp
        description: Its latest event, whether or not that changed the status.
      - name: is_finished
        data_type: boolean
        description: It has reached an ending and not gone back to work.
      - name: finished_at
        data_type: timestamp
        description: When it entered the first ending after its last work.
      - name: ending_status
        data_type: varchar
        description: That ending, as named in rpt_statuses.ending_status.
      - name: deleted_at
        data_type: timestamp
        description: When it left the source, if it has not come back. It is then no longer open.
      - name: cycle_seconds
        data_type: double
        description: From started_at to finished_at, where both are known.
      - name: step_count
        data_type: bigint
        description: Its stays.
      - name: reopen_count
        data_type: bigint
        description: How often it went from an ending back to work.
      - name: state
        data_type: varchar
        description: >-
          `active`, `stuck` (more likely than not never to move again), `finished`, or `deleted`
          before it finished.
      - name: stuck_probability
        data_type: double
        description: That it never moves again; null unless it is active or stuck.
