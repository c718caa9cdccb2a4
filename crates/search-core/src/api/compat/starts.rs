//! One start or several, as one argument.

use indexmap::IndexSet;
use std::hash::{BuildHasherDefault, Hash};

/// The starts or ends of a breadth-first search: made from one `&N`, or collected from several.
///
/// ```
/// use search_core::compat::{NodeRefs, bfs};
///
/// let path = bfs(NodeRefs::from_iter(&[0, 7]), |&n| [n + 1], |&n| n == 9);
/// assert_eq!(path, Some(vec![7, 8, 9]));
/// ```
#[derive(Clone, Debug)]
pub struct NodeRefs<'a, N> {
    /// One start alone allocates nothing.
    pub(super) first: Option<&'a N>,
    pub(super) others: IndexSet<&'a N, BuildHasherDefault<fxhash::FxHasher>>,
}

impl<'a, N> NodeRefs<'a, N> {
    /// The nodes, in the order in which they were given.
    pub fn iter(&self) -> std::vec::IntoIter<&'a N> {
        self.into_iter()
    }
}

impl<N: Eq + Hash> NodeRefs<'_, N> {
    /// The number of distinct nodes.
    pub fn len(&self) -> usize {
        usize::from(self.first.is_some()) + self.others.len()
    }

    /// Whether there is no node.
    pub fn is_empty(&self) -> bool {
        self.first.is_none()
    }

    /// Whether `node` is among them.
    pub fn contains(&self, node: &N) -> bool {
        self.first == Some(node) || self.others.contains(node)
    }
}

impl<N: Eq + Hash> PartialEq for NodeRefs<'_, N> {
    fn eq(&self, other: &Self) -> bool {
        self.len() == other.len() && self.iter().all(|node| other.contains(node))
    }
}

impl<N: Eq + Hash> Eq for NodeRefs<'_, N> {}

impl<'a, N> From<&'a N> for NodeRefs<'a, N> {
    fn from(node: &'a N) -> Self {
        Self { first: Some(node), others: IndexSet::default() }
    }
}

impl<'a, N: Eq + Hash> FromIterator<&'a N> for NodeRefs<'a, N> {
    fn from_iter<I: IntoIterator<Item = &'a N>>(nodes: I) -> Self {
        let mut nodes = nodes.into_iter().fuse();
        let first = nodes.next();
        Self { first, others: nodes.filter(|&node| Some(node) != first).collect() }
    }
}

impl<'a, N> IntoIterator for NodeRefs<'a, N> {
    type Item = &'a N;
    type IntoIter = std::vec::IntoIter<&'a N>;

    fn into_iter(self) -> Self::IntoIter {
        self.iter()
    }
}

impl<'a, N> IntoIterator for &NodeRefs<'a, N> {
    type Item = &'a N;
    type IntoIter = std::vec::IntoIter<&'a N>;

    fn into_iter(self) -> Self::IntoIter {
        self.first.iter().chain(&self.others).copied().collect::<Vec<_>>().into_iter()
    }
}
