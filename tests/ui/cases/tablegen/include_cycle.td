include "../Toy.td"
include "include_cycle.td"
