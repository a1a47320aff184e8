//! A dense dual simplex for small programs that are solved thousands of times with slightly different bounds.
//!
//! Every variable has two finite bounds, so any basis can be made dual feasible by moving variables to their other
//! bound. The objective is then an upper bound at every step, and no primal method is needed. Sums run in a fixed order
//! and no multiplication is fused, so every machine takes the same steps.

use multiversion::multiversion;

/// The number of a variable. The columns of a program come first, and then one variable for each row's sum.
pub type Var = usize;

/// Rows are padded to a multiple of this, so that their loops need no tail.
const LANES: usize = 8;
/// A value may be this far outside its bounds, or from a whole number. Rounding errors are some 10,000 times smaller.
pub const TOLERANCE: f64 = 1e-6;
/// A smaller entry is taken for rounding noise.
const LEAST_PIVOT: f64 = 1e-8;
/// Added to every cost in the ratio test, so that the largest pivot wins among equals.
const LEAST_COST: f64 = 1e-10;
/// The method gives up after this many pivots for each row, which only cycling takes.
const PIVOTS_PER_ROW: usize = 50;

/// The bounds of all variables, with a record by which changes are undone.
#[derive(Clone, Debug, Default)]
pub struct Bounds {
    pub lower: Vec<f64>,
    pub upper: Vec<f64>,
    /// Whether a variable takes only whole numbers.
    pub is_whole: Vec<bool>,
    trail: Vec<(Var, f64, f64)>,
}

/// How a solve ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Outcome {
    /// The objective reaches what was asked.
    Open,
    /// Nothing within the bounds reaches it.
    Closed,
}

/// Each basic variable as a linear function of the others, which lie at a bound.
#[derive(Clone, Debug, Default)]
pub struct Tableau {
    width: usize,
    /// Row after row.
    cells: Vec<f64>,
    basic: Vec<Var>,
    values: Vec<f64>,
    /// The variable of each column. Padding has none.
    columns: Vec<Var>,
    /// The value of each column's variable.
    at: Vec<f64>,
    /// The way in which each can move: 1 from its lower bound, -1 from its upper, 0 if it is fixed.
    direction: Vec<f64>,
    /// What the objective gains as each column's variable rises.
    reduced: Vec<f64>,
    objective: f64,
    /// Room for the ratio test, and for the columns that a copy keeps.
    ratios: Vec<f64>,
    kept: Vec<usize>,
}

impl Bounds {
    pub fn add(&mut self, lower: f64, upper: f64, is_whole: bool) -> Var {
        self.lower.push(lower);
        self.upper.push(upper);
        self.is_whole.push(is_whole);
        self.lower.len() - 1
    }

    pub fn set(&mut self, var: Var, lower: f64, upper: f64) {
        self.trail.push((var, self.lower[var], self.upper[var]));
        self.lower[var] = lower;
        self.upper[var] = upper;
    }

    fn is_fixed(&self, var: Var) -> bool {
        self.lower[var] >= self.upper[var]
    }

    pub fn mark(&self) -> usize {
        self.trail.len()
    }

    pub fn undo(&mut self, mark: usize) {
        for (var, lower, upper) in self.trail.drain(mark..).rev() {
            self.lower[var] = lower;
            self.upper[var] = upper;
        }
    }
}

/// The length of a row that has so many columns.
pub fn padded(columns: usize) -> usize {
    columns.next_multiple_of(LANES).max(LANES)
}

impl Tableau {
    /// The tableau in which the sums of the rows are basic. Each row is [`padded`].
    pub fn new(columns: usize, cells: Vec<f64>, bounds: &Bounds) -> Self {
        let width = padded(columns);
        let mut at = bounds.lower[..columns].to_vec();
        at.resize(width, 0.0);
        let is_free = |column: usize| column < columns && !bounds.is_fixed(column);
        Self {
            width,
            basic: (columns..bounds.lower.len()).collect(),
            values: cells.chunks_exact(width).map(|row| dot(row, &at)).collect(),
            cells,
            columns: (0..columns).collect(),
            at,
            direction: (0..width).map(|column| f64::from(is_free(column))).collect(),
            reduced: vec![0.0; width],
            ..Self::default()
        }
    }

