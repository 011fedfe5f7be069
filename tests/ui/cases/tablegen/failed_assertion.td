class Lanes<int count> {
  assert !gt(count, 0), "a vector needs a lane";
}
def Empty : Lanes<0>;
