//! A game's own components as sources of stats.

use std::any::type_name;

use bevy::prelude::*;

use crate::{
    Combatant, Stats,
    plugin::{ActorSystems, SyncActors},
};

/// A component of the game's own that feeds inputs of the rules.
///
/// Register it with [`add_stat_source`](StatSourceApp::add_stat_source). It is asked again only when it changes.
pub trait StatSource: Component {
    /// Sets the stats that this component stands for. `stats` starts empty.
    fn stats(&self, stats: &mut Stats);
}

/// Registers [`StatSource`]s.
pub trait StatSourceApp {
    /// Feeds the stats of `C` to the attacks and previews of every entity that has one.
    fn add_stat_source<C: StatSource>(&mut self) -> &mut Self;
}

impl StatSourceApp for App {
    fn add_stat_source<C: StatSource>(&mut self) -> &mut Self {
        // Each source writes an entry of its own, so their order does not matter.
        self.add_systems(SyncActors, feed_changed::<C>.in_set(ActorSystems::Feed).ambiguous_with(ActorSystems::Feed))
            .add_observer(feed_inserted::<C>)
            .add_observer(forget::<C>)
    }
}

/// What each source last said, in the order of their types' names.
#[derive(Component, Default)]
#[require(Combatant)]
pub(crate) struct FedStats(Vec<(&'static str, Stats)>);

impl FedStats {
    pub fn iter(&self) -> impl Iterator<Item = &Stats> {
        self.0.iter().map(|(_, stats)| stats)
    }

    fn entry<C>(&mut self) -> &mut Stats {
        let index = self.0.binary_search_by_key(&type_name::<C>(), |(source, _)| source).unwrap_or_else(|index| {
            self.0.insert(index, (type_name::<C>(), Stats::default()));
            index
        });
        &mut self.0[index].1
    }
}

fn feed_changed<C: StatSource>(mut sources: Query<(&C, &mut FedStats), Changed<C>>) {
    for (source, mut fed) in &mut sources {
        let stats = fed.entry::<C>();
        stats.clear();
        source.stats(stats);
    }
}

fn feed_inserted<C: StatSource>(inserted: On<Insert<C>>, sources: Query<&C>, mut commands: Commands) {
    let Ok(source) = sources.get(inserted.entity) else { return };
    let mut stats = Stats::default();
    source.stats(&mut stats);
    commands.entity(inserted.entity).queue_silenced(|mut entity: EntityWorldMut| {
        *entity.entry::<FedStats>().or_default().get_mut().entry::<C>() = stats;
    });
}

fn forget<C: StatSource>(removed: On<Remove<C>>, mut fed: Query<&mut FedStats>) {
    if let Ok(mut fed) = fed.get_mut(removed.entity) {
        fed.entry::<C>().clear();
    }
}
