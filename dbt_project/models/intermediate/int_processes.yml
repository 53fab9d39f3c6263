models:
  - name: int_processes
    description: >-
      One row per process: how far back its history reaches, and where its latest period starts.
