models:
  - name: rpt_customer_values
    description: One row per customer with an order that counts. Empty without a `customer` column.
    config: {group: value}
    data_tests:
      - key:
          name: rpt_customer_values_key
          arguments: {columns: [process, customer_id]}
    columns:
      - name: process
        data_type: varchar
        description: "{{ doc('process') }}"
      - name: customer_id
        data_type: varchar
        description: The customer, as text.
      - name: visit_count
        data_type: bigint
        description: Days on which it ordered; with a `success` status, ordered successfully.
      - name: refund_count
        data_type: bigint
        description: Its orders with a negative weight.
      - name: churn_probability
        data_type: double
        description: >-
          That it leaves for good in a period, beyond the decline that its visits show.
      - name: next_period_visits
        data_type: double
        description: Visits expected in the next period.
      - name: current_value
        data_type: double
        description: Its weight so far, less refunds.
      - name: future_value
        data_type: double
        description: The discounted weight expected over the rest of its lifetime.
      - name: lifetime_value
        data_type: double
        description: The two together.
