//! The strongly connected components of a graph: its largest sets of nodes that all reach each other.

use std::hash::Hash;

use rustc_hash::FxHashMap;

/// One component.
pub(crate) struct Component<N> {
    pub(crate) nodes: Vec<N>,
    /// Whether a path leads from each node back to itself.
    pub(crate) is_cycle: bool,
}

/// The components that `starts` reach, each after all those that it reaches. This is Tarjan's algorithm.
pub(crate) fn components<N: Copy + Eq + Hash, I: Iterator<Item = N>>(
    starts: impl IntoIterator<Item = N>,
    successors: impl Fn(N) -> I,
) -> Vec<Component<N>> {
    // A node's number is its place in `open`, and `None` once it is in a component.
    let (mut numbers, mut open) = (FxHashMap::<N, Option<usize>>::default(), Vec::new());
    let (mut path, mut found) = (Vec::<(usize, usize, I)>::new(), Vec::new());
    for start in starts {
        let mut next = Some(start);
        loop {
            let reached = match next.map(|node| (node, numbers.get(&node).copied())) {
                Some((_, Some(number))) => number,
                Some((node, None)) => {
                    numbers.insert(node, Some(open.len()));
                    path.push((open.len(), usize::MAX, successors(node)));
                    open.push(node);
                    None
                }
                None => path.pop().and_then(|(number, lowest, _)| {
                    if lowest < number {
                        return Some(lowest);
                    }
                    let nodes = open.split_off(number);
                    numbers.extend(nodes.iter().map(|&node| (node, None)));
                    found.push(Component { nodes, is_cycle: lowest == number });
                    None
                }),
            };
            let Some((_, lowest, rest)) = path.last_mut() else { break };
            *lowest = reached.map_or(*lowest, |number| number.min(*lowest));
            next = rest.next();
        }
    }
    found
}
