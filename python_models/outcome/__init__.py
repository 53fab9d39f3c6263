"""Whether each object will succeed."""
