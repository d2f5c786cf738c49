//! Turns a program's text into a filter, or says where it is wrong.

use jaq_core::compile::Undefined;
use jaq_core::load::lex::Token;
use jaq_core::load::parse::{Def, Expect, Term};
use jaq_core::load::{Arena, File, Lexer, Loader, Parser, span};
use jaq_core::{Compiler, Filter};

use crate::Error;
use crate::error::column;
use crate::functions::{self, Engine};
use crate::outline::Outline;

/// jaq compiles a parsed term only as a definition, so the program becomes one with this name.
const MAIN: &str = "_the_program";

pub(crate) struct Program<'p> {
    pub(crate) filter: Filter<Engine>,
    pub(crate) outline: Outline<'p>,
}

pub(crate) fn compile(program: &str) -> Result<Program<'_>, Error> {
    let arena = Arena::default();
    let mut body = parse(program)?;
    let outline = Outline::of(program, &mut body, &arena);
    let main = Def { name: MAIN, args: Vec::new(), body };
    let modules = Loader::new(functions::definitions().into_iter().chain([main]))
        .load(&arena, File { code: MAIN, path: () })
        .expect("the name of a function is a program");
    let compiled = Compiler::default().with_funs(functions::natives()).compile(modules);
    let filter = compiled.map_err(|files| {
        let (name, kind) = &files[0].1[0];
        wrong_at(program, name, undefined(name, kind))
    })?;
    Ok(Program { filter, outline })
}

fn parse(program: &str) -> Result<Term<&str>, Error> {
    let tokens = Lexer::new(program).lex().map_err(|errors| {
        let (expected, rest) = &errors[0];
        let cause = match expected.as_str() {
            "token" if rest.starts_with('\'') => "strings take double quotes".to_owned(),
            "token" => "this character has no meaning here".to_owned(),
            expected => format!("expected: {expected}"),
        };
        wrong_at(program, rest, cause)
    })?;
    if let Some(Token(word @ ("import" | "include" | "module"), _)) = tokens.first() {
        return Err(wrong_at(program, word, functions::withheld(word)));
    }
    Parser::new(&tokens).parse(Parser::term).map_err(|errors| {
        let (expected, found) = &errors[0];
        let expected = match expected {
            Expect::Nothing => "an operator such as `|`, or the end".to_owned(),
            Expect::Term => "a value or a filter".to_owned(),
            Expect::Just(token) => format!("`{token}`"),
            other => other.as_str().to_owned(),
        };
        let found = found.map_or(&program[program.len()..], |token| token.0);
        if program[span(program, found).start..].starts_with("?//") {
            return wrong_at(program, found, "`?//` is not supported; use `try`".to_owned());
        }
        wrong_at(program, found, format!("expected {expected}"))
    })
}

/// `part` is a slice of `program`.
fn wrong_at(program: &str, part: &str, cause: String) -> Error {
    Error::Program { column: column(program, span(program, part).start), cause }
}

fn undefined(name: &str, kind: &Undefined) -> String {
    if functions::WITHHELD.contains(&name) {
        return functions::withheld(name);
    }
    let Undefined::Filter(given) = kind else {
        return format!("the {} `{name}` is not defined", kind.as_str());
    };
    let known = functions::signatures();
    let arities = known.iter().filter(|(other, _)| *other == name);
    let arities: Vec<_> = arities.map(|(_, arity)| arity.to_string()).collect();
    if !arities.is_empty() {
        let arities = arities.join(" or ");
        return format!("`{name}` takes {arities} arguments, separated by `;`, and has {given}");
    }
    let advice = match known.iter().find(|(other, _)| strsim::osa_distance(name, other) == 1) {
        Some((meant, _)) if name.len() > 3 => format!("; did you mean `{meant}`?"),
        _ if *given == 0 && !name.starts_with('@') => format!("; a key is written `.{name}`"),
        _ => String::new(),
    };
    format!("there is no function `{name}/{given}`{advice}")
}
