include "../Toy.td"

def Cost : OpInterface<"Cost">;
def Price : OpInterface<"Cost">;
