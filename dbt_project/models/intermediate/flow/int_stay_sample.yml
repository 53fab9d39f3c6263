models:
  - name: int_stay_sample
    description: The sampled stays, with their endings.
