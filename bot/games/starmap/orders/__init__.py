"""What players type or press: the grammar and the verbs."""
