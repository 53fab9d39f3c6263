models:
  - name: int_handoff_pairs
    description: One row per sender and receiver.
