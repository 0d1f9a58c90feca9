//! A priority queue for small whole priorities.

/// Gives the lowest priority first, and within it the earliest item.
#[derive(Default)]
pub(super) struct Buckets<T> {
    /// Each one's items, and how many of them were taken.
    buckets: Vec<(Vec<T>, usize)>,
    lowest: usize,
    /// No bucket from this one on has been used.
    end: usize,
}

impl<T: Copy> Buckets<T> {
    #[inline]
    pub fn push(&mut self, priority: u32, item: T) {
        let priority = priority as usize;
        if priority >= self.buckets.len() {
            self.buckets.resize_with(priority + 1, Default::default);
        }
        self.buckets[priority].0.push(item);
        (self.lowest, self.end) = (self.lowest.min(priority), self.end.max(priority + 1));
    }

    #[inline]
    pub fn pop(&mut self) -> Option<(u32, T)> {
        while self.lowest < self.end {
            let (items, taken) = &mut self.buckets[self.lowest];
            if let Some(&item) = items.get(*taken) {
                *taken += 1;
                return Some((self.lowest as u32, item));
            }
            items.clear();
            *taken = 0;
            self.lowest += 1;
        }
        None
    }

    #[inline]
    pub fn clear(&mut self) {
        for (items, taken) in &mut self.buckets[self.lowest..self.end] {
            items.clear();
            *taken = 0;
        }
        (self.lowest, self.end) = (0, 0);
    }
}
