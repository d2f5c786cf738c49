//! How far a score could move with other documents of the same kind.

const RESAMPLES: usize = 2000;
/// The resamples left out at each end, for 95%.
const TAIL: usize = RESAMPLES / 40;

/// A share in percent, with its 95% interval.
#[derive(Debug, PartialEq)]
pub(crate) struct Estimate {
    pub(crate) percent: f64,
    pub(crate) low: f64,
    pub(crate) high: f64,
}

impl Estimate {
    /// A bootstrap over what each document earned, and of how many cases. Whole documents are
    /// drawn, because the needles of one are often kept or lost together.
    pub(crate) fn of(documents: &[(f64, usize)]) -> Option<Estimate> {
        if documents.is_empty() {
            return None;
        }
        let mut random = fastrand::Rng::with_seed(0);
        let mut resample =
            || percent(documents.iter().map(|_| &documents[random.usize(..documents.len())]));
        let mut resamples: Vec<_> = (0..RESAMPLES).map(|_| resample()).collect();
        resamples.sort_by(f64::total_cmp);
        let (low, high) = (resamples[TAIL], resamples[RESAMPLES - 1 - TAIL]);
        Some(Estimate { percent: percent(documents.iter()), low, high })
    }
}

fn percent<'a>(documents: impl Iterator<Item = &'a (f64, usize)>) -> f64 {
    let (earned, cases) =
        documents.fold((0.0, 0), |(earned, cases), d| (earned + d.0, cases + d.1));
    100.0 * earned / cases as f64
}

#[test]
fn a_hundred_coin_flips_are_ten_points_wide_however_many_needles_share_each() {
    for needles in [1, 5] {
        let flips: Vec<_> = (0..100).map(|n| ((n % 2 * needles) as f64, needles)).collect();
        let Estimate { percent, low, high } = Estimate::of(&flips).unwrap();
        assert_eq!(percent, 50.0);
        assert!((39.0..=41.0).contains(&low) && (59.0..=61.0).contains(&high), "{low} {high}");
    }
}
