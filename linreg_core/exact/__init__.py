"""The loop's answers without the loop, whatever the number of rows or steps."""
