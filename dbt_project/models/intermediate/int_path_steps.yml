models:
  - name: int_path_steps
    description: One row per distinct path and step.
