//! Tells one side what it may know of the world.

use super::World;
use super::fog::Watch;
use crate::random::{Random, Stream};
use crate::{Briefing, Groups, News, PlayerState, Side, Strike, Tick, Vehicle, VehicleUpdate, View};

#[derive(Clone, Debug)]
pub(crate) struct Lookout {
    view: View,
    watch: Watch,
    looked_at: Option<Tick>,
}

impl Lookout {
    pub fn new(world: &World, side: Side) -> Self {
        // Half of one output of another stream, so that it tells a bot nothing of the engine's draws.
        let seed = Random::new(world.stage.seed, Stream::Bots).bits() >> 32;
        let mut map = world.map().clone();
        if side == Side::Second {
            map.terrain.as_flattened_mut().reverse();
            map.weather.as_flattened_mut().reverse();
        }
        let briefing = Briefing { side, constants: world.constants().clone(), map, seed };
        Self { view: View::new(briefing), watch: Watch::default(), looked_at: None }
    }

    pub fn look(&mut self, world: &World) -> &View {
        if self.looked_at.replace(world.tick) != Some(world.tick) {
            let news = self.gather(world);
            self.view.apply(news);
        }
        &self.view
    }

    fn gather(&mut self, world: &World) -> News {
        let side = self.view.briefing().side;
        let fleet = &world.fleet;
        let fog = world.constants().fog;
        let player = |who: Side| {
            let state = world.player(who);
            PlayerState { strike: state.strike.map(|strike| Strike { at: side.frame(strike.at), ..strike }), ..state }
        };
        let mut news =
            News { tick: world.tick, me: player(side), opponent: player(side.other()), ..self.view.take_news() };
        news.facilities.clear();
        news.facilities.extend(world.facilities.iter().map(|facility| facility.seen_by(side)));
        news.appeared.clear();
        news.updates.clear();
        if fog {
            self.watch.post(world, side);
        }
        for index in (1..fleet.side.len()).rev() {
            let id = index as u32;
            let mine = fleet.side[index] == side;
            let last = self.view.vehicle(id);
            if !(fleet.is_alive(id) && (mine || !fog || self.watch.sees(world, id))) {
                news.updates.extend(last.map(|last| VehicleUpdate { durability: 0, ..update_of(last) }));
                continue;
            }
            let now = Vehicle {
                id,
                mine,
                kind: fleet.kind[index],
                position: side.frame(fleet.position[index]),
                durability: fleet.health[index] as u32,
                cooldown: fleet.ready_at[index].saturating_sub(world.tick),
                selected: mine && fleet.selected[index],
                groups: if mine { fleet.groups[index] } else { Groups::default() },
            };
            match last {
                None => news.appeared.push(now),
                Some(last) if *last != now => news.updates.push(update_of(&now)),
                Some(_) => {}
            }
        }
        news
    }
}

#[inline]
fn update_of(&Vehicle { id, position, durability, cooldown, selected, groups, .. }: &Vehicle) -> VehicleUpdate {
    VehicleUpdate { id, position, durability, cooldown, selected, groups }
}
