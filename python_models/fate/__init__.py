"""The one model of what becomes of each object, from which every other figure follows."""
