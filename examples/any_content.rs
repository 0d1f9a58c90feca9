//! Opens content of any kind, and answers the requests on standard input: `any_content FILE [OPTIONS]`.
use storyhelm::Session;
use storyhelm::content::Disk;
use storyhelm::session::Options;

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let path = std::env::args().nth(1).ok_or("name a file of content")?;
    let options = Options::from_json(std::env::args().nth(2).as_deref().unwrap_or("{}"))?;
    let mut session = Session::open(path, Disk, &options)?;
    for request in std::io::stdin().lines() {
        println!("{}", session.request(request?.as_bytes()));
    }
    Ok(())
}
