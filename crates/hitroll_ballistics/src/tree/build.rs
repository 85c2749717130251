//! Builds a binary tree by the surface area heuristic, then folds it into wide nodes so that the
//! expected number of visits is least.

use glam::Vec3A;

use super::{Node, WIDTH};
use crate::aabb::Aabb;

const BINS: usize = 16;
/// Below this depth ranges are halved, which bounds the recursion on any input.
const MAX_FREE_DEPTH: usize = 48;

#[derive(Clone, Copy, Debug)]
struct Item {
    bounds: Aabb,
    value: u32,
}

/// A child in the binary tree: a fork's index, or the complement of an item's.
type Branch = i32;

#[derive(Clone, Debug)]
struct Fork {
    bounds: Aabb,
    branches: [Branch; 2],
    /// The least summed area of the wide nodes below, if the fork may fill 1, 2, ... lanes.
    costs: [f32; WIDTH],
}

/// Keeps its buffers, so that rebuilding a tree allocates nothing.
#[derive(Debug, Default)]
pub(super) struct Builder {
    items: Vec<Item>,
    forks: Vec<Fork>,
}

/// The buffers mean nothing between builds, and a rollback should not pay to copy them.
impl Clone for Builder {
    fn clone(&self) -> Self {
        Self::default()
    }
}

impl Builder {
    pub fn build(&mut self, boxes: impl Iterator<Item = (Aabb, u32)>, nodes: &mut Vec<Node>) {
        self.items.clear();
        self.items.extend(boxes.map(|(bounds, value)| Item { bounds, value }));
        self.forks.clear();
        self.forks.reserve(self.items.len());
        nodes.clear();
        if !self.items.is_empty() {
            // Well above the usual count, so that later rebuilds fit too.
            nodes.reserve(self.items.len() / 3 + 1);
            let root = self.divide(0, self.items.len(), 0);
            self.emit(root, nodes);
        }
    }

    fn divide(&mut self, start: usize, end: usize, depth: usize) -> Branch {
        if end - start == 1 {
            return !(start as Branch);
        }
        let middle = start + split(&mut self.items[start..end], depth);
        let branches = [self.divide(start, middle, depth + 1), self.divide(middle, end, depth + 1)];
        let bounds = self.bounds(branches[0]).union(self.bounds(branches[1]));
        let (left, right) = (self.costs(branches[0]), self.costs(branches[1]));
        let mut costs = [f32::MAX; WIDTH];
        for (extra_left, left) in left[..WIDTH - 1].iter().enumerate() {
            for (cost, right) in costs[extra_left + 1..].iter_mut().zip(right) {
                *cost = if left + right < *cost { left + right } else { *cost };
            }
        }
        costs[0] = bounds.area() + costs[WIDTH - 1];
        for lanes in 1..WIDTH {
            costs[lanes] = costs[lanes].min(costs[lanes - 1]);
        }
        self.forks.push(Fork { bounds, branches, costs });
        self.forks.len() as Branch - 1
    }

    fn bounds(&self, branch: Branch) -> &Aabb {
        match usize::try_from(branch) {
            Ok(fork) => &self.forks[fork].bounds,
            Err(_) => &self.items[!branch as usize].bounds,
        }
    }

    fn costs(&self, branch: Branch) -> &[f32; WIDTH] {
        usize::try_from(branch).map_or(&[0.0; WIDTH], |fork| &self.forks[fork].costs)
    }

    fn emit(&self, branch: Branch, nodes: &mut Vec<Node>) -> i32 {
        let index = nodes.len();
        nodes.push(Node::EMPTY);
        let mut lane = 0;
        self.spread(branch, WIDTH, &mut |child| {
            nodes[index].set_lane(lane, self.bounds(child));
            nodes[index].children[lane] = child;
            lane += 1;
        });
        for lane in 0..lane {
            let child = nodes[index].children[lane];
            nodes[index].children[lane] =
                if child < 0 { !(self.items[!child as usize].value as i32) } else { self.emit(child, nodes) };
        }
        index as i32
    }

