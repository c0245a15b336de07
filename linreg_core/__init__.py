"""Linear regression by gradient descent and by the normal equation."""
