//! A document satisfies its own schema, whole or folded, as a reader of the notation judges it.
#![no_main]

use jsonfit_core::{Dialect, Kind, Reader};
use jsonfit_fuzz::{Source, read};
use jsonfit_schema::{Profile, infer};
use jsonfit_truth::Types;

libfuzzer_sys::fuzz_target!(|case: (u8, Source)| {
    let (share, source) = case;
    let reader = Reader::new().dialect(Dialect::Lenient).allow_duplicates(true);
    let Ok(document) = reader.read(&source.bytes) else { return };
    let profile = Profile::of(document.root());
    let schema = infer(&profile);
    let whole = schema.notation();
    let most = whole.as_str().len() * usize::from(share) / 256;
    let folded = schema.folded(most, &str::len);
    assert!(folded.as_str().len() <= most || folded.as_str() == "…");
    for notation in [whole, folded] {
        let types = Types::parse(notation.as_str()).unwrap();
        assert!(types.accepts(document.root()), "{notation}");
        for field in profile.fields() {
            let Some(name) = notation.name_of(field.id()) else { continue };
            let nodes = field.nodes().iter().map(|&id| document.node(id));
            for object in nodes.filter(|node| node.kind() == Kind::Object).take(8) {
                assert!(types.name_accepts(name, object), "{name} in {notation}");
            }
        }
    }
    read(&schema.json_schema());
});
