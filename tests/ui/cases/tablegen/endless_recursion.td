include "../Toy.td"

class Count<int n> { int value = Count<!add(n, 1)>.value; }
def Forever : Count<0>;
