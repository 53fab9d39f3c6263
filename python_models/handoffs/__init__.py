"""Who passes work to whom."""
