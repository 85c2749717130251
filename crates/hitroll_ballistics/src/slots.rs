/// Puts `value` in a slot from `free`, or else in a new one, and returns the slot's index.
#[inline(always)]
pub(crate) fn fill<T>(slots: &mut Vec<T>, free: &mut Vec<u32>, value: T) -> u32 {
    if let Some(index) = free.pop() {
        slots[index as usize] = value;
        index
    } else {
        push(slots, value);
        slots.len() as u32 - 1
    }
}

/// Pushes with growth by a sixteenth: doubling could leave half of a large array unused.
#[inline(always)]
pub(crate) fn push<T>(values: &mut Vec<T>, value: T) {
    if values.len() == values.capacity() {
        values.reserve_exact(values.len() / 16 + 16);
    }
    values.push(value);
}
