//! The disk cache of tables. docs/cache.md describes the format.

use crate::system::drafts::replace;
use std::fs::{self, File};
use std::io::{self, BufReader, BufWriter, Read, Seek, SeekFrom, Write};
use std::path::PathBuf;
use xxhash_rust::xxh3::{xxh3_64, xxh3_64_with_seed};

const MAGIC: &[u8] = b"SCTABLE\n";
const VERSION: u32 = 1;
const BLOCK_BYTES: usize = 4096;
const CHECKSUM_BYTES: usize = 8;

/// The place of one table in the cache. Anything there that is not exactly that table, in this
/// version of the format, reads as missing.
#[derive(Clone, Debug)]
pub struct Entry {
    /// `None` if the user has no cache folder.
    path: Option<PathBuf>,
    header: Vec<u8>,
    len: usize,
}

/// `XDG_CACHE_HOME` counts on every system; otherwise the system's own cache folder does.
fn folder(name: &str) -> Option<PathBuf> {
    let chosen = std::env::var_os("XDG_CACHE_HOME").map(PathBuf::from);
    Some(chosen.filter(|path| path.is_absolute()).or_else(dirs::cache_dir)?.join(name))
}

impl Entry {
    pub fn new(cache_name: &str, description: &str, len: usize) -> Self {
        Self::in_folder(folder(cache_name), description, len)
    }

    fn in_folder(folder: Option<PathBuf>, description: &str, len: usize) -> Self {
        let name =
            description.replace(|letter: char| !letter.is_ascii_alphanumeric(), "-") + ".table";
        let header = [
            MAGIC,
            &VERSION.to_le_bytes(),
            &(len as u64).to_le_bytes(),
            &(description.len() as u32).to_le_bytes(),
            description.as_bytes(),
        ];
        Self { path: folder.map(|folder| folder.join(name)), header: header.concat(), len }
    }

    /// The checksum also covers the header and the block's number, so a block is valid only here.
    fn checksum(&self, number: usize, block: &[u8]) -> [u8; CHECKSUM_BYTES] {
        xxh3_64_with_seed(block, xxh3_64(&self.header).wrapping_add(number as u64)).to_le_bytes()
    }

    /// Opens the table for single look-ups, if its header and its length are right.
    pub fn open(&self) -> Option<Reader> {
        let mut file = File::open(self.path.as_ref().filter(|path| path.is_file())?).ok()?;
        let size = self.header.len() + self.len + self.len.div_ceil(BLOCK_BYTES) * CHECKSUM_BYTES;
        let mut header = vec![0; self.header.len()];
        file.read_exact(&mut header).ok()?;
        let is_ours = header == self.header && file.metadata().ok()?.len() == size as u64;
        is_ours.then(|| Reader { entry: self.clone(), file, number: None, block: Vec::new() })
    }

    /// The whole table, if every block of it is sound.
    pub fn load(&self) -> Option<Vec<u8>> {
        let mut source = BufReader::with_capacity(1 << 18, self.open()?.file);
        let mut table = Vec::new();
        table.try_reserve_exact(self.len).ok()?;
        for number in 0..self.len.div_ceil(BLOCK_BYTES) {
            self.append_block(&mut source, number, &mut table)?;
        }
        Some(table)
    }

    fn append_block(
        &self,
        source: &mut impl Read,
        number: usize,
        table: &mut Vec<u8>,
    ) -> Option<()> {
        let len = self.len.checked_sub(number * BLOCK_BYTES)?.min(BLOCK_BYTES);
        let mut stored = [0; BLOCK_BYTES + CHECKSUM_BYTES];
        source.read_exact(&mut stored[..len + CHECKSUM_BYTES]).ok()?;
        let (block, checksum) = stored[..len + CHECKSUM_BYTES].split_at(len);
        (checksum == self.checksum(number, block)).then(|| table.extend_from_slice(block))
    }

