//! Tiled's `.world` files, which place maps by a list or by patterns in their file names.

use regex_lite::Regex;
use serde::Deserialize;

use super::{Entry, files_in, is_map};
use crate::content::{Diagnostic, Diagnostics};
use crate::import::source::Source;

#[derive(Deserialize)]
struct WorldFile {
    #[serde(default)]
    maps: Vec<Listed>,
    #[serde(default)]
    patterns: Vec<Pattern>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Listed {
    file_name: String,
    #[serde(default)]
    x: f64,
    #[serde(default)]
    y: f64,
    width: Option<f64>,
    height: Option<f64>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Pattern {
    regexp: String,
    multiplier_x: Option<f64>,
    multiplier_y: Option<f64>,
    #[serde(default)]
    offset_x: f64,
    #[serde(default)]
    offset_y: f64,
}

/// The maps that exist, and a warning for each that does not.
pub(super) fn read(source: &Source) -> Result<(Vec<Entry>, Vec<Diagnostic>), Diagnostics> {
    let WorldFile { maps, patterns } = source.json("a valid Tiled world")?;
    let (mut entries, mut warnings) = (Vec::new(), Vec::new());
    for Listed { file_name, x, y, width, height } in maps {
        let path = source.beside(&file_name);
        if path.exists() {
            entries.push(Entry {
                path,
                origin: Some((x, y)),
                size: width.zip(height).filter(|size| size.0 * size.1 > 0.0),
            });
        } else {
            warnings.push(source.warning(&file_name, format!("the map {file_name:?} does not exist, and is left out")));
        }
    }
    for pattern in patterns {
        let faulty =
            |why: &dyn std::fmt::Display| source.error("regexp", format!("in the pattern {:?}: {why}", pattern.regexp));
        let regex = Regex::new(&pattern.regexp).map_err(|error| faulty(&error))?;
        if regex.captures_len() != 3 {
            return Err(faulty(&"there must be two groups in brackets, for x and y"));
        }
        let before = entries.len();
        for path in files_in(&source.beside(""))? {
            let name = path.file_name().unwrap_or_default().to_string_lossy().into_owned();
            let number = |group| regex.captures(&name)?.get(group)?.as_str().parse::<i32>().ok().map(f64::from);
            if let Some((x, y)) = number(1).zip(number(2)).filter(|_| is_map(&path)) {
                let x = x * pattern.multiplier_x.unwrap_or(1.0) + pattern.offset_x;
                let y = y * pattern.multiplier_y.unwrap_or(1.0) + pattern.offset_y;
                entries.push(Entry { path, origin: Some((x, y)), size: None });
            }
        }
        if entries.len() == before {
            warnings.push(source.warning("regexp", format!("no map matches the pattern {:?}", pattern.regexp)));
        }
    }
    Ok((entries, warnings))
}
