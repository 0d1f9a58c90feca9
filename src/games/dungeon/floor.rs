//! The tiles of a room, and the floor plans that rooms are built from.

use std::sync::LazyLock;

use pathfinding::prelude::dijkstra_all;

/// Tiles across a room, walls included.
pub const WIDTH: u8 = 23;
/// Tiles down a room, walls included.
pub const HEIGHT: u8 = 13;
const TILES: usize = WIDTH as usize * HEIGHT as usize;

/// A place in a room.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Tile {
    /// From the west wall.
    pub x: u8,
    /// From the north wall.
    pub y: u8,
}

/// A way to step.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Direction {
    /// Up the screen.
    North,
    /// Right.
    East,
    /// Down.
    South,
    /// Left.
    West,
}

impl Direction {
    /// All four, clockwise.
    pub const ALL: [Self; 4] = [Self::North, Self::East, Self::South, Self::West];

    /// The direction that best fits the way from one place on a grid to another.
    pub fn between(from: (i32, i32), to: (i32, i32)) -> Self {
        let (east, south) = (to.0 - from.0, to.1 - from.1);
        match (east.abs() >= south.abs(), east >= 0, south >= 0) {
            (true, true, _) => Self::East,
            (true, false, _) => Self::West,
            (false, _, true) => Self::South,
            (false, _, false) => Self::North,
        }
    }
}

impl Tile {
    pub(super) const CENTRE: Self = Self { x: WIDTH / 2, y: HEIGHT / 2 };

    /// Every tile, row by row.
    pub fn all() -> impl Iterator<Item = Self> {
        (0..HEIGHT).flat_map(|y| (0..WIDTH).map(move |x| Self { x, y }))
    }

    /// The next tile, or this one at the edge of the room.
    #[inline]
    pub fn step(self, direction: Direction) -> Self {
        match direction {
            Direction::North => Self { y: self.y.saturating_sub(1), ..self },
            Direction::East => Self { x: (self.x + 1).min(WIDTH - 1), ..self },
            Direction::South => Self { y: (self.y + 1).min(HEIGHT - 1), ..self },
            Direction::West => Self { x: self.x.saturating_sub(1), ..self },
        }
    }

    /// The distance when a diagonal counts as one, which is how far a blow reaches.
    #[inline]
    pub fn reach_to(self, other: Self) -> u8 {
        self.x.abs_diff(other.x).max(self.y.abs_diff(other.y))
    }

    /// The direction in which `other` mostly lies.
    pub fn facing(self, other: Self) -> Direction {
        Direction::between((self.x.into(), self.y.into()), (other.x.into(), other.y.into()))
    }

    /// The floor tile in front of a tile of the outer wall.
    pub(super) fn inside(self) -> Self {
        Self { x: self.x.clamp(1, WIDTH - 2), y: self.y.clamp(1, HEIGHT - 2) }
    }

    #[inline]
    fn index(self) -> usize {
        usize::from(self.y) * usize::from(WIDTH) + usize::from(self.x)
    }
}

/// What a tile is made of.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Ground {
    /// Bare floor.
    Open,
    /// A wall or a pillar.
    Wall,
    /// A grate that spouts fire now and then.
    Trap,
}

/// What a fire trap is doing.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Flame {
    /// Safe, as is any tile with no trap.
    Out,
    /// About to burn.
    Glowing,
    /// It hurts.
    Burning,
}

/// The north-west quarter of each plan, inside the walls; the rest is its mirror image. Each keeps a clear walk along
/// the walls, so that a door fits anywhere. The first is the start's and the second a boss's.
const QUARTERS: [[&str; 6]; 9] = [
    ["...........", "...........", "...#.......", "...........", "...........", "..........."],
    ["...........", ".^.........", "....#......", "...........", "...........", "..........."],
    ["...........", "..#..#..#..", "...........", "..#..#..#..", "...........", "..........."],
    ["...........", "......^....", "......^....", "......^....", "......^....", "......^...."],
    ["...........", "..#######..", "..#........", "..#........", "...........", "..^........"],
    ["...........", "...........", "....###^^^^", "....#......", "....#......", "....^......"],
    ["...........", "..##.......", "..##...^^..", ".......^^..", "....##.....", "....##....."],
    ["...........", ".####^^###.", "...........", "...^....#..", "...^....#..", "..........."],
    ["...........", "...^...^...", ".....#...#.", "...^...^...", ".....#.....", "...^...^..."],
];

static FLOORS: LazyLock<Vec<Floor>> = LazyLock::new(|| QUARTERS.iter().map(Floor::new).collect());

/// A room's walls and traps, with the length of every walk in it.
#[derive(Debug)]
pub struct Floor {
    ground: Vec<Ground>,
    /// By goal and then by start. A goal may be in the outer wall, as doors are.
    steps: Vec<u8>,
}

impl Floor {
    pub(super) fn hall() -> &'static Self {
        &FLOORS[0]
    }

    pub(super) fn arena() -> &'static Self {
        &FLOORS[1]
    }

    pub(super) fn ordinary(number: usize) -> &'static Self {
        &FLOORS[2 + number % (QUARTERS.len() - 2)]
    }

    fn new(quarter: &[&str; 6]) -> Self {
        let ground_at = |tile: Tile| {
            let (x, y) = (tile.x.min(WIDTH - 1 - tile.x), tile.y.min(HEIGHT - 1 - tile.y));
            match (tile == tile.inside()).then(|| quarter[usize::from(y) - 1].as_bytes()[usize::from(x) - 1]) {
                Some(b'.') => Ground::Open,
                Some(b'^') => Ground::Trap,
                _ => Ground::Wall,
            }
        };
        let ground: Vec<_> = Tile::all().map(ground_at).collect();
        let mut steps = vec![u8::MAX; TILES * TILES];
        for (goal, row) in Tile::all().zip(steps.chunks_mut(TILES)) {
            let onward = |&tile: &Tile| {
                let next = Direction::ALL.into_iter().map(move |direction| tile.step(direction));
                next.filter(|next| ground[next.index()] != Ground::Wall).map(|next| (next, 1))
            };
            row[goal.index()] = 0;
            for (tile, (_, length)) in dijkstra_all(&goal, onward) {
                row[tile.index()] = length;
            }
        }
        Self { ground, steps }
    }

    /// What `tile` is made of. Doors count as wall here.
    #[inline]
    pub fn ground(&self, tile: Tile) -> Ground {
        self.ground[tile.index()]
    }

    /// The fire on `tile` at a tick. It sweeps across the room as a wave.
    #[inline]
    pub fn flame(&self, tile: Tile, tick: u32) -> Flame {
        if self.ground(tile) != Ground::Trap {
            return Flame::Out;
        }
        match (tick + u32::from(WIDTH - tile.x)) % 32 {
            0..6 => Flame::Glowing,
            6..16 => Flame::Burning,
            _ => Flame::Out,
        }
    }

    /// The steps on the shortest walk.
    #[inline]
    pub fn steps(&self, from: Tile, goal: Tile) -> u8 {
        self.steps[goal.index() * TILES + from.index()]
    }

    /// The directions that lead nearer to `goal`, the straightest first.
    #[inline]
    pub fn towards(&self, from: Tile, goal: Tile) -> impl Iterator<Item = Direction> {
        let (straightest, left) = (from.facing(goal) as usize, self.steps(from, goal));
        let directions = (0..4).map(move |turn| Direction::ALL[(straightest + turn) % 4]);
        directions.filter(move |&direction| self.steps(from.step(direction), goal) < left)
    }
}
