//! The evening of the murder: where everyone was, who lies about it, and what sets each innocent apart.

use rand::RngExt;
use rand::seq::SliceRandom;

use super::society::below;
use super::{Group, Library};
use crate::random::{Random, pick};
use crate::rules::ObjectId;

/// The chance that an innocent shares the killer's mark, or had the means, where that is not what clears them.
const ALIKE: f64 = 0.7;

/// How an innocent spent the hour of the murder.
#[derive(Clone, Copy, PartialEq)]
enum Hour {
    InCompany,
    /// With nobody to vouch for them.
    Alone,
    /// Alone, but seen by someone on an errand.
    Glimpsed,
    /// On a secret errand, which they give up when caught.
    Errand,
    /// Somewhere that they never own to, so that holding to a lie is no proof of guilt.
    Stubborn,
}

#[derive(Clone, Debug)]
pub(super) struct Lie {
    pub who: usize,
    pub claimed: ObjectId,
    /// What they confess to, if they ever do.
    pub errand: Option<usize>,
    pub glimpsed: Vec<usize>,
}

#[derive(Clone, Debug)]
pub(super) struct Evening {
    pub hour: usize,
    pub scene: ObjectId,
    pub means: ObjectId,
    /// Each person's place, for each hour.
    pub places: Vec<Vec<ObjectId>>,
    pub lies: Vec<Lie>,
    /// The mark of which the killer left a trace.
    pub trace: ObjectId,
    /// That mark and one that means nothing, with those who have each.
    pub marks: [(ObjectId, Group); 2],
    pub access: Group,
}

impl Evening {
    pub fn draw(library: &Library, size: usize, victim: usize, culprit: usize, random: &mut Random) -> Self {
        let mut others = library.places.clone();
        others.shuffle(random);
        let (scene, hour) = (others.swap_remove(0), below(library.hours.len(), random));
        let mut innocents: Vec<_> = (0..size).filter(|&who| who != victim && who != culprit).collect();
        innocents.shuffle(random);
        let (spent, at_the_hour) = spend_the_hour(innocents.len(), &others, random);
        let mut places: Vec<_> = (0..library.hours.len()).map(|_| mingle(size, &others, random)).collect();
        places[hour..].iter_mut().for_each(|places| places[victim] = scene);
        places[hour][culprit] = scene;
        innocents.iter().zip(at_the_hour).for_each(|(&who, place)| places[hour][who] = place);

        let (mut marked, mut access) = (vec![culprit, innocents[0]], vec![culprit, innocents[0]]);
        for (&who, how) in innocents.iter().zip(&spent).skip(1) {
            let lacks_mark = matches!(how, Hour::Alone | Hour::Stubborn).then(|| random.random::<bool>());
            marked.extend((lacks_mark != Some(true) && random.random_bool(ALIKE)).then_some(who));
            access.extend((lacks_mark != Some(false) && random.random_bool(ALIKE)).then_some(who));
        }
        let mut marks = library.marks.clone();
        marks.shuffle(random);
        let (trace, by_chance) = (marks[0], (0..size).filter(|_| random.random_bool(ALIKE)).collect());
        let mut marks = [(trace, marked.into_iter().collect()), (marks[1], by_chance)];
        marks.sort_by_key(|&(mark, _)| mark);

        let innocents: Vec<_> = innocents.into_iter().zip(spent).collect();
        let lies = tell_lies(library, &innocents, culprit, &places[hour], others, random);
        let means = library.means[below(library.means.len(), random)];
        Self { hour, scene, means, places, lies, trace, marks, access: access.into_iter().collect() }
    }

    /// The others who were where `who` was.
    pub fn company(&self, who: usize, hour: usize) -> Group {
        let places = &self.places[hour];
        (0..places.len()).filter(|&other| other != who && places[other] == places[who]).collect()
    }
}

/// Everyone among about half as many places, so that most have company.
fn mingle(size: usize, places: &[ObjectId], random: &mut Random) -> Vec<ObjectId> {
    let (first, count) = (below(places.len(), random), size.div_ceil(2));
    (0..size).map(|_| places[(first + below(count, random)) % places.len()]).collect()
}

/// The first innocent is the red herring, who looks as guilty as the culprit until an errand comes out.
fn spend_the_hour(count: usize, places: &[ObjectId], random: &mut Random) -> (Vec<Hour>, Vec<ObjectId>) {
    let ways = [Hour::InCompany, Hour::InCompany, Hour::Alone, Hour::Glimpsed, Hour::Errand, Hour::Stubborn];
    let (shared, single) = places.split_at((count / 5).clamp(1, places.len() / 2));
    let (mut single, mut spent, mut taken) = (single.iter().copied(), Vec::new(), Vec::new());
    for index in 0..count {
        let how = if index == 0 { Hour::Errand } else { ways[below(ways.len(), random)] };
        let own = if how == Hour::InCompany { None } else { single.next() };
        spent.push(own.map_or(Hour::InCompany, |_| how));
        taken.push(own.unwrap_or_else(|| shared[below(shared.len(), random)]));
    }
    for (how, place) in spent.iter_mut().zip(&taken) {
        if *how == Hour::InCompany && taken.iter().filter(|&other| other == place).count() == 1 {
            *how = Hour::Alone;
        }
    }
    (spent, taken)
}

/// Nobody claims a place where another liar was, so an honest witness or the place itself can always refute them.
fn tell_lies(
    library: &Library,
    innocents: &[(usize, Hour)],
    culprit: usize,
    places: &[ObjectId],
    mut claimable: Vec<ObjectId>,
    random: &mut Random,
) -> Vec<Lie> {
    let those = |wanted| innocents.iter().filter(move |&&(_, how)| how == wanted).map(|&(who, _)| who);
    let (confessors, first) = (those(Hour::Errand).count(), below(library.errands.len(), random));
    let liars: Vec<_> = those(Hour::Errand).chain(those(Hour::Stubborn)).chain([culprit]).collect();
    claimable.retain(|place| liars.iter().all(|&who| places[who] != *place));
    let lie = |(index, &who): (usize, &usize)| {
        let errand = (index < confessors).then_some((first + index) % library.errands.len());
        Some(Lie { who, claimed: pick(&claimable, random)?, errand, glimpsed: Vec::new() })
    };
    let mut lies: Vec<_> = liars.iter().enumerate().filter_map(lie).collect();
    those(Hour::Glimpsed).for_each(|who| lies[below(confessors, random)].glimpsed.push(who));
    lies
}
