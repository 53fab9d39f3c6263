"""From the tables and their `Plan` to raw.events. engines/spark/events.py does it on Spark."""
