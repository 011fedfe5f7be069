// Operations.
