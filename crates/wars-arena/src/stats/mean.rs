use statrs::distribution::{ContinuousCDF, StudentsT};

pub(crate) fn mean(values: &[f64]) -> f64 {
    values.iter().sum::<f64>() / values.len() as f64
}

/// Student's 95% interval for the mean of two or more values.
pub(crate) fn mean_interval(values: &[f64]) -> [f64; 2] {
    let middle = mean(values);
    let freedom = (values.len() - 1) as f64;
    let squares: Vec<f64> = values.iter().map(|value| (value - middle).powi(2)).collect();
    let quantile = StudentsT::new(0.0, 1.0, freedom).expect("there are two values or more").inverse_cdf(0.975);
    let error = quantile * (mean(&squares) / freedom).sqrt();
    [middle - error, middle + error]
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_interval_is_as_wide_as_students_table_says() {
        for (count, quantile) in [(2, 12.706), (10, 2.262), (40, 2.023), (100_000, 1.960)] {
            // Half are 2 and half are 4, so the mean's standard error is 1 / sqrt(count - 1).
            let [low, high] = mean_interval(&[2.0, 4.0].repeat(count / 2));
            let found = (high - 3.0) * (count as f64 - 1.0).sqrt();
            assert!((found - quantile).abs() < 1e-3 && (low + high - 6.0).abs() < 1e-9, "{count}: {found}");
        }
    }
}
