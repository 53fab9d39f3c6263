# Settings for well-known exports; presets.py explains each key. A preset applies unasked when a
# source has all of its `signature`. Each role lists the names that its column may have; if none is
# there, the role stays empty. `where` applies only if its column is there. The user's own settings
# come first.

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

salesforce-field-history:  # CaseHistory, Invoice__History and the like
  signature: [Field, OldValue, NewValue, CreatedDate]
  columns:
    id: [ParentId, OpportunityId, CaseId, LeadId, OrderId]
    status: [NewValue]
    from: [OldValue]
    time: [CreatedDate]
    created: [Parent.CreatedDate, Opportunity.CreatedDate, Case.CreatedDate, Lead.CreatedDate]
  columns_like:
    id: '(?!createdby|lastmodifiedby|owner|user|recordtype)\w+\.?id'
    created: '(?!createdby)\w+\.createddate'
  never_id: [CreatedById]
  where: {Field: [StageName, Status]}
  stand_ins: ['(\w+__)?(status|stage)__c', '\w*(status|stage)__c', statuscode]
  marks:
    is_creation: {Field: 'created|\w+createdfromlead|created by lead convert'}
    # A record's id has 15 or 18 characters, and the seventh is 0.
    is_twin: {DataType: entityid, NewValue: '[a-z0-9]{6}0[a-z0-9]{8}([a-z0-5]{3})?'}
  removal_flags: [IsDeleted, _fivetran_deleted]

zendesk:  # ticket_field_history
  signature: [ticket_id, field_name, updated, value]
  columns: {id: [ticket_id], status: [value], time: [updated]}
  where: {field_name: [status]}
  marks:
    is_deletion: {value: deleted}

hubspot:  # deal_stage
  signature: [deal_id, value, date_entered]
  other_signatures: [[ticket_id, value, date_entered]]
  columns: {id: [deal_id, ticket_id], status: [value], time: [date_entered]}

hubspot-property-history:  # ticket_property_history and deal_property_history
  signature: [ticket_id, name, value, timestamp_instant]
  other_signatures:
    - [ticket_id, name, value, timestamp, source_id]
    - [deal_id, name, value, timestamp, source_id]
  columns: {id: [ticket_id, deal_id], status: [value], time: [timestamp_instant, timestamp]}
  where: {name: [hs_pipeline_stage, dealstage]}
  stand_ins: [deal_pipeline_stage_id]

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
  stand_ins: ['(incident|problem)_state']
  marks:
    is_deletion: {fieldname: deleted}
    is_recovery: {fieldname: recovered}

servicenow-metrics:  # metric_instance. The API and Fivetran give a reference two columns.
  signature: [definition, id, value, start, end]
  other_signatures: [[value, start, end, calculation_complete], [value, metric_start, metric_end]]
  shape: intervals
  columns:
    id: [id, id.value, id_value]
    status: [value]
    time: [start, metric_start]
    end: [end, metric_end]
    process: [table]
  where: {field: [state]}
  stand_ins: ['(incident|problem)_state']
  definition: [definition, definition.display_value, definition.value, definition_value]
  # Metrics are written some time after the change, and are stopped when a record is closed.
  ends_delete: false

# These two come before salesforce, whose signature a copy of the opportunities can have too.
dbt-snapshot:
  signature: [dbt_valid_from, dbt_valid_to]
  shape: intervals
  columns:
    time: [dbt_valid_from]
    end: [dbt_valid_to]
    deleted: [dbt_is_deleted, is_deleted, _fivetran_deleted]

fivetran-history:
  signature: [_fivetran_start, _fivetran_end]
  shape: intervals
  columns: {time: [_fivetran_start], end: [_fivetran_end], deleted: [is_deleted]}
  # Fivetran may set it on a row that a newer version has replaced.
  removal_flags: [_fivetran_deleted]

salesforce:  # OpportunityHistory
  signature: [OpportunityId, StageName, CreatedDate]
  columns:
    id: [OpportunityId]
    status: [StageName]
    from: [FromOpportunityStageName]  # Only Setup's Data Export has it.
    time: [CreatedDate]
    weight: [Amount]
  currency: [CurrencyIsoCode]
  removal_flags: [IsDeleted, _fivetran_deleted]

xes-activities:  # pm4py's interval logs, with each activity's start and complete on one row.
  signature: ["case:concept:name", "concept:name", "time:timestamp", start_timestamp]
  shape: activities
  columns:
    id: ["case:concept:name"]
    status: ["xes:classifier", "concept:name"]
    time: [start_timestamp]
    end: ["time:timestamp"]
    lifecycle: ["lifecycle:transition"]
    order: [position]
    actor: ["org:resource"]

xes:
  signature: ["case:concept:name", "time:timestamp"]
  columns:
    id: ["case:concept:name"]
    status: ["xes:classifier", "concept:name"]
    time: ["time:timestamp"]
    lifecycle: ["lifecycle:transition"]
    order: [position]
    actor: ["org:resource"]
