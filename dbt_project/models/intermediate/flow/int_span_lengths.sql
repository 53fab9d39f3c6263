-- One row per span and object, with its calendar time so far. Like lengths are counted together.
{{ config(materialized='ephemeral') }}

{# Up to this many objects, percentiles are exact. Beyond, bins place them to within 1%. #}
{% set most_exact = 100000 %}
{% set seconds = seconds_between('spans.started_at', 'spans.until_at') %}

select
    spans.*,
    {{ seconds }} as seconds,
    case
        when processes.object_count <= {{ most_exact }} or spans.until_at is null then {{ seconds }}
        else {{ sharp_bin(seconds) }}
    end as like_seconds
from {{ ref('int_object_spans') }} as spans
inner join {{ ref('int_processes') }} as processes on spans.process = processes.process
