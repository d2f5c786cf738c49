//! `--recipe`, `jsonfit recipe`, and the folders that a user's recipes are in.

use std::fs;

use crate::sandbox::Sandbox;

const JOBS: &str =
    "about = 'ABOUT'\nmatch = 'jobs[*].id'\n[[list]]\nitems = 'jobs[*]'\nname = 'id'\n";

fn with_recipes(files: &[(&str, &str)]) -> Sandbox {
    let sandbox = Sandbox::new();
    for (name, text) in files {
        fs::create_dir_all(sandbox.path(name).parent().unwrap()).unwrap();
        sandbox.write(name, text.replace("ABOUT", name));
    }
    sandbox
}

#[test]
fn a_projects_recipe_replaces_the_users_even_from_a_folder_below() {
    let sandbox =
        with_recipes(&[("config/jsonfit/recipes/jobs.toml", JOBS), ("deep/er/.keep", "")]);
    let listed =
        || sandbox.shell("export XDG_CONFIG_HOME=$PWD/config; cd deep/er; jsonfit recipe list").out;
    assert!(
        listed().contains("  config/jsonfit/recipes/jobs.toml\n") && listed().contains("\nsarif ")
    );
    fs::create_dir_all(sandbox.path(".jsonfit/recipes")).unwrap();
    sandbox.write(".jsonfit/recipes/jobs.toml", JOBS);
    assert!(listed().contains("  ABOUT\n") && !listed().contains("jobs.toml"));
    assert_eq!(sandbox.run("recipe which jobs.json").out, "jobs.json: jobs\n");
}

#[test]
fn a_faulty_recipe_is_told_by_file_and_line_and_stops_only_who_names_it() {
    let sandbox = with_recipes(&[(".jsonfit/recipes/bad.toml", "about = 'a'\nrun = 'ls'\n")]);
    for (arguments, code) in
        [("view jobs.json", 0), ("jobs.json --recipe bad", 2), ("recipe check bad", 2)]
    {
        let ran = sandbox.run(arguments);
        assert_eq!(
            (ran.code, ran.err.matches("bad.toml:2: unknown key").count()),
            (code, 1),
            "{ran:?}"
        );
    }
    assert_eq!(sandbox.run("jobs.json --recipe none").err, "");
    assert!(sandbox.run("jobs.json --recipe nothing").err.contains("no recipe has that name"));
    assert!(sandbox.run("jobs.json --recipe /dev/zero").err.contains("larger than 256 KiB"));
}

#[test]
fn an_inferred_recipe_can_be_checked_and_shows_no_secret() {
    let sandbox = with_recipes(&[("all.toml", "match = 'password'\nsummary = 'password'")]);
    let ran = sandbox
        .shell("jsonfit recipe infer jobs.json > j.toml && jsonfit recipe check j.toml jobs.json");
    assert!(ran.code == 1 && ran.out.contains("list jobs[*]: 300 items"), "{ran:?}");
    let ran = sandbox.shell(r#"echo '{"password":"hunter2"}' | jsonfit recipe check all.toml -"#);
    assert_eq!((ran.code, &*ran.out), (0, "all matches at $\npassword: [REDACTED]\n"));
}