    /// An upper bound on the objective, which is its maximum once the program is solved.
    pub fn objective(&self) -> f64 {
        self.objective
    }

    /// Makes a column's variable basic in place of the sum of a row that must equal 1. It is for a new tableau.
    pub fn make_basic(&mut self, var: Var, sum: Var) {
        self.pivot(sum - self.columns.len(), var, 1.0, 0.0);
    }

    /// Sets what is to be maximised. A variable past the end of `costs` has none.
    pub fn set_costs(&mut self, costs: &[f64], bounds: &Bounds) {
        let cost = |var: Var| costs.get(var).copied().unwrap_or(0.0);
        let mut solution = Vec::new();
        self.solution(bounds, &mut solution);
        self.objective = costs.iter().zip(&solution).map(|(cost, value)| cost * value).sum();
        for (reduced, &var) in self.reduced.iter_mut().zip(&self.columns) {
            *reduced = cost(var);
        }
        for (row, &var) in self.cells.chunks_exact(self.width).zip(&self.basic) {
            add_scaled(&mut self.reduced, cost(var), row);
        }
        for column in 0..self.columns.len() {
            if self.reduced[column] * self.direction[column] > 0.0 {
                self.direction[column] = -self.direction[column];
            }
        }
        self.follow(bounds);
    }

    /// Moves each column's variable to its bound, after bounds have narrowed. Returns how many can still move.
    pub fn follow(&mut self, bounds: &Bounds) -> usize {
        let mut free = 0;
        for (column, &var) in self.columns.iter().enumerate() {
            let target = if self.direction[column] < 0.0 { bounds.upper[var] } else { bounds.lower[var] };
            let shift = target - self.at[column];
            if shift != 0.0 {
                for (value, row) in self.values.iter_mut().zip(self.cells.chunks_exact(self.width)) {
                    *value += shift * row[column];
                }
                self.objective += shift * self.reduced[column];
                self.at[column] = target;
            }
            if bounds.is_fixed(var) {
                self.direction[column] = 0.0;
            } else {
                free += 1;
            }
        }
        free
    }

    /// Whether [`Tableau::shrink`] would at least halve the work, with so many columns that can move.
    pub fn is_wasteful(&self, free: usize) -> bool {
        2 * padded(free) <= self.width
    }

    /// Becomes a copy of another tableau under narrower bounds, without its fixed columns, and without the rows that
    /// are then constant. The variables of those rows are fixed.
    pub fn shrink(&mut self, from: &Self, bounds: &mut Bounds) {
        self.values.clone_from(&from.values);
        self.objective = from.objective;
        self.kept.clear();
        self.columns.clear();
        self.at.clear();
        self.direction.clear();
        self.reduced.clear();
        for (column, &var) in from.columns.iter().enumerate() {
            let target = if from.direction[column] < 0.0 { bounds.upper[var] } else { bounds.lower[var] };
            let shift = target - from.at[column];
            if shift != 0.0 {
                for (value, row) in self.values.iter_mut().zip(from.cells.chunks_exact(from.width)) {
                    *value += shift * row[column];
                }
                self.objective += shift * from.reduced[column];
            }
            if !bounds.is_fixed(var) {
                self.kept.push(column);
                self.columns.push(var);
                self.at.push(target);
                self.direction.push(from.direction[column]);
                self.reduced.push(from.reduced[column]);
            }
        }
        self.width = padded(self.kept.len());
        for lanes in [&mut self.at, &mut self.direction, &mut self.reduced] {
            lanes.resize(self.width, 0.0);
        }
        self.shrink_rows(from, bounds);
    }

