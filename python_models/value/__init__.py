"""What objects and customers are worth."""
