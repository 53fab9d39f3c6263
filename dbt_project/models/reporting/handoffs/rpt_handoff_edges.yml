models:
  - name: rpt_handoff_edges
    description: One row per pair that handed work over, or that the model thinks likely to.
    config: {group: handoffs}
    data_tests:
      - key:
          name: rpt_handoff_edges_key
          arguments: {columns: [process, from_actor, to_actor]}
    columns:
      - name: process
        data_type: varchar
        description: "{{ doc('process') }}"
      - name: from_actor
        data_type: varchar
        description: The actor that passed the work on.
      - name: to_actor
        data_type: varchar
        description: The actor that received it.
      - name: handoff_count
        data_type: bigint
        description: Hand-offs; 0 for a likely edge that was not seen.
      - name: median_wait_seconds
        data_type: double
        description: The median wait that followed them.
      - name: return_count
        data_type: bigint
        description: Those that sent the work straight back.
      - name: detour_seconds
        data_type: double
        description: The time that those detours took.
      - name: probability
        data_type: double
        description: >-
          That p1 gives the edge, knowing the reverse one; null outside the fitted networks.
      - name: enhanced_weight
        data_type: double
        description: >-
          The count less what the two actors' sizes explain; for an unseen edge, its probability.
      - name: is_unusual
        data_type: boolean
        description: >-
          The edge was seen, though its probability is under 2%, and it carries at most a tenth of
          what the one actor sends and of what the other receives.
