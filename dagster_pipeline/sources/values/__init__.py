"""SQL that reads cells as text, times and numbers, whatever their columns stand for."""
