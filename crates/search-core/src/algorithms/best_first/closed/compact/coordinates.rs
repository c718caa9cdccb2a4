//! The integers that a key is made of, as its `Hash` shows them.

use std::hash::{Hash, Hasher};

/// A key of more integers than this is only ever hashed.
pub(super) const MAX_AXES: usize = 8;

/// Equal keys have equal coordinates. Keys that differ may have too, since `Hash` may skip a field.
pub(super) struct Coordinates {
    values: [i64; MAX_AXES],
    count: usize,
}

impl Coordinates {
    pub const TOO_MANY: Self = Self { values: [0; MAX_AXES], count: MAX_AXES + 1 };

    /// For most types the compiler reduces this to reading the fields.
    #[inline]
    pub fn of(key: &impl Hash) -> Self {
        let mut coordinates = Self { values: [0; MAX_AXES], count: 0 };
        key.hash(&mut coordinates);
        coordinates
    }

    /// `None` if there are too many.
    #[inline]
    pub fn values(&self) -> Option<&[i64]> {
        self.values.get(..self.count)
    }

    #[inline]
    fn push(&mut self, value: i64) {
        if let Some(slot) = self.values.get_mut(self.count) {
            *slot = value;
        }
        self.count += 1;
    }

    #[inline]
    fn push_all<const SIZE: usize>(&mut self, bytes: &[u8], read: impl Fn([u8; SIZE]) -> i64) {
        let (elements, _) = bytes.as_chunks();
        if elements.len() > MAX_AXES {
            self.count += elements.len();
        } else {
            for &element in elements {
                self.push(read(element));
            }
        }
    }
}

macro_rules! write_integers {
    ($($method:ident: $integer:ty),*) => {$(
        #[inline]
        #[allow(clippy::cast_lossless)]
        fn $method(&mut self, value: $integer) {
            self.push(value as i64);
        }
    )*};
}

impl Hasher for Coordinates {
    write_integers!(write_u8: u8, write_u16: u16, write_u32: u32, write_u64: u64, write_usize: usize);
    write_integers!(write_i8: i8, write_i16: i16, write_i32: i32, write_i64: i64, write_isize: isize);

    /// An array of integers comes as its length and then its bytes, which gives away their size.
    #[inline]
    fn write(&mut self, bytes: &[u8]) {
        let len = self.values.get(self.count.wrapping_sub(1)).map_or(0, |&last| last as usize);
        if bytes.len() == len.wrapping_mul(8) {
            self.push_all(bytes, i64::from_ne_bytes);
        } else if bytes.len() == len.wrapping_mul(4) {
            self.push_all(bytes, |element| i32::from_ne_bytes(element).into());
        } else if bytes.len() == len.wrapping_mul(2) {
            self.push_all(bytes, |element| i16::from_ne_bytes(element).into());
        } else {
            self.push_all(bytes, |[byte]| byte.into());
        }
    }

    fn finish(&self) -> u64 {
        self.count as u64
    }
}