    fn shrink_rows(&mut self, from: &Self, bounds: &mut Bounds) {
        self.cells.clear();
        self.basic.clear();
        for (index, (row, &var)) in from.cells.chunks_exact(from.width).zip(&from.basic).enumerate() {
            let start = self.cells.len();
            self.cells.extend(self.kept.iter().map(|&column| row[column]));
            self.cells.resize(start + self.width, 0.0);
            let value = self.values[index];
            if self.cells[start..].iter().all(|cell| cell.abs() < LEAST_PIVOT) {
                let settled = if bounds.is_whole[var] { (value + 0.5).floor() } else { value };
                if (settled - value).abs() < TOLERANCE && (bounds.lower[var]..=bounds.upper[var]).contains(&settled) {
                    bounds.set(var, settled, settled);
                    self.cells.truncate(start);
                    continue;
                }
            }
            self.values[self.basic.len()] = value;
            self.basic.push(var);
        }
        self.values.truncate(self.basic.len());
    }

    /// Pivots until all variables are within their bounds, or until the objective is known to stay under `least`.
    /// Returns the pivots too.
    pub fn solve(&mut self, bounds: &Bounds, least: f64) -> (Outcome, usize) {
        solve(self, bounds, least)
    }

    /// Narrows each whole variable that cannot move far from its bound without taking the objective under `least`.
    pub fn fix_costly(&mut self, bounds: &mut Bounds, least: f64) {
        let gap = self.objective - least;
        for (column, &var) in self.columns.iter().enumerate() {
            let direction = self.direction[column];
            let loss = -self.reduced[column] * direction;
            if loss * (bounds.upper[var] - bounds.lower[var]) > gap && bounds.is_whole[var] {
                let at = self.at[column];
                let far = at + direction * f64::from((gap / loss) as u32);
                bounds.set(var, at.min(far), at.max(far));
            }
        }
    }

    /// The value of every variable.
    pub fn solution(&self, bounds: &Bounds, solution: &mut Vec<f64>) {
        solution.clone_from(&bounds.lower);
        for (&var, &value) in self.columns.iter().zip(&self.at).chain(self.basic.iter().zip(&self.values)) {
            solution[var] = value;
        }
    }

    /// The row whose variable is furthest outside its bounds, for the length of the row, and the bound that it passes.
    #[inline(always)]
    fn leaving(&self, bounds: &Bounds) -> Option<(usize, f64)> {
        let mut best = None;
        let mut steepest = 0.0;
        for (row, (&var, &value)) in self.basic.iter().zip(&self.values).enumerate() {
            let target = if value < bounds.lower[var] { bounds.lower[var] } else { bounds.upper[var].min(value) };
            let excess = target - value;
            if excess.abs() > TOLERANCE && excess * excess > steepest * LEAST_PIVOT {
                let cells = &self.cells[row * self.width..][..self.width];
                let steepness = excess * excess / (free_length(cells, &self.direction) + LEAST_PIVOT);
                if steepness > steepest {
                    steepest = steepness;
                    best = Some((row, target));
                }
            }
        }
        best
    }

    /// The column that moves a row's variable this way at the least cost to the objective.
    #[inline(always)]
    fn entering(&mut self, row: usize, way: f64) -> Option<usize> {
        self.ratios.resize(self.width, 0.0);
        let cells = self.cells[row * self.width..][..self.width].as_chunks::<LANES>().0;
        let columns = self.direction.as_chunks::<LANES>().0.iter().zip(self.reduced.as_chunks::<LANES>().0);
        let mut most = [0.0; LANES];
        for ((ratios, cells), (direction, reduced)) in
            self.ratios.as_chunks_mut::<LANES>().0.iter_mut().zip(cells).zip(columns)
        {
            for lane in 0..LANES {
                let gain = way * cells[lane] * direction[lane];
                let cost = (reduced[lane] * direction[lane]).abs() + LEAST_COST;
                let ratio = if gain > LEAST_PIVOT { gain } else { 0.0 } / cost;
                ratios[lane] = ratio;
                most[lane] = if ratio > most[lane] { ratio } else { most[lane] };
            }
        }
        let most = most.into_iter().fold(0.0, f64::max);
        self.ratios.iter().position(|&ratio| ratio == most).filter(|_| most > 0.0)
    }

