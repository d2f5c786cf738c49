//! A run against an earlier one. Only figures that both have are compared.

use crate::results::{Figure, Group, Results, geometric_mean};
use crate::targets::Target;

/// The target's ratio now, over what it was. The machine's own speed cancels out.
pub(crate) fn target_change(target: &Target, now: &Results, then: &Results) -> Option<f64> {
    let value = |run, other| Some(target.judge(&shared(run, other))?.value);
    Some(value(now, then)? / value(then, now)?)
}

/// A subject's figures now, over what they were. The machine's own speed does not cancel out.
pub(crate) fn subject_change(
    group: Group,
    subject: &str,
    now: &Results,
    then: &Results,
) -> Option<f64> {
    let figures = now.of(group).filter(|figure| figure.subject == subject);
    geometric_mean(figures.filter_map(|new| Some(new.value / twin(new, now, then)?.value)))
}

fn shared(run: &Results, other: &Results) -> Results {
    let figures = run.figures.iter().filter(|figure| twin(figure, run, other).is_some());
    Results { figures: figures.cloned().collect(), files: run.files.clone(), ..Results::default() }
}

/// The same measurement in the `other` run. A file of another size is another file.
fn twin<'r>(figure: &Figure, run: &Results, other: &'r Results) -> Option<&'r Figure> {
    let Figure { group, subject, input, .. } = figure;
    other.find(*group, subject, input).filter(|_| run.files.get(input) == other.files.get(input))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{measure::JQ, results::OURS, targets, units::change};

    fn changes(now: &Results, then: &Results) -> [Option<String>; 2] {
        let target = targets::all().into_iter().find(|target| target.what.contains("jq")).unwrap();
        [target_change(&target, now, then), subject_change(Group::Command, OURS, now, then)]
            .map(|ratio| ratio.map(change))
    }

    #[test]
    fn a_slower_machine_and_a_new_file_do_not_move_a_target() {
        let then = Results::example(Group::Command, &[(OURS, "a", 1.0), (JQ, "a", 4.0)]);
        let rows = [(OURS, "a", 3.0), (JQ, "a", 8.0), (OURS, "new", 50.0), (JQ, "new", 1.0)];
        let mut now = Results::example(Group::Command, &rows);
        assert_eq!(changes(&now, &then), [Some("+50%".into()), Some("+200%".into())]);

        now.files.insert("a".into(), 7);
        assert_eq!(changes(&now, &then), [None, None]);
    }
}
