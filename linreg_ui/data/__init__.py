"""Tables to learn from: built in, given by the instructor, or a visitor's own."""
