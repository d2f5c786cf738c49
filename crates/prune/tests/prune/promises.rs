//! The promises that are `prune`'s to keep, over generated documents and budgets.

use jsonfit_core::{Kind, Node};
use jsonfit_prune::{Form, Options, Restoration, SchemaMode, prune, restoration, revert};
use jsonfit_schema::{Profile, infer};
use jsonfit_tokens::{Encoding, Tokenizer};
use proptest::prelude::*;
use proptest::sample::select;

use crate::documents::document;
use crate::{REF, config, fit, read, tokens, view};

/// All options but the budget.
fn style() -> impl Strategy<Value = Options> {
    let schema =
        select(&[SchemaMode::Auto, SchemaMode::Auto, SchemaMode::Whole, SchemaMode::None][..]);
    let form = select(&[Form::Ranked, Form::Ranked, Form::Page][..]);
    let about = select(&["", "", "why is the disk full", "กขค 503 name"][..]);
    (schema, form, about, prop::bool::weighted(0.8), prop::bool::weighted(0.2)).prop_map(
        |(schema, form, about, tables, pretty)| {
            Options::new().schema(schema).form(form).about(about).tables(tables).pretty(pretty)
        },
    )
}

/// The value with its members in one order, since a table's rows may change theirs.
fn sorted(node: Node<'_>) -> String {
    let mut children: Vec<_> = node
        .children()
        .map(|child| format!("{:?}{}", child.key().map(|key| key.escaped()), sorted(child)))
        .collect();
    if node.kind() == Kind::Object {
        children.sort();
    }
    if node.is_container() {
        format!("{:?}({})", node.kind(), children.join(","))
    } else {
        node.minified()
    }
}

fn unfolds_to(output: &str, source: &str) -> bool {
    matches!(restoration(&read(output)), Ok(Restoration::Value(value)) if sorted(read(&value).root()) == sorted(read(source).root()))
}

proptest! {
    #![proptest_config(config())]

    #[test]
    fn it_fits_is_true_and_loses_nothing(source in document(), style in style(), most in 0usize..900) {
        let options = style.clone().tokens(jsonfit_tokens::Tokens(most));
        let pruned = fit(&source, &options);
        match pruned.report.needs {
            None => prop_assert!(Encoding::O200k.count(&pruned.text).0 <= most),
            Some(needs) => {
                prop_assert!(needs.tokens.0 > most);
                prop_assert_eq!(fit(&source, &style.tokens(needs.tokens)).report.needs, None);
            }
        }
        if pruned.cuts.is_empty() {
            prop_assert!(unfolds_to(&pruned.text, &source), "no cuts, yet not whole: {}", pruned.text);
        } else {
            prop_assert_eq!(restoration(&read(&pruned.text)), Ok(Restoration::Stored(REF.to_owned())));
        }
        prop_assert_eq!(fit(&source, &options).text, pruned.text);
    }

    #[test]
    fn a_view_fits_and_is_true(source in document(), style in style(), whole_rows: bool, most in 120usize..900) {
        let options = style.tokens(jsonfit_tokens::Tokens(most)).pretty(false).whole_rows(whole_rows);
        let text = view(&source, &options);
        prop_assert!(Encoding::O200k.count(&text).0 <= most, "{}", text);
        prop_assert_eq!(view(&source, &options), text);
    }

    #[test]
    fn a_budget_in_bytes_holds(source in document(), style in style(), most in 60usize..3000) {
        let pruned = fit(&source, &style.max_bytes(most));
        prop_assert_eq!(pruned.text.len() <= most, pruned.report.needs.is_none());
    }

    #[test]
    fn a_small_schema_is_whole_whenever_it_fits(source in document(), most in 40usize..700) {
        let (pruned, document) = (fit(&source, &tokens(most)), read(&source));
        let whole = infer(&Profile::of(document.root())).notation();
        let size = Encoding::O200k.count(whole.as_str()).0;
        if !pruned.cuts.is_empty() && size <= 500 && size * 11 / 10 + 40 <= most {
            let output = read(&pruned.text);
            let shown = output.root().get("schema").and_then(Node::as_str);
            prop_assert_eq!(shown.as_deref(), Some(whole.as_str()));
        }
    }

    #[test]
    fn layout_changes_nothing(source in document(), most in 100usize..600) {
        let document = read(&source);
        let windows = document.root().pretty().replace('\n', " // note\r\n");
        prop_assert_eq!(fit(&windows, &tokens(most)).text, fit(&document.root().minified(), &tokens(most)).text);
    }

    #[test]
    fn the_lossless_form_unfolds_and_is_never_dearer(source in document()) {
        let pruned = fit(&source, &Options::new().form(Form::Lossless));
        let plain = fit(&source, &Options::new().form(Form::Lossless).tables(false));
        prop_assert!(pruned.cuts.is_empty() && unfolds_to(&pruned.text, &source), "{}", pruned.text);
        prop_assert!(!plain.unchanged || Encoding::O200k.count(&pruned.text) <= Encoding::O200k.count(&plain.text));
    }

    #[test]
    fn the_bare_form_reverts_in_any_order(source in document(), most in 20usize..500) {
        let document = read(&source);
        let pruned = prune(&document, &tokens(most).form(Form::Bare), || None).unwrap();
        prop_assert_eq!(Encoding::O200k.count(&pruned.text).0 <= most, pruned.report.needs.is_none());
        let contents: Vec<_> = pruned.cuts.iter().map(|cut| cut.content.as_ref().unwrap()).collect();
        let mut text = pruned.text.clone();
        for known in [&contents[..contents.len() / 2], &contents[..]] {
            let content = |hash: &str| Some(known.iter().find(|content| content.hash == hash)?.text.as_str());
            text = revert(&read(&text), content).unwrap();
        }
        prop_assert_eq!(text, document.root().minified());
    }

    #[test]
    fn what_is_kept_is_in_no_cut(source in document(), which in any::<prop::sample::Index>(), most in 0usize..400) {
        let document = read(&source);
        let nodes: Vec<_> = document.root().subtree().collect();
        let kept = *which.get(&nodes);
        let pruned = fit(&source, &tokens(most).keep([kept.id()]));
        let touches = |cut: &&jsonfit_prune::Cut| cut.span.start < kept.span().end && kept.span().start < cut.span.end;
        prop_assert_eq!(pruned.cuts.iter().find(touches), None);
    }
}
