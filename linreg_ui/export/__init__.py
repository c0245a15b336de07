"""What a student takes away."""
