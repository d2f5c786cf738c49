//! Every file in `recipes/`. With `UPDATE_SNAPSHOTS=1`, the snapshots are written again.

use std::fs;
use std::path::{Path, PathBuf};

use jsonfit_recipe::{Choice, Recipe};

use crate::read;

fn files() -> Vec<PathBuf> {
    let folder = fs::read_dir(Path::new(env!("CARGO_MANIFEST_DIR")).join("recipes")).unwrap();
    let files = folder.map(|entry| entry.unwrap().path());
    files.filter(|file| file.extension().is_some_and(|it| it == "toml")).collect()
}

/// Reports the faults of all recipes at once.
fn check_each(check: impl Fn(&Path, Recipe, String) -> Result<(), String>) {
    let faults = Vec::from_iter(files().into_iter().filter_map(|file| {
        let recipe = Recipe::parse(&file, &fs::read_to_string(&file).unwrap());
        let outcome = match (recipe, fs::read_to_string(file.with_extension("json"))) {
            (Ok(recipe), Ok(sample)) => check(&file, recipe, sample),
            (Err(error), _) => Err(error.to_string()),
            (_, Err(error)) => Err(format!("no sample: {error}")),
        };
        outcome.err().map(|fault| format!("{}: {fault}", file.display()))
    }));
    assert!(faults.is_empty(), "{}", faults.join("\n"));
}

#[test]
fn each_is_built_in_described_and_printed_so_that_it_reads_back() {
    assert_eq!(Recipe::built_in().count(), files().len());
    check_each(|file, recipe, _| {
        let text = recipe.to_string();
        let is_described = !recipe.about().is_empty() && text.contains("\nsource = \"http");
        match (is_described, Recipe::parse(file, &text).as_ref() == Ok(&recipe)) {
            (false, _) => Err("it needs `about` and `source`".into()),
            (_, false) => Err(format!("this reads back otherwise:\n{text}")),
            _ => Recipe::named(recipe.name()).map(drop).ok_or("it is not built in".into()),
        }
    });
}

#[test]
fn each_sample_gets_its_own_recipe_bare_or_wrapped() {
    check_each(|_, recipe, sample| {
        let document = read(&sample);
        let values = Vec::from_iter(document.root().children().map(|line| line.spelling()));
        let json =
            if document.is_sequence() { format!("[{}]", values.join(",")) } else { sample.clone() };
        let mut held = String::new();
        jsonfit_recipe::core::push_quoted(&mut held, &json);
        for text in
            [sample.clone(), format!(r#"{{"wrapped":{json}}}"#), format!(r#"{{"held":{held}}}"#)]
        {
            let got = Choice::default().recipe_for(read(&text).root());
            if got.as_deref() != Some(recipe.name()) {
                return Err(format!("{text:.9}… gets {got:?}"));
            }
        }
        Ok(())
    });
}

#[test]
fn each_makes_of_its_sample_what_its_snapshot_says() {
    check_each(|file, recipe, sample| {
        let (snapshot, report) =
            (file.with_extension("txt"), recipe.check(read(&sample).root()).to_string());
        if std::env::var_os("UPDATE_SNAPSHOTS").is_some() {
            fs::write(&snapshot, &report).unwrap();
        }
        let is_same =
            fs::read_to_string(snapshot).is_ok_and(|expected| expected.lines().eq(report.lines()));
        is_same.then_some(()).ok_or(format!("its snapshot differs from:\n{report}"))
    });
}
