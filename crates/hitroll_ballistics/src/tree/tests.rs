use std::collections::{BTreeMap, BTreeSet};

use fearless_simd::Level;
use glam::Vec3A;
use hitroll::AttackId;
use hitroll::random::Stream;

use super::{DynamicTree, Probe, Tree, Wave};
use crate::aabb::Aabb;
use crate::line::Line;

fn stream() -> Stream {
    Stream::new(1, AttackId { attacker: 0, count: 0 }, "tree")
}

fn point(random: &mut Stream, side: f32) -> Vec3A {
    Vec3A::from_array(std::array::from_fn(|_| random.unit() as f32 * side))
}

fn small_box(random: &mut Stream) -> Aabb {
    Aabb::around(point(random, 40.0), point(random, 2.0))
}

#[test]
fn every_search_finds_what_a_scan_finds_through_any_edits() {
    let mut random = stream();
    let (mut tree, mut live) = (DynamicTree::default(), BTreeMap::new());
    let mut met = 0;
    for round in 0..120 {
        for _ in 0..if round % 40 == 0 { 400 } else { 12 } {
            let (value, bounds) = ((random.unit() * 500.0) as u32, small_box(&mut random));
            match live.remove(&value) {
                Some((leaf, _)) if random.unit() < 0.6 => tree.remove(leaf),
                Some((leaf, _)) => {
                    tree.update(leaf, bounds.padded());
                    live.insert(value, (leaf, bounds));
                }
                None => drop(live.insert(value, (tree.insert(bounds.padded(), value), bounds))),
            }
        }
        tree.commit();

        let from = point(&mut random, 40.0);
        let to = if round % 3 == 0 { from.with_x(0.0) } else { point(&mut random, 40.0) };
        let (line, length) = Line::between(from.as_dvec3(), to.as_dvec3()).unwrap();
        let scan = |margin: f32| -> BTreeSet<u32> {
            let meets = |bounds: &Aabb| bounds.grown(margin).clip(&line, 0.0, length).is_some();
            live.iter().filter(|(_, (_, bounds))| meets(bounds)).map(|(&value, _)| value).collect()
        };
        let probe = Probe::along(&line, 0.0, length);
        let mut searches = vec![BTreeSet::new()];
        tree.tree().each_on(&probe, |found| assert!(searches[0].insert(found.value)));
        for level in [Level::baseline(), Level::new()] {
            let mut wave = Wave::default();
            wave.search_at(level, tree.tree(), &[Probe::NONE, probe]);
            assert!(wave.found().all(|(probe, _)| probe == 1));
            searches.push(wave.found().map(|(_, found)| found.value).collect());
        }
        assert!(searches.iter().all(|found| found.is_superset(&scan(0.0)) && found.is_subset(&scan(0.01))));
        met += scan(0.0).len();
    }
    assert!(met > 50, "the paths met only {met} boxes");
}

fn depth(tree: &Tree, node: usize) -> usize {
    let children = tree.nodes[node].children.iter().filter(|&&child| child > 0);
    1 + children.map(|&child| depth(tree, child as usize)).max().unwrap_or(0)
}

#[test]
fn boxes_in_one_spot_make_a_shallow_tree() {
    let tree = Tree::of(std::iter::repeat_n(Aabb::around(Vec3A::ONE, Vec3A::ONE), 4096));
    assert!(depth(&tree, 0) <= 6);
}

#[test]
fn a_huge_ground_box_sits_at_the_root() {
    let mut random = stream();
    let ground = Aabb::around(Vec3A::new(20.0, -1.0, 20.0), Vec3A::new(5000.0, 1.0, 5000.0));
    let walls: Vec<_> = (0..1000).map(|_| small_box(&mut random)).collect();
    let tree = Tree::of([ground].into_iter().chain(walls));
    assert!(tree.nodes[0].children.contains(&!0));
}