    /// Opens `branch` into its cheapest set of at most `lanes` descendants.
    fn spread(&self, branch: Branch, lanes: usize, place: &mut impl FnMut(Branch)) {
        if branch < 0 || lanes == 1 {
            return place(branch);
        }
        let fork = &self.forks[branch as usize];
        let [left, right] = fork.branches;
        let cost = |share: usize| self.costs(left)[share - 1] + self.costs(right)[lanes - share - 1];
        let share = (2..lanes).fold(1, |best, share| if cost(share) < cost(best) { share } else { best });
        if lanes < WIDTH && fork.costs[0] < cost(share) {
            return place(branch);
        }
        self.spread(left, share, place);
        self.spread(right, lanes - share, place);
    }
}

/// Reorders two or more items into two groups, and returns the size of the first.
fn split(items: &mut [Item], depth: usize) -> usize {
    let half = items.len() / 2;
    if items.len() == 2 {
        return half;
    }
    let (mut bounds, mut centres, mut largest) = (Aabb::EMPTY, Aabb::EMPTY, Vec3A::ZERO);
    for item in &*items {
        bounds = bounds.union(&item.bounds);
        centres = centres.including(item.bounds.centre());
        largest = largest.max(item.bounds.max - item.bounds.min);
    }
    let extent = centres.max - centres.min;
    let axis = extent.max_position();
    let centre = |item: &Item| item.bounds.centre()[axis];
    let divides = |count: usize, total: usize| count > 0 && count < total;

    if depth < MAX_FREE_DEPTH && items.len() > 4 {
        // The ground's centre lies among the walls', so only its size can set it apart from them.
        let giant = bounds.area() / 2.0;
        if (Aabb { min: Vec3A::ZERO, max: largest }).area() > giant {
            let giants = partition(items, |item| item.bounds.area() > giant);
            if divides(giants, items.len()) {
                return giants;
            }
        }
        let bins = items.len().min(BINS);
        let scale = bins as f32 / extent[axis];
        let bin = |item: &Item| (((centre(item) - centres.min[axis]) * scale) as usize).min(bins - 1);
        let mut filled = [(Aabb::EMPTY, 0); BINS];
        for item in &*items {
            let (bounds, count) = &mut filled[bin(item)];
            *bounds = bounds.union(&item.bounds);
            *count += 1;
        }
        let cut = cheapest_cut(&filled[..bins]);
        let count = partition(items, |item| bin(item) < cut);
        if divides(count, items.len()) {
            return count;
        }
    }
    items.select_nth_unstable_by(half, |a, b| centre(a).total_cmp(&centre(b)));
    half
}

/// The number of bins to put on the left.
fn cheapest_cut(bins: &[(Aabb, u32)]) -> usize {
    let mut costs = [0.0; BINS];
    let (mut left, mut right) = ((Aabb::EMPTY, 0), (Aabb::EMPTY, 0));
    let add = |side: &mut (Aabb, u32), bin: &(Aabb, u32)| {
        *side = (side.0.union(&bin.0), side.1 + bin.1);
        side.0.area() * side.1 as f32
    };
    for cut in 1..bins.len() {
        costs[cut] += add(&mut left, &bins[cut - 1]);
        costs[bins.len() - cut] += add(&mut right, &bins[bins.len() - cut]);
    }
    (2..bins.len()).fold(1, |best, cut| if costs[cut] < costs[best] { cut } else { best })
}

fn partition(items: &mut [Item], goes_first: impl Fn(&Item) -> bool) -> usize {
    let mut count = 0;
    for index in 0..items.len() {
        // Swapping every item avoids a branch that could not be predicted.
        let first = goes_first(&items[index]);
        items.swap(index, count);
        count += usize::from(first);
    }
    count
}