    /// Swaps a row's variable, which goes to `target` and can leave it in `direction`, with a column's.
    #[inline(always)]
    fn pivot(&mut self, row: usize, column: usize, target: f64, direction: f64) {
        let (above, rest) = self.cells.split_at_mut(row * self.width);
        let (solved, below) = rest.split_at_mut(self.width);
        let inverse = 1.0 / solved[column];
        let shift = (target - self.values[row]) * inverse;
        for cell in solved.iter_mut() {
            *cell *= -inverse;
        }
        solved[column] = inverse;

        let (values_above, values_rest) = self.values.split_at_mut(row);
        let substitute = |cells: &mut [f64], value: &mut f64| {
            let factor = std::mem::take(&mut cells[column]);
            if factor != 0.0 {
                *value += shift * factor;
                add_scaled(cells, factor, solved);
            }
        };
        for (cells, value) in above.chunks_exact_mut(self.width).zip(values_above) {
            substitute(cells, value);
        }
        for (cells, value) in below.chunks_exact_mut(self.width).zip(&mut values_rest[1..]) {
            substitute(cells, value);
        }
        substitute(&mut self.reduced, &mut self.objective);

        self.values[row] = self.at[column] + shift;
        self.at[column] = target;
        self.direction[column] = direction;
        std::mem::swap(&mut self.basic[row], &mut self.columns[column]);
    }
}

#[multiversion(targets("x86_64+avx2"))]
fn solve(tableau: &mut Tableau, bounds: &Bounds, least: f64) -> (Outcome, usize) {
    let most_pivots = PIVOTS_PER_ROW * tableau.basic.len();
    for pivots in 0..=most_pivots {
        if tableau.objective < least {
            return (Outcome::Closed, pivots);
        }
        let Some((row, target)) = tableau.leaving(bounds) else { return (Outcome::Open, pivots) };
        let way = (target - tableau.values[row]).signum();
        let Some(column) = tableau.entering(row, way) else { return (Outcome::Closed, pivots) };
        let direction = if bounds.is_fixed(tableau.basic[row]) { 0.0 } else { way };
        tableau.pivot(row, column, target, direction);
    }
    // The objective is still a bound, and the search goes on by splitting.
    (if tableau.objective < least { Outcome::Closed } else { Outcome::Open }, most_pivots)
}

#[inline(always)]
fn add_scaled(sum: &mut [f64], factor: f64, row: &[f64]) {
    for (sum, row) in sum.as_chunks_mut::<LANES>().0.iter_mut().zip(row.as_chunks::<LANES>().0) {
        let before = *sum;
        let row = *row;
        *sum = std::array::from_fn(|lane| before[lane] + factor * row[lane]);
    }
}

/// The square of a row's length in the columns that can move.
#[inline(always)]
fn free_length(row: &[f64], direction: &[f64]) -> f64 {
    let mut sums = [0.0; LANES];
    for (row, direction) in row.as_chunks::<LANES>().0.iter().zip(direction.as_chunks::<LANES>().0) {
        for lane in 0..LANES {
            let cell = row[lane] * direction[lane];
            sums[lane] += cell * cell;
        }
    }
    sums.into_iter().sum()
}

fn dot(row: &[f64], values: &[f64]) -> f64 {
    let mut sums = [0.0; LANES];
    for (row, values) in row.as_chunks::<LANES>().0.iter().zip(values.as_chunks::<LANES>().0) {
        for lane in 0..LANES {
            sums[lane] += row[lane] * values[lane];
        }
    }
    sums.into_iter().sum()
}
