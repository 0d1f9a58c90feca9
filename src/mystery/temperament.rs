//! How people come to think of each other: the thesis's Algorithms 1 and 2, and its equations 1 and 2.

use crate::content::{Node, Parts, Record};
use crate::ids::{Names, dense_id};

dense_id! {
    /// A named height on the scale of regard.
    LevelId
}

/// What one person makes of another.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Regard {
    /// What they think of the other.
    pub perception: f64,
    /// What they expect the other to think of them.
    pub trust: f64,
}

/// How readily someone trusts.
#[derive(Clone, Debug)]
pub struct Feeling {
    /// Its id.
    pub id: String,
    /// *F* in equation 1.
    pub wariness: f64,
    /// After a good first impression, and after a bad one.
    pub first_trust: (f64, f64),
}

/// How someone answers good and bad treatment.
#[derive(Clone, Debug)]
pub struct Attitude {
    /// Its id.
    pub id: String,
    /// After a good first impression, and after a bad one. Without these, perception starts equal to trust.
    pub first_perception: Option<(f64, f64)>,
    /// The share of a rise that is felt.
    pub gain: f64,
    /// The share of a fall that is felt.
    pub loss: f64,
    /// Whether a rise is also divided by wariness.
    pub is_wary: bool,
}

/// A place in [`Scales::attitudes`] and one in [`Scales::feelings`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Temperament {
    /// The attitude.
    pub attitude: usize,
    /// The feeling.
    pub feeling: usize,
}

/// The scales that a library declares.
#[derive(Clone, Debug)]
pub struct Scales {
    /// Every attitude.
    pub attitudes: Vec<Attitude>,
    /// Every feeling.
    pub feelings: Vec<Feeling>,
    /// What an outcome of magnitude 1 is worth: the thesis's *SCT*.
    pub step: f64,
}

impl Scales {
    /// Where regard starts.
    pub fn first_impression(&self, of: Temperament, is_good: bool) -> Regard {
        let after = |(good, bad): (f64, f64)| if is_good { good } else { bad };
        let trust = after(self.feelings[of.feeling].first_trust);
        Regard { trust, perception: self.attitudes[of.attitude].first_perception.map_or(trust, after) }
    }

    /// How far an outcome moves someone's trust and perception.
    pub fn shift(&self, of: Temperament, magnitude: f64) -> f64 {
        let attitude = &self.attitudes[of.attitude];
        let felt = match (magnitude < 0.0, attitude.is_wary) {
            (true, _) => attitude.loss,
            (false, true) => attitude.gain / self.feelings[of.feeling].wariness,
            (false, false) => attitude.gain,
        };
        magnitude * self.step * felt
    }

    /// `levels` has the height of each of `names`.
    pub(super) fn read(parts: &Parts, names: &Names<LevelId>, levels: &[f64]) -> Self {
        let level = |node: Node| levels.get(crate::Id::index(node.reference(names)?)).copied();
        let two_levels = |node: Node| node.pair().and_then(|(good, bad)| level(good).zip(level(bad)));
        let share = |record: &Record, field| record.get(field).and_then(bounded).unwrap_or(1.0);
        let attitude = |node: Node| {
            let record = node.record_or_id("Attitude", &["id", "first_perception", "gain", "loss", "wary"])?;
            Some(Attitude {
                id: record.require("id")?.text()?,
                first_perception: record.get("first_perception").and_then(two_levels),
                gain: share(&record, "gain"),
                loss: share(&record, "loss"),
                is_wary: record.flag("wary"),
            })
        };
        let feeling = |node: Node| {
            let record = node.record("Feeling", &["id", "wariness", "first_trust"])?;
            Some(Feeling {
                id: record.require("id")?.text()?,
                wariness: record.require("wariness")?.positive()?,
                first_trust: two_levels(record.require("first_trust")?)?,
            })
        };
        Self {
            attitudes: super::read::listed(parts, "attitudes", 1).into_iter().filter_map(attitude).collect(),
            feelings: super::read::listed(parts, "feelings", 1).into_iter().filter_map(feeling).collect(),
            step: parts.require("step").and_then(bounded).unwrap_or(1.0),
        }
    }
}

fn bounded(node: Node) -> Option<f64> {
    node.number_where("from 0 to 1000000", |number| (0.0..=1e6).contains(&number))
}
