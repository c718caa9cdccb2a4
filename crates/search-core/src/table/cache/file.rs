//! The file of one table. docs/cache.md describes the format.

use crate::memory::Budget;
use crate::table::Stored;
use std::fs::File;
use std::io::{self, BufReader, BufWriter, Read, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};
use xxhash_rust::xxh3::{xxh3_64, xxh3_64_with_seed};

const MAGIC: &[u8] = b"SCTABLE\n";
const VERSION: u32 = 1;
/// So much of the description is in a file's name, for people to know it by.
const NAME_LETTERS: usize = 80;
const BLOCK_BYTES: usize = 4096;
const CHECKSUM_BYTES: usize = 8;
const BUFFER_BYTES: usize = 64 * (BLOCK_BYTES + CHECKSUM_BYTES);

/// The place of one table in a cache. Anything there that is not exactly that table, in this
/// version of the format, reads as missing.
///
/// Needs the feature `cache`.
#[derive(Clone, Debug)]
pub struct CacheFile {
    path: PathBuf,
    /// Where releases up to 11a5838 stored it. Two descriptions may share that name.
    unhashed_path: PathBuf,
    description: String,
}

/// The checksum also covers the header and the block's number, so a block is valid only there.
fn checksum(header_hash: u64, number: usize, block: &[u8]) -> [u8; CHECKSUM_BYTES] {
    xxh3_64_with_seed(block, header_hash.wrapping_add(number as u64)).to_le_bytes()
}

impl CacheFile {
    pub(super) fn new(folder: &Path, description: &str) -> Self {
        let words = description.replace(|letter: char| !letter.is_ascii_alphanumeric(), "-");
        let (beginning, hash) =
            (&words[..words.len().min(NAME_LETTERS)], xxh3_64(description.as_bytes()));
        Self {
            path: folder.join(format!("{beginning}-{hash:016x}.table")),
            unhashed_path: folder.join(words + ".table"),
            description: description.to_owned(),
        }
    }

    /// Where the table is written.
    pub fn path(&self) -> &Path {
        &self.path
    }

    fn header(&self, len: usize) -> Vec<u8> {
        let (len, text) = ((len as u64).to_le_bytes(), self.description.as_bytes());
        [MAGIC, &VERSION.to_le_bytes(), &len, &(text.len() as u32).to_le_bytes(), text].concat()
    }

    /// Opens the table for single look-ups, if its header and its length are right.
    pub fn open(&self) -> Option<CacheReader> {
        self.open_at(&self.path).or_else(|| self.open_at(&self.unhashed_path))
    }

    fn open_at(&self, path: &Path) -> Option<CacheReader> {
        // Opening a pipe could wait for ever.
        let mut file = File::open(Some(path).filter(|path| path.is_file())?).ok()?;
        let mut header = self.header(0);
        file.read_exact(&mut header).ok()?;
        let len = u64::from_le_bytes(*header[MAGIC.len() + 4..].first_chunk()?);
        let extra = header.len() as u64 + len.div_ceil(BLOCK_BYTES as u64) * CHECKSUM_BYTES as u64;
        let (size, len) = (len.checked_add(extra)?, usize::try_from(len).ok()?);
        let blocks = Blocks { len, start: header.len(), header_hash: xxh3_64(&header) };
        let is_ours = header == self.header(len) && file.metadata().ok()?.len() == size;
        is_ours.then(|| CacheReader { blocks, file, number: None, block: Vec::new() })
    }

    /// The whole table, if it has at most so many bytes and every block of it is sound.
    pub fn load<T: Stored>(&self, most_bytes: usize) -> Option<T> {
        let CacheReader { blocks, file, .. } = self.open()?;
        let mut table = Budget::new(most_bytes).with_room(blocks.len).ok()?;
        let mut source = BufReader::with_capacity(BUFFER_BYTES, file);
        for number in 0..blocks.len.div_ceil(BLOCK_BYTES) {
            blocks.append(&mut source, number, &mut table)?;
        }
        Some(T::from_bytes(table))
    }

    /// Writes a table in the cache's format. It is not flushed to the disk: it has checksums instead.
    pub fn write(&self, table: &[u8], file: &File) -> io::Result<()> {
        let (header, mut out) =
            (self.header(table.len()), BufWriter::with_capacity(BUFFER_BYTES, file));
        let header_hash = xxh3_64(&header);
        out.write_all(&header)?;
        for (number, block) in table.chunks(BLOCK_BYTES).enumerate() {
            out.write_all(block)?;
            out.write_all(&checksum(header_hash, number, block))?;
        }
        out.flush()
    }
}

#[derive(Debug)]
struct Blocks {
    /// Of the table.
    len: usize,
    /// Of the first block in the file.
    start: usize,
    header_hash: u64,
}

impl Blocks {
    fn append(&self, source: &mut impl Read, number: usize, table: &mut Vec<u8>) -> Option<()> {
        let len = self.len.checked_sub(number * BLOCK_BYTES)?.min(BLOCK_BYTES);
        let mut stored = [0; BLOCK_BYTES + CHECKSUM_BYTES];
        source.read_exact(&mut stored[..len + CHECKSUM_BYTES]).ok()?;
        let (block, sum) = stored[..len + CHECKSUM_BYTES].split_at(len);
        (sum == checksum(self.header_hash, number, block)).then(|| table.extend_from_slice(block))
    }
}

/// Reads single bytes of a table that stays on disk, and checks each block that it touches.
///
/// Needs the feature `cache`.
#[derive(Debug)]
pub struct CacheReader {
    blocks: Blocks,
    file: File,
    number: Option<usize>,
    block: Vec<u8>,
}

impl CacheReader {
    /// The table's length.
    pub fn table_bytes(&self) -> usize {
        self.blocks.len
    }

    /// The byte at `index`, or `None` if its block is damaged.
    pub fn byte(&mut self, index: u64) -> Option<u8> {
        let number =
            usize::try_from(index).ok().filter(|&index| index < self.blocks.len)? / BLOCK_BYTES;
        if self.number.replace(number) != Some(number) {
            self.block.clear();
            let offset = self.blocks.start + number * (BLOCK_BYTES + CHECKSUM_BYTES);
            self.file.seek(SeekFrom::Start(offset as u64)).ok()?;
            self.blocks.append(&mut self.file, number, &mut self.block)?;
        }
        self.block.get(index as usize % BLOCK_BYTES).copied()
    }
}
