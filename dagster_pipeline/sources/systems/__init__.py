"""What is known of particular systems' exports."""
