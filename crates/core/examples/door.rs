//! Lets a request body in only if it is small, shallow and unambiguous.

use jsonfit_core::Reader;

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let door = Reader::new().bounds("depth<=4, bytes<=1000".parse()?);
    for body in [r#"{"user":"ada"}"#, r#"{"admin":false,"admin":true}"#, "[[[[[]]]]]"] {
        match door.inspect(body.as_bytes()) {
            Ok(inspection) => println!("accepted: {} nodes", inspection.nodes),
            Err(error) => println!("refused: {error}"),
        }
    }
    Ok(())
}
