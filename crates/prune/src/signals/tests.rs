//! The ranking itself, where a change of a weight shows even if no output changes yet.

use std::fmt::Write;

use jsonfit_core::{Dialect, Document, Node, Reader};
use jsonfit_schema::Profile;

use super::{Column, News, Signals, Text, Way};
use jsonfit_schema::internal::Outline;

#[path = "../../tests/prune/scenes.rs"]
mod scenes;

/// How many of each ranked list a snapshot has.
const BEST: usize = 12;

#[test]
fn the_ranking_of_each_scene() -> std::fmt::Result {
    for scene in scenes::all() {
        let reader = Reader::new().dialect(Dialect::Lenient);
        let document = reader.read(scene.source.as_bytes()).unwrap();
        let profile = Profile::of(document.root());
        let outline = Outline::new(&profile);
        let (signals, mut out) = (Signals::gather(&outline, ""), String::new());
        briefs(&signals, &mut out)?;
        standouts(&signals, &mut out)?;
        texts(&signals, &mut out)?;
        for question in scene.questions {
            writeln!(out, "\n{question}")?;
            let signals = Signals::gather(&outline, question);
            matches(&signals, &mut out)?;
            texts(&signals, &mut out)?;
        }
        insta::assert_snapshot!(scene.name, out);
    }
    Ok(())
}

/// What `read` finds out about the last of 40 items.
fn of_last<T>(
    item: impl Fn(usize) -> String,
    read: impl for<'d> Fn(&Signals<'d>, Node<'d>) -> T,
) -> T {
    let source = format!("[{}]", (0..40).map(item).collect::<Vec<_>>().join(","));
    let document = Document::parse(&source).unwrap();
    let profile = Profile::of(document.root());
    let outline = Outline::new(&profile);
    read(&Signals::gather(&outline, ""), document.root().children().last().unwrap())
}

