"""All that reads, writes or schedules. docs/development.md gives the order of its layers."""
