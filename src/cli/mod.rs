mod replay;
pub fn main() {
    let t = std::fs::read_to_string(std::env::args().nth(2).unwrap()).unwrap();
    match replay::replay(&t) {
        Ok((j, _)) => println!("{j}"),
        Err(e) => eprintln!("{e}"),
    }
}