#[test]
fn a_name_may_be_six_deep_or_if_it_is_rare_two() {
    for (depth, every, is_found) in [(6, 1, true), (7, 1, false), (2, 13, true), (3, 13, false)] {
        let item = |at: usize| {
            let inner = if at.is_multiple_of(every) {
                format!(r#"{{"title":"t{at}"}}"#)
            } else {
                "{}".into()
            };
            (1..depth).fold(inner, |inner, level| format!(r#"{{"in{level}":{inner}}}"#))
        };
        let has_name = of_last(item, |signals, last| signals.briefs.name(last).is_some());
        assert_eq!(has_name, is_found, "{depth} deep");
    }
}

#[test]
fn the_plainest_name_is_best_and_a_message_beats_a_long_id() {
    let name = |item: fn(usize) -> String| {
        of_last(item, |signals, last| Some(signals.briefs.name(last)?.key()?.name().into_owned()))
    };
    assert_eq!(name(|at| format!(r#"{{"shortName":"a{at}","name":"b{at}"}}"#)).unwrap(), "name");
    assert_eq!(name(|at| format!(r#"{{"id":"a{at}","message":"step {at}"}}"#)).unwrap(), "id");
    assert_eq!(name(|at| format!(r#"{{"id":"a{at:030}","message":"step {at}"}}"#)), None);
}

#[test]
fn a_message_proper_comes_before_other_output() {
    let item =
        |at| format!(r#"{{"output":"line {at} of the output","message":"step {at} of the job"}}"#);
    let key = of_last(item, |signals, last| {
        Some(signals.briefs.message(last)?.key()?.name().into_owned())
    });
    assert_eq!(key.unwrap(), "message");
}

#[test]
fn a_long_text_is_odd_by_its_kind_only_if_it_is_a_message() {
    for (key, ways) in [("message", &[Way::Message][..]), ("title", &[])] {
        let words = |at| if at == 20 { "rebuilt the cache " } else { "served a request " };
        let item = |at| format!(r#"{{"{key}":"{}"}}"#, words(at).repeat(8));
        let found = of_last(item, |signals, _| {
            signals.oddities.iter().map(|it| it.way).collect::<Vec<_>>()
        });
        assert_eq!(found, ways, "{key}");
    }
}

#[test]
fn a_signal_counts_until_nine_in_ten_have_it() {
    for (failed, counted) in [(35, 35), (36, 0)] {
        let item = |at| format!(r#"{{"name":"n{at}","ok":{}}}"#, at >= failed);
        assert_eq!(of_last(item, |signals, _| signals.failures.len()), counted);
    }
}

#[test]
fn other_signals_in_an_item_of_the_same_name_and_message_are_no_new_kind() {
    let item = |at| match at {
        0 => r#"{"name":"twin","ok":false,"ready":true}"#.to_owned(),
        1 => r#"{"name":"twin","ok":true,"ready":false}"#.to_owned(),
        _ => format!(r#"{{"name":"n{at}","ok":true,"ready":true}}"#),
    };
    let news =
        of_last(item, |signals, _| signals.failures.iter().map(|it| it.news).collect::<Vec<_>>());
    assert_eq!(news, [News::Kind, News::None]);
}

#[test]
fn rare_lines_come_first_only_in_a_text_that_repeats() {
    // After the head and the tail come the kinds of line.
    for (repeats, first) in [(4, "usual\n"), (5, "rare\n")] {
        let text = Text::new(format!("{}rare\n", "usual\n".repeat(repeats)).into());
        assert_eq!(&text.decoded[text.piece(2, None).unwrap()], first);
    }
}

#[test]
fn only_a_small_item_is_an_event_that_others_lead_up_to() {
    for (extra, before) in [(44, 3), (45, 0), (90, 0)] {
        let extra = vec!["0"; extra].join(",");
        let event =
            |at| format!(r#"{{"requestId":"r{}","msg":"step {at}","x":[{extra}]}}"#, at / 4);
        assert_eq!(of_last(event, |signals, last| signals.leading_up_to(last).len()), before);
    }
}

fn briefs(signals: &Signals<'_>, out: &mut String) -> std::fmt::Result {
    for items in signals.structure.main_collections() {
        let brief = signals.briefs.of(items);
        writeln!(out, "brief of {}, named: {}", items.path(), brief.is_named)?;
        let path = |column: &Column<'_>| {
            column.field.path().to_string().replacen(&items.path().to_string(), "@", 1)
        };
        for (part, columns) in [
            ("names", &brief.names),
            ("ids", &brief.ids),
            ("states", &brief.states),
            ("times", &brief.times),
            ("messages", &brief.messages),
            ("row", &brief.row),
        ] {
            if !columns.is_empty() {
                writeln!(
                    out,
                    "  {part} {}",
                    columns.iter().map(path).collect::<Vec<_>>().join(" ")
                )?;
            }
        }
    }
    Ok(())
}

fn standouts(signals: &Signals<'_>, out: &mut String) -> std::fmt::Result {
    for failure in signals.failures.iter().take(BEST) {
        let (severity, news) = (failure.severity, failure.news);
        writeln!(out, "{severity:?}, news {news:?}: {}", places(signals, &failure.signals))?;
        let before = signals.leading_up_to(failure.item);
        if !before.is_empty() {
            writeln!(out, "  after {}", places(signals, &before))?;
        }
    }
    for oddity in signals.oddities.iter().take(BEST) {
        let place = places(signals, &[oddity.value]);
        writeln!(out, "{:?} {:.2}: {place}", oddity.way, oddity.interest)?;
    }
    Ok(())
}

fn matches(signals: &Signals<'_>, out: &mut String) -> std::fmt::Result {
    let relevance = signals.relevance.as_ref().unwrap();
    for (item, score) in relevance.scores().take(BEST / 2) {
        writeln!(out, "{score:.2}: {}", places(signals, &[item]))?;
    }
    for best in relevance.within(0.0).take(1) {
        let pointers = relevance.pointers(&signals.structure, best);
        writeln!(
            out,
            "  points at {}",
            places(signals, &pointers[..pointers.len().min(BEST / 2)])
        )?;
    }
    Ok(())
}

/// The best pieces of each long string at the top of the document.
fn texts(signals: &Signals<'_>, out: &mut String) -> std::fmt::Result {
    for node in signals.outline.document.root().children() {
        let Some(text) = node.as_str().filter(|text| text.len() > Text::LEAST_BLOB).map(Text::new)
        else {
            continue;
        };
        let pieces = (0..BEST).map_while(|index| text.piece(index, signals.relevance.as_ref()));
        writeln!(out, "pieces of {}: {:?}", places(signals, &[node]), pieces.collect::<Vec<_>>())?;
    }
    Ok(())
}

/// The nodes' paths, in short.
fn places<'d>(signals: &Signals<'d>, nodes: &[Node<'d>]) -> String {
    let outline = signals.outline;
    let step = |node: Node<'d>| match (node.key(), outline.parent(node)) {
        (Some(key), _) => format!(".{}", key.name()),
        (None, Some(parent)) if parent.is_container() => {
            format!("[{}]", outline.position(parent, node))
        }
        _ => "$".to_owned(),
    };
    let place = |&node: &Node<'d>| {
        outline.lineage(node).fold(String::new(), |inner, outer| step(outer) + &inner)
    };
    nodes.iter().map(place).collect::<Vec<_>>().join(" ")
}
