"""What the operator and the housekeeping jobs do."""
