use jsonfit_truth::check_lines;

use crate::assert_each_is_caught;

const SOURCE: &str = "$ make  \ncc\ncc\n10%\r\x1b[1m100%\x1b[0m\r\nzip.c: error: undeclared\nbye\n";

const VIEW: &str = "# jsonfit unstored: 4 of 6 lines; ×N counts lines of that kind.
1: $ make
2 ×2: cc
…
4: 100%
(note free text)
5: zip.c: …[+7 chars]undeclared
…
";

#[test]
fn a_true_view_of_text_gives_its_lines() {
    assert_eq!(check_lines(VIEW, SOURCE), Ok(vec![1, 2, 4, 5]));
    let twice = "# jsonfit unstored: \n1 ×2: a\n2: a\n…\n";
    assert_eq!(check_lines(twice, "a\na\na\n"), Ok(vec![1, 2]));
    assert_eq!(check_lines("a\nb\n", "a\nb\n"), Ok(vec![1, 2]));
}

#[test]
fn each_lie_about_text_is_caught() {
    let lies = [
        ("# jsonfit", "#", "not the whole text"),
        ("4 of 6", "4 of 7", "should say 4 of 6"),
        ("$ make", "$ cake", "wrong text"),
        ("×2:", "×1:", "leaves out line 3"),
        ("×2:", "×4:", "more lines are counted"),
        ("cc\n…\n", "cc\n", "not marked"),
        ("make\n", "make\n…\n", "where there is none"),
        ("undeclared\n…\n", "undeclared\n", "not marked"),
        ("4: 100%", "1: $ make", "out of order"),
        ("4: 100%", "9: 100%", "no such line"),
    ];
    assert_each_is_caught(VIEW, &lies, |view| check_lines(view, SOURCE));
}
