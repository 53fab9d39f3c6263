"""What the real flow is: which edges are real, and with what shares."""
