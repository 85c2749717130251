use std::collections::{BTreeMap, BTreeSet};

use fearless_simd::Level;
use glam::Vec3A;
use hitroll::AttackId;
use hitroll::random::Stream;

use super::{DynamicTree, MAX_PROBES, Probe, Tree, Wave};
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
            wave.load([Probe::NONE, probe].into_iter());
            wave.search_at(level, tree.tree());
            assert!(wave.found().all(|(probe, _)| probe == 1));
            searches.push(wave.found().map(|(_, found)| found.value).collect());
        }
        assert!(searches.iter().all(|found| found.is_superset(&scan(0.0)) && found.is_subset(&scan(0.01))));
        met += scan(0.0).len();
    }
    assert!(met > 50, "the paths met only {met} boxes");
}

fn found_on(tree: &Tree, probe: Probe) -> BTreeSet<u32> {
    let (mut wave, mut alone) = (Wave::default(), BTreeSet::new());
    wave.load([probe].into_iter());
    wave.search(tree);
    tree.each_on(&probe, |found| assert!(alone.insert(found.value)));
    assert_eq!(wave.found().map(|(_, found)| found.value).collect::<BTreeSet<_>>(), alone);
    alone
}

#[test]
fn a_shortcut_finds_what_a_scan_finds_at_any_length_and_past_the_edge() {
    let mut random = stream();
    for far in [0.0, 50_000.0] {
        let flat = Vec3A::new(1.0, 0.02, 0.5);
        let scatter = |_| Aabb::around(point(&mut random, 200.0) * flat + far, point(&mut random, 2.0));
        let boxes: Vec<_> = (0..1500).map(scatter).collect();
        let mut tree = DynamicTree::default();
        (0..).zip(&boxes).for_each(|(value, bounds)| _ = tree.insert(bounds.padded(), value));
        tree.commit();
        let (mut met, mut cut_short) = (0, 0);
        for round in 0..600 {
            let from = point(&mut random, 230.0) * flat + far - Vec3A::new(15.0, 0.0, 7.0);
            let reach = [2.0, 10.0, 30.0, 90.0][round % 4];
            let to = from + (point(&mut random, 2.0) - 1.0) * flat.with_z(1.0) * reach;
            let (line, length) = Line::between(from.as_dvec3(), to.as_dvec3()).unwrap();
            let probe = Probe::along(&line, 0.0, length);
            let found = found_on(tree.tree(), probe);
            for (value, _) in (0..).zip(&boxes).filter(|(_, bounds)| bounds.clip(&line, 0.0, length).is_some()) {
                assert!(found.contains(&value), "path {round} missed box {value}");
                met += 1;
            }
            cut_short += usize::from(tree.tree().shortcuts.unwrap().start(&probe) != 0);
        }
        assert!(met > 200 && cut_short > 300, "{met} boxes were met, and {cut_short} paths took a shortcut");
    }
}

#[test]
fn shortcuts_go_with_an_edit_and_come_back_with_traffic() {
    let mut random = stream();
    let mut tree = DynamicTree::default();
    let leaves: Vec<_> = (0..400).map(|value| tree.insert(small_box(&mut random), value)).collect();
    tree.commit();
    let moved = Aabb::around(Vec3A::new(20.0, 60.0, 20.0), Vec3A::ONE);
    tree.update(leaves[7], moved);
    tree.commit();
    let probe = Probe { origin: moved.centre().into(), direction: glam::Vec3::Y, length: f32::INFINITY };
    assert!(tree.tree().shortcuts.is_none());
    assert_eq!(found_on(tree.tree(), probe), [7].into());

    let mut wave = Wave::default();
    wave.load(std::iter::repeat_n(probe, MAX_PROBES));
    (0..20).for_each(|_| wave.search(tree.tree()));
    tree.commit();
    assert_ne!(tree.tree().shortcuts.unwrap().start(&probe), 0);
    assert_eq!(found_on(tree.tree(), probe), [7].into());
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
