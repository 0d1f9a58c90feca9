//! The examples run, and the docs quote them as they are.

macro_rules! runs {
    ($($name:ident),*) => {$(
        #[test]
        fn $name() {
            let cargo = std::env::var("CARGO").unwrap();
            let ran = std::process::Command::new(cargo).args(["run", "--example", stringify!($name), "--", "tests/stories/dungeon.ron", "1"]).output().unwrap();
            assert!(ran.status.success() && !ran.stdout.is_empty(), "{}", String::from_utf8_lossy(&ran.stderr));
        }
    )*};
}

runs!(first_steps, own_feature, own_player_model, own_strategy, game_loop);

#[test]
fn the_readme_quotes_the_first_example() {
    let example = include_str!("../examples/first_steps.rs");
    assert!(include_str!("../README.md").contains(example.split_once('\n').unwrap().1));
}
