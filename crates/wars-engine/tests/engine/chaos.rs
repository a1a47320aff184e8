//! Seeded crowded positions and wild players, which between them reach every rule.

use minmaxer_wars_engine::*;
use rand_pcg::Pcg64;
use rand_pcg::rand_core::RngCore;

pub struct Dice(Pcg64);

impl Dice {
    pub fn new(seed: u64) -> Self {
        Self(Pcg64::new(seed.into(), 99))
    }

    pub fn below(&mut self, bound: u32) -> u32 {
        self.0.next_u32() % bound
    }

    pub fn real(&mut self, low: f64, high: f64) -> f64 {
        low + (high - low) * f64::from(self.0.next_u32()) / f64::from(u32::MAX)
    }

    fn around(&mut self, centre: Point, spread: f64) -> Point {
        centre + Point::new(self.real(-spread, spread), self.real(-spread, spread))
    }

    fn kind(&mut self) -> Option<VehicleType> {
        VehicleType::ALL.get(self.below(8) as usize).copied()
    }

    /// Now and then a value that no range holds.
    fn spoil(&mut self, value: f64) -> f64 {
        [f64::NAN, -5000.0, f64::INFINITY].get(self.below(150) as usize).copied().unwrap_or(value)
    }

    fn limit(&mut self, most: f64) -> f64 {
        let limit = if self.below(3) == 0 { self.real(0.0, most) } else { 0.0 };
        self.spoil(limit)
    }
}

/// Both armies mixed in a corner or around a factory, some on exact grid lines, with quick captures and strikes.
pub fn brawl(seed: u64) -> Setup {
    let mut dice = Dice::new(seed);
    let mut setup = Setup::generate(RuleSet::ALL[(seed % 3) as usize], seed);
    setup.constants.capture_rate = 0.4;
    setup.constants.strike_cooldown = 600;
    let centre = setup.facilities.first().map_or(Point::new(40.0, 990.0), Facility::centre);
    let spread = dice.real(25.0, 160.0);
    let lopsided = dice.below(2);
    setup.vehicles.clear();
    for _ in 0..10 + dice.below(250) {
        let mut position = dice.around(centre, spread);
        if dice.below(2) == 0 {
            position = Point::new((position.x / 4.0).round() * 4.0, (position.y / 4.0).round() * 4.0);
        }
        let side = Side::BOTH[dice.below(2 + 4 * lopsided).min(1) as usize];
        let kind = VehicleType::ALL[dice.below(5) as usize];
        let side = if seed.is_multiple_of(2) { side } else { side.other() };
        let is_inside = [position.x, position.y].iter().all(|value| (2.0..=1022.0).contains(value));
        let is_apart =
            |v: &Placement| v.kind.is_aerial() != kind.is_aerial() || v.position.distance_squared(position) >= 16.0;
        if is_inside && setup.vehicles.iter().all(is_apart) {
            setup.vehicles.push(Placement { side, kind, position, health: dice.real(1.0, 200.0).min(100.0) });
        }
    }
    setup
}

pub struct Wild(pub Dice);

impl Player for Wild {
    fn act(&mut self, view: &View) -> Option<Action> {
        let dice = &mut self.0;
        if dice.below(4) != 0 {
            return None;
        }
        let count = view.vehicles().count() as u32;
        let someone = *view.vehicles().nth(dice.below(count.max(1)) as usize)?;
        let centre = Point::mean(view.vehicles().map(|v| v.position))?;
        let group = [0, 101, 100, 1, 1, 2, 2, 64][dice.below(8) as usize];
        let filter = match dice.below(4) {
            0 => Filter::Group(group),
            1 => Filter::Area {
                from: someone.position,
                to: dice.around(someone.position + Point::new(50.0, 50.0), 55.0),
                kind: None,
            },
            2 => {
                Filter::Area { from: Point::new(dice.spoil(-1.0), 0.0), to: Point::new(1025.0, 2e3), kind: dice.kind() }
            }
            _ => Filter::all(dice.kind()),
        };
        let at = dice.around(centre, 30.0);
        Some(match dice.below(20) {
            0..3 => Action::Select(filter),
            3 => Action::AddToSelection(filter),
            4 => Action::Deselect(filter),
            5 => Action::Assign(group),
            6 => [Action::Dismiss(group), Action::Disband(group)][dice.below(2) as usize],
            7..10 => Action::Move { by: dice.around(Point::default(), 60.0), max_speed: dice.limit(1.0) },
            10 => Action::Move { by: Point::new(dice.spoil(0.0), f64::from(dice.below(3)) * 4.0), max_speed: 0.25 },
            11..13 => {
                let angle = dice.real(-3.2, 3.2);
                let max_speed = dice.limit(1.0);
                let max_angular_speed = dice.limit(0.03);
                let centre = if dice.below(3) == 0 { dice.around(someone.position, 0.3) } else { at };
                Action::Rotate { centre, angle, max_speed, max_angular_speed }
            }
            13..16 => Action::Scale { centre: at, factor: dice.real(0.05, 1.5), max_speed: dice.limit(1.0) },
            16..18 => Action::Produce { facility: dice.below(3), kind: dice.kind() },
            _ => Action::Strike { at: dice.around(someone.position, 80.0), spotter: someone.id },
        })
    }
}
