# Settings for well-known exports. A preset applies unasked when a source has all of its
# `signature`. Each role lists the names that its column may have; if none is there, the role stays
# empty. `where` applies only if its column is there. The user's own settings come first.

jira:  # The rows that jira.py makes of the REST API's JSON.
  signature: [issue_key, from_status, to_status, changed_at, position, issuetype]
  columns:
    id: [issue_key]
    status: [to_status]
    from: [from_status]
    time: [changed_at]
    order: [position]
    actor: [assignee]

jira-fivetran:  # issue_field_history
  signature: [issue_id, field_id, time, value]
  columns: {id: [issue_id], status: [value], time: [time]}
  where: {field_id: [status]}

salesforce-field-history:
  signature: [Field, OldValue, NewValue, CreatedDate]
  columns:
    id: [ParentId, OpportunityId, CaseId, LeadId, OrderId]
    status: [NewValue]
    from: [OldValue]
    time: [CreatedDate]
    created: [Parent.CreatedDate, Opportunity.CreatedDate, Case.CreatedDate, Lead.CreatedDate]
  where: {Field: [StageName, Status]}

salesforce:  # OpportunityHistory
  signature: [OpportunityId, StageName, CreatedDate]
  columns: {id: [OpportunityId], status: [StageName], time: [CreatedDate], weight: [Amount]}

zendesk:  # ticket_field_history
  signature: [ticket_id, field_name, updated, value]
  columns: {id: [ticket_id], status: [value], time: [updated]}
  where: {field_name: [status]}

hubspot:  # deal_stage
  signature: [deal_id, value, date_entered]
  columns: {id: [deal_id], status: [value], time: [date_entered]}

servicenow:  # sys_audit
  signature: [documentkey, fieldname, oldvalue, newvalue, sys_created_on]
  columns:
    id: [documentkey]
    status: [newvalue]
    from: [oldvalue]
    time: [sys_created_on]
    order: [record_checkpoint]
    process: [tablename]
    created: [opened_at]
  where: {fieldname: [state]}

dbt-snapshot:
  signature: [dbt_valid_from, dbt_valid_to]
  shape: intervals
  columns: {time: [dbt_valid_from], end: [dbt_valid_to], deleted: [dbt_is_deleted]}

fivetran-history:
  signature: [_fivetran_start, _fivetran_end]
  shape: intervals
  columns: {time: [_fivetran_start], end: [_fivetran_end]}

xes:
  signature: ["case:concept:name", "concept:name", "time:timestamp"]
  columns:
    id: ["case:concept:name"]
    status: ["concept:name"]
    time: ["time:timestamp"]
    order: [position]
    actor: ["org:resource"]
  # An activity counts once, when it completes. Applied only to logs that use this value.
  where: {"lifecycle:transition": [complete, ""]}
  only_if_seen: true
