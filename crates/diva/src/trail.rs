//! The steps of many partial routes, in which a beginning that they share is stored once.

/// Steps, each with the place of the step before it. A partial route is the place of its last step.
pub(crate) struct Trail<Step>(Vec<(u32, Step)>);

impl<Step: Copy> Trail<Step> {
    /// A trail with only place 0, which is the start and its own parent. `filler` stands there, and is never given back.
    pub fn new(filler: Step) -> Self {
        Self(vec![(0, filler)])
    }

    pub fn len(&self) -> usize {
        self.0.len()
    }

    /// Adds a step after the one at `before`, and returns its place.
    pub fn push(&mut self, before: u32, step: Step) -> u32 {
        self.0.push((before, step));
        self.0.len() as u32 - 1
    }

    /// The steps of the route that ends at a place, from the last to the first.
    pub fn back_from(&self, end: u32) -> impl Iterator<Item = Step> {
        let places = std::iter::successors(Some(end), |&at| Some(self.0[at as usize].0));
        places.take_while(|&at| at != 0).map(|at| self.0[at as usize].1)
    }

    /// Drops the steps that none of the routes goes through, and corrects the place at which each route ends.
    pub fn forget_dead_ends<Route>(&mut self, routes: &mut [Route], end_of: fn(&mut Route) -> &mut u32) {
        const DEAD: u32 = u32::MAX;
        let mut places = vec![DEAD; self.len()];
        for route in routes.iter_mut() {
            let mut at = *end_of(route) as usize;
            while std::mem::replace(&mut places[at], 0) == DEAD {
                at = self.0[at].0 as usize;
            }
        }
        // A step comes after its parent, so the parent has its new place by then.
        let mut kept = 0;
        for at in 0..places.len() {
            if places[at] != DEAD {
                let (before, step) = self.0[at];
                places[at] = kept as u32;
                self.0[kept] = (places[before as usize], step);
                kept += 1;
            }
        }
        self.0.truncate(kept);
        for end in routes.iter_mut().map(end_of) {
            *end = places[*end as usize];
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn living_routes_keep_their_steps_when_dead_ends_go() {
        let mut trail = Trail::new(' ');
        let dead = trail.push(0, 'x');
        let shared = trail.push(0, 'a');
        trail.push(dead, 'y');
        let mut ends = [trail.push(shared, 'b'), trail.push(shared, 'c'), 0];
        trail.forget_dead_ends(&mut ends, |end| end);
        assert_eq!(ends.map(|end| trail.back_from(end).collect::<String>()), ["ba", "ca", ""]);
        assert_eq!(trail.len(), 4);
    }
}
