//! The order of the fields of the `Game` record, written once for both directions.

use minmaxer_wars_engine::{Constants, FACILITY_SIZE, MAP_CELLS, MAX_GROUP, VEHICLE_RADIUS, VehicleType, WORLD_SIZE};

pub(super) enum Field<'a> {
    Flag(&'a mut bool),
    Whole(&'a mut u32),
    Real(&'a mut f64),
    /// The world's geometry, which is the same in every game that this project can play.
    FixedWhole(u32),
    FixedReal(f64),
}

/// The 93 fields after the seed, in wire order.
pub(super) fn fields(constants: &mut Constants) -> Vec<Field<'_>> {
    use Field::{FixedReal, FixedWhole, Flag, Real, Whole};
    let c = constants;
    let mut fields = vec![Whole(&mut c.ticks), FixedReal(WORLD_SIZE), FixedReal(WORLD_SIZE), Flag(&mut c.fog)];
    fields.extend([&mut c.victory_score, &mut c.capture_score, &mut c.kill_score].map(Whole));
    fields.extend([&mut c.action_window, &mut c.base_actions, &mut c.actions_per_centre].map(Whole));
    fields.extend([MAX_GROUP, MAP_CELLS as u32, MAP_CELLS as u32].map(FixedWhole));
    for factors in c.terrain.iter_mut().chain(&mut c.weather) {
        fields.extend([&mut factors.vision, &mut factors.stealth, &mut factors.speed].map(Real));
    }
    fields.push(FixedReal(VEHICLE_RADIUS));
    let [arrv, fighter, helicopter, ifv, tank] = &mut c.vehicles;
    let mut repair = Some([&mut c.repair_range, &mut c.repair_speed]);
    use VehicleType::{Arrv, Fighter, Helicopter, Ifv, Tank};
    for (kind, stats) in [(Tank, tank), (Ifv, ifv), (Arrv, arrv), (Helicopter, helicopter), (Fighter, fighter)] {
        fields.extend([Whole(&mut stats.durability), Real(&mut stats.speed), Real(&mut stats.vision)]);
        if kind == Arrv {
            fields.extend(stats.defence.each_mut().map(Whole));
            fields.push(Whole(&mut stats.cost));
            fields.extend(repair.take().into_iter().flatten().map(Real));
        } else {
            fields.extend(stats.range.each_mut().map(Real));
            fields.extend(stats.damage.iter_mut().chain(&mut stats.defence).map(Whole));
            fields.extend([&mut stats.reload, &mut stats.cost].map(Whole));
        }
    }
    fields.extend([Real(&mut c.capture_points), Real(&mut c.capture_rate)]);
    fields.extend([FACILITY_SIZE; 2].map(FixedReal));
    fields.extend([&mut c.strike_cooldown, &mut c.strike_cooldown_per_centre].map(Whole));
    fields.extend([Real(&mut c.strike_damage), Real(&mut c.strike_radius), Whole(&mut c.strike_delay)]);
    fields
}
