"""What turns functions that return HTML into pages that can be tapped. It knows nothing of DOS."""
