include "../Toy.td"

def Access : I32BitEnum<"Access", "", [I32BitEnumCaseBit<"Both", 0, "read|write">]>;
