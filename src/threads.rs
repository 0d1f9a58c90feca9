//! The one place where work is shared among cores.

/// Runs `job` on each item, in parallel where the `parallel` feature is on.
pub(crate) fn for_each<T: Send>(items: &mut [T], job: impl Fn(usize, &mut T) + Sync) {
    let job = |(index, item)| job(index, item);
    cfg_select! {
        feature = "parallel" => {
            use rayon::prelude::*;
            items.par_iter_mut().enumerate().for_each(job);
        }
        _ => {
            items.iter_mut().enumerate().for_each(job);
        }
    }
}
