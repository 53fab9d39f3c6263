{# The shares of each group add up to 1. #}
{% test adds_up_to_one(model, share, per) %}
select {{ per | join(', ') }}
from {{ model }}
group by {{ per | join(', ') }}
having abs(sum({{ share }}) - 1) > 0.001
{% endtest %}
