use jsonfit_core::{Bounds, Measure, Reader};

use crate::{read, within};

#[test]
fn bounds_parse_and_print() {
    for (text, printed) in [
        ("", ""),
        ("depth<=6, width in [1,50]", "depth<=6, width in [1,50]"),
        (" bytes < 10 ,nodes>2", "nodes>=3, bytes<=9"),
        ("width in[ 1 , 2 ],depth>=1", "depth>=1, width in [1,2]"),
        ("depth<=9, depth<=3, depth<=5, depth>0", "depth in [1,3]"),
    ] {
        let bounds: Bounds = text.parse().unwrap();
        assert_eq!(bounds.to_string(), printed);
        assert_eq!(printed.parse(), Ok(bounds));
    }
}

#[test]
fn bad_bounds_name_the_clause() {
    let measure = "of the bounds must start with depth, nodes, width or bytes";
    let comparison = "of the bounds needs <=, <, >=, > or `in [a,b]`, with whole numbers";
    for (text, expected) in [
        ("height<3", format!("clause 1 {measure}")),
        ("depth<3,", format!("clause 2 {measure}")),
        ("width in [1,2], depth=3", format!("clause 2 {comparison}")),
        ("depth<=-1", format!("clause 1 {comparison}")),
        ("depth in [1,2", format!("clause 1 {comparison}")),
        ("bytes<=99999999999999999999", format!("clause 1 {comparison}")),
        ("depth<0", "no document is within the bounds on depth".to_owned()),
        ("nodes>5, nodes<6", "no document is within the bounds on nodes".to_owned()),
    ] {
        assert_eq!(text.parse::<Bounds>().unwrap_err().to_string(), expected);
    }
}

#[test]
fn each_bound_is_exact() {
    for (text, measures) in [
        (r#"{"a":[1,[]],"b":0,"c":0}"#, [3, 6, 3, 24]),
        ("[[]] 1 2", [3, 5, 3, 8]),
        (r#"["[[1,2,3]]"]"#, [1, 2, 1, 13]),
    ] {
        for (measure, found) in ["depth", "nodes", "width", "bytes"].into_iter().zip(measures) {
            assert!(
                within(&format!("{measure} in [{found},{found}]")).read(text.as_bytes()).is_ok()
            );
            let too_large = read(within(&format!("{measure}<{found}")), text);
            assert!(
                too_large.starts_with(&format!("the input exceeds {measure}<={}", found - 1)),
                "{too_large}"
            );
            let too_small = read(within(&format!("{measure}>{found}")), text);
            assert_eq!(too_small, format!("the input falls short of {measure}>={}", found + 1));
        }
    }
}

#[test]
fn reading_stops_where_a_bound_is_passed() {
    assert_eq!(read(within("depth<=1"), "[\n[?"), "the input exceeds depth<=1 at line 2, column 1");
    assert_eq!(read(within("nodes<=2"), "[1,2?"), "the input exceeds nodes<=2 at line 1, column 4");
    assert_eq!(read(within("width<=1"), "[1,2?"), "the input exceeds width<=1 at line 1, column 4");
}

#[test]
fn an_upper_bound_replaces_the_default_limit() {
    let limits =
        |reader: Reader| [Measure::Bytes, Measure::Depth, Measure::Nodes].map(|m| reader.limit(m));
    assert_eq!(limits(Reader::new()), [512 << 20, 1024, 100_000_000]);
    assert_eq!(limits(within("depth<=5000, bytes<=9")), [9, 5000, 100_000_000]);
}
