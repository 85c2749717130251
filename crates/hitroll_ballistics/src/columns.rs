//! Rows kept as columns, so that the compiler turns a plain loop over them into SIMD.

#[inline(always)]
pub(crate) fn row<T: Copy, const ROWS: usize, const N: usize>(columns: &[[T; ROWS]; N], index: usize) -> [T; N] {
    let mut row = [columns[0][index]; N];
    for (cell, column) in row.iter_mut().zip(columns) {
        *cell = column[index];
    }
    row
}

#[inline(always)]
pub(crate) fn set_row<T: Copy, const ROWS: usize, const N: usize>(
    columns: &mut [[T; ROWS]; N],
    index: usize,
    row: [T; N],
) {
    for (column, cell) in columns.iter_mut().zip(row) {
        column[index] = cell;
    }
}
