models:
  - name: int_flow_notes
    description: One row per thing that a reader of a process's flow should know.
