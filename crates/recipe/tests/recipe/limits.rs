//! No recipe and no document makes it panic or hang.

use jsonfit_recipe::internal::Computed;
use jsonfit_recipe::{Choice, Recipe};
use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};

use crate::{array, read, recipe, with_screen};

#[test]
fn the_deepest_document_needs_no_more_than_a_threads_stack() {
    let work = || {
        let json = format!("{}1{}", r#"{"name":"a","k":["#.repeat(511), "]}".repeat(511));
        let every = "[*]".repeat(3000);
        let fields = format!("['depth()', '../name', '{every}', 'changed(@, k[0])', '..name']");
        let deep = recipe(&format!("[[list]]\nitems = '..k[*]'\nonce = true\nfields = {fields}"));
        for choice in [Choice::default(), deep.into()] {
            with_screen(&json, &choice, 4, |screen| assert!(!screen.summary.is_empty()));
        }
    };
    std::thread::Builder::new().stack_size(2 << 20).spawn(work).unwrap().join().unwrap();
}

#[test]
fn a_flood_of_output_keeps_its_start_and_its_end() {
    let recipe = recipe("[[list]]\nitems = '[*]'\nfields = 'lines(o, t)'");
    let json = array(30_000, |at| format!(r#"{{"t":1,"o":"line {at}"}}"#));
    with_screen(&json, &recipe.into(), 1, |screen| {
        let cell = (screen.lists[0].columns[0].read)(screen.lists[0].rows[0].item);
        let Some(Computed::Text(text)) = cell.computed else { panic!("no text") };
        assert!(
            text.contains("line 99\n… 29800 more lines …\nline 29900") && text.ends_with("29999")
        );
    });
}

const PIECES: [&str; 20] = [
    "", "@", "..", "../", "[*]", "[-1]", "[0]", "[?@]", "(", ")", ",", "'", "=", " ?? ", " if ",
    " on ", "len(", "-", "é", ": ",
];

proptest! {
    #![proptest_config(Config { cases: 1500, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() })]

    #[test]
    fn a_damaged_recipe_is_refused_or_works(
        (toml, sample) in prop::sample::select(vec![
            (include_str!("../../recipes/go-test.toml"), include_str!("../../recipes/go-test.json")),
            (include_str!("../../recipes/sarif.toml"), include_str!("../../recipes/sarif.json")),
        ]),
        at in any::<prop::sample::Index>(),
        cut in 0..6_usize,
        piece in prop::sample::select(PIECES.to_vec()),
    ) {
        let start = toml.floor_char_boundary(at.index(toml.len()));
        let text = [&toml[..start], piece, &toml[toml.floor_char_boundary(start + cut)..]].concat();
        match Recipe::parse("mine.toml", &text) {
            Ok(recipe) => {
                prop_assert!(recipe.check(read(sample).root()).to_string().starts_with("mine "));
                prop_assert_eq!(Recipe::parse("mine.toml", &recipe.to_string()), Ok(recipe));
            }
            Err(error) => prop_assert!(error.line <= text.lines().count() + 1),
        }
    }
}
