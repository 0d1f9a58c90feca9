//! What preparation learns about a story, and its file.

use serde::{Deserialize, Serialize};

use crate::drama::Story;
use crate::drama::players::PlayerModel;

const MAGIC: &[u8] = b"storyhelm policy ";
/// It changes with the meaning of the weights, as well as with the format.
const VERSION: &[u8] = b"1\n";
const MAX_UNPACKED_BYTES: usize = 256 << 20;
/// Weights are kept in whole steps of this share of a fault.
const STEP: f32 = 1.0 / 1024.0;

/// A prepared way to manage one story for one player model.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Policy {
    pub(super) story: String,
    pub(super) fingerprint: u64,
    pub(super) player: String,
    pub(super) variety: f64,
    pub(super) method: Method,
    pub(super) temperature: f32,
    pub(super) episodes: u64,
    pub(super) check: Check,
    pub(super) weights: Vec<i32>,
}

/// The way of choosing moves that did best in the [`Check`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Method {
    /// Search over the learned value.
    Learned,
    /// One turn of look-ahead, with nothing learned.
    OneTurn,
    /// No moves.
    Pass,
}

/// Mean scores over the same simulated playthroughs, none of which was trained on, with one step of thought a turn.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Check {
    /// Playthroughs of each.
    pub runs: u32,
    /// Of [`Method::Pass`].
    pub unmanaged: f64,
    /// Of [`Method::OneTurn`].
    pub one_turn: f64,
    /// Of [`Method::Learned`].
    pub learned: f64,
    /// Of the policy as it is shipped, with its variety.
    pub shipped: f64,
}

/// Why a policy was refused.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
pub enum PolicyError {
    /// It is some other kind of file.
    #[error("this is not a Storyhelm policy")]
    NotAPolicy,
    /// Its checksum or its size is wrong.
    #[error("the policy is damaged; prepare the story again")]
    Damaged,
    /// It is in another version's format.
    #[error("the policy was made by another version of Storyhelm; prepare the story again")]
    Version,
    /// It holds the name of the story that it was prepared for.
    #[error(
        "the policy no longer matches the story: it was prepared for {0:?} with other plot points, actions, rooms or weights; prepare the story again"
    )]
    StoryChanged(String),
    /// The model then, and now.
    #[error("the policy was prepared for the {0} player model, not {1}; prepare the story again")]
    OtherPlayer(String, String),
    /// The variety then, and now.
    #[error("the policy was prepared for a variety of {0}, not {1}; prepare the story again")]
    OtherVariety(f64, f64),
}

impl Policy {
    /// The content of a policy file.
    pub fn to_bytes(&self) -> Vec<u8> {
        [MAGIC, VERSION, &miniz_oxide::deflate::compress_to_vec_zlib(&self.unpacked(), 6)].concat()
    }

    /// Reads a policy file.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self, PolicyError> {
        let packed = bytes
            .strip_prefix(MAGIC)
            .ok_or(PolicyError::NotAPolicy)?
            .strip_prefix(VERSION)
            .ok_or(PolicyError::Version)?;
        let unpacked = miniz_oxide::inflate::decompress_to_vec_zlib_with_limit(packed, MAX_UNPACKED_BYTES).ok();
        unpacked.and_then(|bytes| postcard::from_bytes(&bytes).ok()).ok_or(PolicyError::Damaged)
    }

    /// Refuses a story or a model that it was not prepared for.
    pub fn suits(&self, story: &Story, player: &dyn PlayerModel) -> Result<(), PolicyError> {
        if self.fingerprint != story.fingerprint() {
            Err(PolicyError::StoryChanged(self.story.clone()))
        } else if self.player != player.name() {
            Err(PolicyError::OtherPlayer(self.player.clone(), player.name()))
        } else if self.variety != story.variety() {
            Err(PolicyError::OtherVariety(self.variety, story.variety()))
        } else {
            Ok(())
        }
    }

    /// The way of choosing moves that it ships.
    pub fn method(&self) -> Method {
        self.method
    }

    /// How it did when it was checked.
    pub fn check(&self) -> Check {
        self.check
    }

    /// The playthroughs that it was trained on.
    pub fn episodes(&self) -> u64 {
        self.episodes
    }

    pub(super) fn weights(&self) -> Vec<f32> {
        let step = if self.method == Method::Learned { STEP } else { 0.0 };
        self.weights.iter().map(|&steps| steps as f32 * step).collect()
    }

    pub(super) fn in_steps(weights: &[f32]) -> Vec<i32> {
        weights.iter().map(|weight| libm::roundf(weight / STEP) as i32).collect()
    }

    pub(super) fn id(&self) -> u64 {
        xxhash_rust::xxh3::xxh3_64(&self.unpacked())
    }

    fn unpacked(&self) -> Vec<u8> {
        postcard::to_allocvec(self).expect("plain data always serialises")
    }
}
