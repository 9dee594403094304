"""Recording a run, keeping it in a file, showing it again and checking that it really happened."""
