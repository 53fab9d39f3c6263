models:
  - name: rpt_object_spans
    description: One row per span and object that was seen to start it, with how it kept its target.
    config: {group: flow}
    data_tests:
      - key:
          name: rpt_object_spans_key
          arguments: {columns: [process, span, object_id]}
          config: {tags: development}
    columns:
      - name: process
        data_type: varchar
        description: "{{ doc('process') }}"
      - name: span
        data_type: varchar
        description: "{{ doc('span') }}"
      - name: object_id
        data_type: varchar
        description: "{{ doc('object_id') }}"
      - name: state
        data_type: varchar
        description: >-
          `reached` if it got to the span's end, `bypassed` if it finished without, and otherwise
          `open` or `deleted`.
      - name: started_at
        data_type: timestamp
        description: When it first reached the span's start.
      - name: ended_at
        data_type: timestamp
        description: When it first reached the span's end after that.
      - name: elapsed_seconds
        data_type: double
        description: >-
          The time until then, or so far. With a target it is by that target's clock, without
          pauses. Null if the object ended at an unknown time.
      - name: active_seconds
        data_type: double
        description: Its calendar time in the `active` statuses during the span.
      - name: target
        data_type: varchar
        description: Its target, in words.
      - name: target_seconds
        data_type: double
        description: That target, by its own clock.
      - name: due_at
        data_type: timestamp
        description: >-
          When the clock reaches the target, if no further pause comes. Null while the object is
          paused with time to spare.
      - name: is_met
        data_type: boolean
        description: >-
          True if it got there in time, and false once the time has run out. Null until then, and
          if it was bypassed or deleted with time to spare.
      - name: breach_probability
        data_type: double
        description: While it is open and not yet late, the chance that it misses the target.
      - name: is_at_risk
        data_type: boolean
        description: That chance exceeds one half.
