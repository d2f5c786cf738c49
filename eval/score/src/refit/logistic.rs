//! Logistic regression with a ridge penalty, by Newton's method.

use super::examples::Example;

/// How hard each weight but the first, which is the base, is pulled towards zero.
const PENALTY: f64 = 0.5;
const MOST_STEPS: usize = 50;
/// Far below the tenth to which the table rounds.
const SETTLED: f64 = 1e-3;

pub(super) fn odds(weights: &[f64], example: &Example) -> f64 {
    weights
        .iter()
        .zip(&example.features)
        .map(|(weight, &feature)| weight * f64::from(feature))
        .sum()
}

pub(super) fn fit(examples: &[&Example], part: usize) -> Vec<f64> {
    let width = examples.first().map_or(0, |example| example.features.len());
    let mut weights = vec![0.0; width];
    for _ in 0..MOST_STEPS {
        let step = solve(curvature(examples, part, &weights));
        weights.iter_mut().zip(&step).for_each(|(weight, step)| *weight += step);
        if step.iter().all(|step| step.abs() < SETTLED) {
            break;
        }
    }
    weights
}

/// The loss's second derivatives, with the slope downhill as a last column.
fn curvature(examples: &[&Example], part: usize, weights: &[f64]) -> Vec<Vec<f64>> {
    let width = weights.len();
    let mut rows = vec![vec![0.0; width + 1]; width];
    for (at, row) in rows.iter_mut().enumerate() {
        let penalty = if at == 0 { PENALTY / 100.0 } else { PENALTY };
        (row[at], row[width]) = (penalty, -penalty * weights[at]);
    }
    for example in examples {
        let Some(wanted) = example.wanted[part] else { continue };
        let chance = 1.0 / (1.0 + (-odds(weights, example)).exp());
        for (row, &feature) in rows.iter_mut().zip(&example.features).filter(|(_, it)| **it != 0.0)
        {
            let scale = f64::from(feature) * chance * (1.0 - chance);
            row.iter_mut()
                .zip(&example.features)
                .for_each(|(sum, &other)| *sum += scale * f64::from(other));
            row[width] += f64::from(feature) * (wanted - chance);
        }
    }
    rows
}

/// Gauss-Jordan elimination. The penalty makes the matrix positive definite, so no pivot is zero.
fn solve(mut rows: Vec<Vec<f64>>) -> Vec<f64> {
    for at in 0..rows.len() {
        let pivot = Vec::from_iter(rows[at].iter().map(|value| value / rows[at][at]));
        for row in &mut rows {
            let factor = row[at];
            row.iter_mut().zip(&pivot).for_each(|(value, pivot)| *value -= factor * pivot);
        }
        rows[at] = pivot;
    }
    rows.iter().filter_map(|row| row.last().copied()).collect()
}

#[test]
fn it_finds_the_odds_that_made_the_examples() {
    let example = |feature: f32| Example {
        features: vec![1.0, feature],
        wanted: vec![Some(1.0 / (1.0 + f64::from(1.0 - 2.0 * feature).exp()))],
        ..Example::default()
    };
    let examples = Vec::from_iter((0..3000).map(|at| example((at % 3) as f32 - 1.0)));
    let weights = fit(&Vec::from_iter(&examples), 0);
    assert!((weights[0] + 1.0).abs() < 0.02 && (weights[1] - 2.0).abs() < 0.02, "{weights:?}");
}
