"""Events for programs. They are worked out from stored events when someone reads them, and never stored."""
