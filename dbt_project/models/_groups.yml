groups:
  - {name: core, owner: {name: statusflow}}
  - {name: runs, owner: {name: statusflow}}
  - {name: flow, owner: {name: statusflow}}
  - {name: forecast, owner: {name: statusflow}}
  - {name: sequence, owner: {name: statusflow}}
  - {name: outcome, owner: {name: statusflow}}
  - {name: value, owner: {name: statusflow}}
  - {name: handoffs, owner: {name: statusflow}}
