"""Making a job of the assets, and starting it from the command line, a schedule or a sensor."""
