"""Small exports with the columns and the traps of real systems. All values are made up."""

# Newest first. `tied` changes twice in one second, and `binned` is in the recycle bin.
SALESFORCE = """\
Id,IsDeleted,WorkOrderId,CreatedById,CreatedDate,Field,DataType,OldValue,NewValue
1,false,moved,u,2024-01-06T00:00:00Z,Status,DynamicEnum,Working,Closed
2,false,tied,u,2024-01-05T00:00:00Z,Status,DynamicEnum,Working,Closed
3,false,tied,u,2024-01-05T00:00:00Z,Status,DynamicEnum,New,Working
4,true,binned,u,2024-01-04T00:00:00Z,Status,DynamicEnum,New,Working
5,false,moved,u,2024-01-03T00:00:00Z,Status,DynamicEnum,New,Working
6,false,moved,u,2024-01-02T00:00:00Z,Owner,Text,Queue,Zoë
7,false,moved,u,2024-01-02T00:00:00Z,Owner,EntityId,00G000000000001,005000000000002
8,false,moved,u,2024-01-02T00:00:00Z,Billing_Status__c,DynamicEnum,Due,Paid
9,false,moved,u,2024-01-01T00:00:00Z,created,Text,,
10,false,tied,u,2024-01-01T00:00:00Z,created,Text,,
11,true,binned,u,2024-01-01T00:00:00Z,created,Text,,
12,false,unmoved,u,2024-01-01T00:00:00Z,created,Text,,
13,true,binned unmoved,u,2024-01-01T00:00:00Z,created,Text,,
"""
SERVICENOW = """\
tablename,documentkey,fieldname,oldvalue,newvalue,record_checkpoint,sys_created_on
incident,back,DELETED,DELETED,DELETED,-1,2024-01-02
incident,back,state,1,3,1,2024-01-02
incident,back,incident_state,1,3,1,2024-01-02
incident,back,RECOVERED,RECOVERED,RECOVERED,-1,2024-01-04
sc_task,chore,state,1,3,1,2024-01-02
problem,old,problem_state,1,3,1,2024-01-02
sys_trigger,other,DELETED,DELETED,DELETED,-1,2024-01-02
"""
SYS_CHOICE = """\
name,element,value,label,language,inactive
incident,state,1,Neu,de,false
incident,state,1,New,en,false
incident,state,3,Awaiting Problem,en,true
incident,state,3,On Hold,en,false
incident,priority,1,Critical,en,false
incident,category,,,en,false
task,state,1,Open,en,false
task,state,3,Closed Complete,en,false
problem,state,1,Draft,en,false
problem,problem_state,1,Logged,en,false
problem,problem_state,3,Pending Change,en,true
"""
# A metric is written a little late, and is stopped when its record is closed.
METRICS = """\
definition,table,id,field,value,start,end
Incident State Duration,incident,a,incident_state,New,2024-01-01 00:00:00,2024-01-02 00:00:00
Incident State Duration,incident,a,incident_state,Closed,2024-01-02 00:00:05,2024-01-02 00:00:06
Create to Resolve Duration,incident,a,incident_state,,2024-01-01 00:00:00,2024-01-02 00:00:00
Time to Close,incident,a,state,true,2024-01-01 00:00:00,2024-01-02 00:00:00
Assignment Group,incident,a,assignment_group,Desk,2024-01-01 00:00:00,2024-01-01 09:00:00
Assignment Group,incident,a,assignment_group,Network,2024-01-01 09:00:00,
"""
HUBSPOT = """\
deal_id,value,date_entered
1,meeting,2024-01-01
1,won,2024-01-02
2,retired,2024-01-01
2,9001,2024-01-02
2,retired,2024-01-03
2,9002,2024-01-04
"""
STAGES = """\
stage_id,label,pipeline_id,display_order
meeting,Meeting,default,0
won,Won,default,1
9001,Meeting,77,0
9002,Won,77,1
"""
FIVETRAN_HISTORY = """\
id,status,_fivetran_start,_fivetran_end,_fivetran_deleted
kept,Open,2024-01-01,2024-01-02,true
kept,Done,2024-01-02,9999-12-31,false
gone,Open,2024-01-01,2024-01-02,false
gone,Work,2024-01-02,9999-12-31,true
"""
