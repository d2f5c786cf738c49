//! What a command may print: any format, laid out well or damaged.

use std::fmt;

use arbitrary::{Arbitrary, Result, Unstructured};

use crate::Source;

/// For each format: an opening, lines to choose from, and an ending. Each `%` is a value.
#[rustfmt::skip]
const FORMATS: &[(&str, &[&str], &str)] = &[
    ("a:\n", &[
        "  b: %\n", "  password: %\n", "  c: &x [%, {d: %}]\n", "  e: *x\n", "  <<: *x\n", "  f: |\n    %\n",
        "  g: !T '%' # %\n", "  h:\n  - \"%\"\n", "---\nkind: Secret\ndata:\n",
    ], ""),
    ("id,name,password\n", &["%,%,%\n", "%,\"%\",\"%\"\r\n", "%,%\n", "\n", "%;%\t%,,\n"], ""),
    ("<?xml version=\"1.0\"?><a>", &[
        "<b c=\"%\">%</b>", "<token>%<![CDATA[%]]></token>\n", "<!--%-->", "<d/>", "<e><f>%</f>%</e>",
    ], "</a>"),
    ("", &[
        "{\"a\":\"%\",\"token\":%}\n", "web-1 | {'a': (%, b'%')}\n", "%\n", "```json\n", "data: [%]\n",
        "\x1b[1m{\"secret\":\"%\x1b[0m%\"}\n", "\"{\\\"token\\\":\\\"%\\\"}\"\n", "1: {\n2: \"a\": %\n3: }\n",
    ], ""),
    ("", &["INFO step % took %ms\n", "error: %\n", "  at % (%)\n", "%\r%\n", "@@ -1 +1 @@\n+%\n"], ""),
];
#[rustfmt::skip]
const VALUES: &[&str] = &[
    "1", "007", "x", "", "é ก", "None", "true", "1234567", "hunter2", "password=hunter2", "&amp;", "\\n",
    "\"\"", "''", "[REDACTED]", "…[+3 chars]", "# jsonfit",
];

/// Bytes for `view`.
pub struct Output(pub Vec<u8>);

impl Arbitrary<'_> for Output {
    fn arbitrary(u: &mut Unstructured<'_>) -> Result<Self> {
        if u.ratio(1, 6)? {
            return Ok(Output(Source::arbitrary(u)?.bytes));
        }
        let (&(opening, lines, ending), is_damaged) = (u.choose(FORMATS)?, u.ratio(1, 3)?);
        let mut text = opening.to_owned();
        for _ in 0..u.int_in_range(0..=12)? {
            let mut parts = u.choose(lines)?.split('%');
            let mut line = parts.next().unwrap_or_default().to_owned();
            for part in parts {
                line.extend([*u.choose(VALUES)?, part]);
            }
            text += &line.repeat(*u.choose(&[1, 1, 1, 40])?);
        }
        text += ending;
        Ok(Output(if is_damaged { Source::damaged(&text, u)?.bytes } else { text.into_bytes() }))
    }
}

impl fmt::Debug for Output {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "b\"{}\"", self.0.escape_ascii())
    }
}