    /// It is not flushed to the disk: it has checksums instead.
    pub fn store(&self, table: &[u8]) -> Result<(), String> {
        let path = self.path.as_ref().ok_or("cannot cache the table: there is no cache folder")?;
        let write = |file: &File| {
            let mut out = BufWriter::with_capacity(1 << 18, file);
            out.write_all(&self.header)?;
            for (number, block) in table.chunks(BLOCK_BYTES).enumerate() {
                out.write_all(block)?;
                out.write_all(&self.checksum(number, block))?;
            }
            out.flush()
        };
        let folder: io::Result<()> = path.parent().map_or(Ok(()), fs::create_dir_all);
        let stored = folder.and_then(|()| replace(path, &write).map(drop));
        stored.map_err(|error| format!("cannot cache the table as {}: {error}", path.display()))
    }
}

/// Reads single bytes of a table that stays on disk, and checks each block that it touches.
#[derive(Debug)]
pub struct Reader {
    entry: Entry,
    file: File,
    number: Option<usize>,
    block: Vec<u8>,
}

impl Reader {
    /// The byte at `index`, or `None` if its block is damaged.
    pub fn byte(&mut self, index: u64) -> Option<u8> {
        let number = usize::try_from(index).ok()? / BLOCK_BYTES;
        if self.number.replace(number) != Some(number) {
            self.block.clear();
            let offset = self.entry.header.len() + number * (BLOCK_BYTES + CHECKSUM_BYTES);
            self.file.seek(SeekFrom::Start(offset as u64)).ok()?;
            self.entry.append_block(&mut self.file, number, &mut self.block)?;
        }
        self.block.get(index as usize % BLOCK_BYTES).copied()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn stored() -> (tempfile::TempDir, Entry, Vec<u8>) {
        let folder = tempfile::tempdir().unwrap();
        let table: Vec<u8> = (0..9000).map(|index| (index % 251) as u8).collect();
        let entry = Entry::in_folder(Some(folder.path().join("new")), "a table", table.len());
        assert_eq!(entry.load(), None);
        entry.store(&table).unwrap();
        (folder, entry, table)
    }

    #[test]
    fn a_table_comes_back_whole_and_byte_by_byte() {
        let (_folder, entry, table) = stored();
        assert_eq!(entry.load().as_ref(), Some(&table));
        let mut reader = entry.open().unwrap();
        for index in [8999, 0, 4096, 4095, 9000, 1 << 20] {
            assert_eq!(reader.byte(index as u64), table.get(index).copied());
        }
    }

    #[test]
    fn any_damage_reads_as_missing() {
        let (_folder, entry, _) = stored();
        let path = entry.path.clone().unwrap();
        let sound = fs::read(&path).unwrap();
        let flipped = (0..40).chain((40..sound.len()).step_by(97)).map(|index| {
            let mut bytes = sound.clone();
            bytes[index] ^= 1;
            bytes
        });
        let resized = [vec![], sound[..sound.len() - 1].to_vec(), [&sound[..], &[0]].concat()];
        for bytes in flipped.chain(resized) {
            fs::write(&path, bytes).unwrap();
            assert_eq!(entry.load(), None);
        }
    }

    #[test]
    fn a_foreign_table_under_the_same_name_reads_as_missing() {
        let (folder, entry, table) = stored();
        let foreign = Entry::in_folder(Some(folder.path().join("new")), "a+table", table.len());
        assert_eq!(foreign.path, entry.path);
        assert_eq!(foreign.load(), None);
    }

    #[test]
    fn writers_may_race() {
        let (folder, entry, table) = stored();
        std::thread::scope(|scope| {
            for _ in 0..4 {
                scope.spawn(|| {
                    for _ in 0..20 {
                        entry.store(&table).unwrap();
                        assert_eq!(entry.load().as_ref(), Some(&table));
                    }
                });
            }
        });
        assert_eq!(fs::read_dir(folder.path().join("new")).unwrap().count(), 1);
    }
}
