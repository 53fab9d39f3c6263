models:
  - name: int_untied_moments
    description: >-
      One row per object and time, for processes with ties that only other objects can settle.
    data_tests:
      - key:
          name: int_untied_moments_key
          arguments: {columns: [tie_id]}
