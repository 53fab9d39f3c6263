-- One row per span and object, with its calendar time so far and its chances. Like lengths are
-- counted together.
{{ config(materialized='ephemeral') }}

{# Up to this many objects, percentiles are exact. Beyond, bins place them to within 1%. #}
{% set most_exact = 100000 %}
{% set seconds = seconds_between('spans.started_at', 'spans.until_at') %}

select
    spans.*,
    chances.reach_probability,
    chances.breach_probability,
    chances.meet_probability,
    chances.is_at_risk,
    {{ seconds }} as seconds,
    case
        when processes.object_count <= {{ most_exact }} or spans.until_at is null then {{ seconds }}
        else {{ sharp_bin(seconds) }}
    end as like_seconds
from {{ ref('int_object_spans') }} as spans
inner join {{ ref('int_processes') }} as processes on spans.process = processes.process
left join {{ ref('int_span_chances') }} as chances
    on spans.span_id = chances.span_id and spans.object_key = chances.object_key
