//! Lists the recipes in `recipes/`, each with the keys that a document needs for it to match.
//! A run then parses only the few recipes whose keys its document has.

use std::error::Error;
use std::fmt::Write;
use std::path::{Path, PathBuf};
use std::{env, fs};

use toml::de::{DeTable, DeValue};

fn main() -> Result<(), Box<dyn Error>> {
    println!("cargo::rerun-if-changed=recipes");
    let entries = fs::read_dir("recipes")?.map(|entry| Ok(entry?.path()));
    let mut files = entries.collect::<std::io::Result<Vec<PathBuf>>>()?;
    files.retain(|file| file.extension().is_some_and(|extension| extension == "toml"));
    files.sort_by(|one, other| one.file_stem().cmp(&other.file_stem()));
    let mut code = String::from("&[\n");
    for file in files {
        let name = file.file_stem().unwrap_or_default().to_string_lossy();
        let text = fs::read_to_string(&file)?;
        let recipe =
            DeTable::parse(&text).map_err(|error| format!("{}: {error}", file.display()))?;
        let lists = recipe.get_ref().get("list").and_then(|lists| lists.get_ref().as_array());
        let lists = lists.into_iter().flatten().filter_map(|list| list.get_ref().as_table());
        let ways = Vec::from_iter([recipe.get_ref()].into_iter().chain(lists).filter_map(needs));
        writeln!(code, "Shipped {{ name: {name:?}, text: {text:?}, ways: &{ways:?} }},")?;
    }
    Ok(fs::write(Path::new(&env::var("OUT_DIR")?).join("shipped.rs"), code + "]")?)
}

/// What a table's `match` needs, as `a b|c`: the key `a`, and `b` or `c`.
fn needs(table: &DeTable<'_>) -> Option<String> {
    let conditions = match table.get("match")?.get_ref() {
        DeValue::Array(all) => all.iter().filter_map(|one| one.get_ref().as_str()).collect(),
        one => Vec::from_iter(one.as_str()),
    };
    Some(Vec::from_iter(conditions.into_iter().flat_map(keys)).join(" "))
}

/// This reads no grammar, so it asks only for what is sure: all the names of a plain path, and
/// one of the words of any other condition that cannot hold for a lack of keys.
fn keys(condition: &str) -> Vec<String> {
    let is_in_name = |c: char| c.is_alphanumeric() || "_-/$@".contains(c);
    let is_name = |word: &&str| !matches!(*word, "" | "@" | "$");
    let words = |text: &str| {
        Vec::from_iter(text.split(|c| !is_in_name(c)).filter(is_name).map(str::to_owned))
    };
    let plain = condition.replace("[*]", "");
    let quoted_names = condition.split("['").skip(1).filter_map(|rest| rest.split('\'').next());
    if plain.chars().all(|c| is_in_name(c) || c == '.') {
        words(&plain)
    } else if condition.contains(['!', '"', '\\'])
        || condition.contains("count(")
        || quoted_names.clone().any(|name| name.contains([' ', '|']))
    {
        Vec::new()
    } else {
        let mut any = words(condition);
        any.retain(|word| word.parse::<i64>().is_err());
        any.extend(quoted_names.map(str::to_owned));
        Vec::from_iter((!any.is_empty()).then(|| any.join("|")))
    }
}
