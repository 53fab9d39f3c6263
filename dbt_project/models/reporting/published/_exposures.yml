exposures:
  - name: report
    type: dashboard
    description: report.html, which every run writes.
    owner: {name: statusflow}
    depends_on:
      - ref('rpt_runs')
      - ref('rpt_flow_edges')
      - ref('rpt_statuses')
      - ref('rpt_periods')
      - ref('rpt_status_days')
      - ref('rpt_open_objects')
      - ref('rpt_backtests')
  - name: weekly_dashboard
    type: dashboard
    description: Arrivals, throughput, cycle time and forecasts in a BI tool.
    owner: {name: statusflow}
    depends_on:
      - ref('rpt_objects')
      - ref('rpt_periods')
      - ref('rpt_status_days')
      - ref('rpt_attainment')
      - ref('rpt_forecast_history')
  - name: chase_list
    type: application
    description: The overdue and stuck objects that owners work through.
    owner: {name: statusflow}
    depends_on:
      - ref('rpt_open_objects')
