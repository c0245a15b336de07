"""θ, J and the outcome at each α and step, by the closed form or by the loop."""
