"""The public functions. They check their input, then call the exact machinery."""
