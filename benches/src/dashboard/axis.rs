//! Maps values to positions.

use std::ops::Range;

pub(super) struct Axis {
    /// Rising, and at least two. The first and last are the axis's ends.
    pub(super) ticks: Vec<f64>,
    is_log: bool,
    pixels: Range<f64>,
}

impl Axis {
    /// From zero to a round number past every value.
    pub(super) fn linear(values: impl Iterator<Item = f64>, pixels: Range<f64>) -> Self {
        let most = values.fold(1e-9, f64::max);
        let decade = 10_f64.powf((most / 5.0).log10().floor());
        let steps = [1.0, 2.0, 5.0].map(|times| times * decade);
        let step = steps.into_iter().find(|step| most / step <= 6.0).unwrap_or(10.0 * decade);
        let ticks = (0..=(most / step).ceil() as u32).map(|index| f64::from(index) * step);
        Axis { ticks: ticks.collect(), is_log: false, pixels }
    }

    /// Whole powers of ten around the values.
    pub(super) fn log(values: impl Iterator<Item = f64>, pixels: Range<f64>) -> Self {
        let logs: Vec<f64> = values.map(f64::log10).filter(|log| log.is_finite()).collect();
        let low = logs.iter().copied().reduce(f64::min).unwrap_or(0.0).floor() as i32;
        let high = logs.iter().copied().reduce(f64::max).unwrap_or(0.0).ceil() as i32;
        let ticks = (low..=high.max(low + 1)).map(|power| 10_f64.powi(power));
        Axis { ticks: ticks.collect(), is_log: true, pixels }
    }

    /// Logarithmic, with a tick at each value.
    pub(super) fn at_each(values: impl Iterator<Item = f64>, pixels: Range<f64>) -> Self {
        let mut ticks: Vec<f64> = values.collect();
        ticks.sort_by(f64::total_cmp);
        ticks.dedup();
        match ticks.len() {
            0 | 1 => Self::log(ticks.into_iter(), pixels),
            _ => Axis { ticks, is_log: true, pixels },
        }
    }

    /// In whole pixels.
    pub(super) fn place(&self, value: f64) -> f64 {
        let [low, high, value] = [self.ticks[0], self.ticks[self.ticks.len() - 1], value]
            .map(|value| if self.is_log { value.ln() } else { value });
        let Range { start, end } = self.pixels;
        (start + (value - low) / (high - low) * (end - start)).round()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn axes_end_on_round_numbers() {
        let linear = Axis::linear([3.0, 73.0].into_iter(), 200.0..0.0);
        assert_eq!(linear.ticks, [0.0, 20.0, 40.0, 60.0, 80.0]);
        assert_eq!(linear.place(20.0), 150.0);

        let log = Axis::log([3.0, 73.0].into_iter(), 0.0..200.0);
        assert_eq!(log.ticks, [1.0, 10.0, 100.0]);
        assert_eq!(log.place(10.0), 100.0);
    }
}
