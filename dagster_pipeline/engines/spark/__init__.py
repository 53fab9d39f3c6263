"""Running the same models and assets on Spark."""
